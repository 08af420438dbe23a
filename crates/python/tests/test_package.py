"""The types, the manual and the notebook."""

import doctest
import re
import shutil
import subprocess
import sys

import nbclient
import nbformat
import pytest

import lanista


def run(*words, **options):
    ran = subprocess.run([sys.executable, *words], check=False, capture_output=True, encoding="utf-8", **options)
    assert ran.returncode == 0, ran.stdout + ran.stderr
    return ran.stdout


def test_the_stubs_are_true_of_the_module(tmp_path):
    run("-m", "mypy.stubtest", "lanista._native", cwd=tmp_path)


def test_the_types_are_those_of_the_engines_schema(root):
    written = run("-m", "ruff", "format", "-", input=run(root / "scripts/python_types.py"), cwd=root)
    assert written == (root / "crates/python/python/lanista/types.py").read_text(encoding="utf-8")


def test_the_example_in_the_help_is_right():
    assert doctest.testmod(lanista) == (0, 2)


@pytest.mark.filterwarnings("ignore::lanista.LanistaWarning")
def test_the_manuals_examples_run_and_print_what_it_says(root):
    program = "".join(
        re.findall(r"```python\n(.*?)```", (root / "docs/python.md").read_text(encoding="utf-8"), re.DOTALL)
    )
    printed, said = run("-c", program, cwd=root).splitlines(), re.findall(r"print\(.*\)  # (.*)", program)
    assert said
    assert [line for line in said if line not in printed] == []


def test_the_notebook_tunes_its_cast(root, tmp_path):
    shutil.copy(root / "examples/dungeon.csv", tmp_path)
    notebook = nbformat.read(root / "examples/dungeon.ipynb", as_version=4)
    nbclient.execute(notebook, cwd=tmp_path)
    shown = [
        output.get("data", {}).get("text/html", "") for cell in notebook.cells for output in cell.get("outputs", [])
    ]
    assert any("<svg" in html for html in shown)
    assert "Great hall" in (tmp_path / "dungeon-tuned.csv").read_text(encoding="utf-8-sig")
