import json
import os
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[3]

# You strike first, and each blow lands with chance p, so you win p / (1 - (1 - p)^2) = 1 / (2 - p).
COINS = """version = 2
attributes = ["life"]
life = "life"
you = { life = 1 }
foe = { life = 1 }
tables = { p = 0.5 }
bout = { turns = "alternate" }
moves.swing = { does = "their.life -= chance(p)" }
"""


@pytest.fixture
def root():
    return ROOT


@pytest.fixture
def coins():
    return COINS


@pytest.fixture
def command_line(tmp_path):
    """What the program prints, when run in `tmp_path`. Under `--json`, what that holds."""

    def printed(words):
        program = os.environ.get("LANISTA", ROOT / "target/debug/lanista")
        environment = {**os.environ, "LANISTA_DATA": str(tmp_path / "data")}
        out = subprocess.check_output([program, *words.split()], cwd=tmp_path, env=environment, encoding="utf-8")
        return json.loads(out) if "--json" in words else out

    return printed
