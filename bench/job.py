"""One call of the release build, to be timed."""

import subprocess
import time
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
LANISTA = str(ROOT / "target/release/lanista")


def build() -> None:
    subprocess.run(["cargo", "build", "--quiet", "--release"], cwd=ROOT, check=True)


@dataclass(frozen=True)
class Job:
    name: str
    arguments: str

    def command(self) -> list[str]:
        return [LANISTA, *self.arguments.split(), "--json"]

    def seconds(self) -> float:
        started = time.perf_counter()
        subprocess.run(self.command(), check=True, capture_output=True)
        return time.perf_counter() - started

    def megabytes(self) -> float:
        # A child of this process would count our own memory as its peak, so a small program starts it.
        done = subprocess.run(["time", "-f", "%M", *self.command()], check=True, capture_output=True, text=True)
        return int(done.stderr.split()[-1]) / 1024
