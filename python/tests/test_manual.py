"""The examples in the docstrings, in the manual and in the notebooks."""

import doctest
from pathlib import Path

import nbclient
import nbformat
import pytest

import ziggusat

ROOT = Path(__file__).parents[2]


@pytest.mark.parametrize("module", [ziggusat, ziggusat.towers, ziggusat.npuzzle])
def test_the_docstrings_are_true(module):
    failed, tried = doctest.testmod(module)
    assert tried and not failed


@pytest.mark.parametrize("page", ["README.md", "docs/python.md"])
def test_the_manual_is_true(page):
    # A code block's closing fence would pass for output.
    text = (ROOT / page).read_text(encoding="utf-8").replace("```", "")
    examples = doctest.DocTestParser().get_doctest(text, {}, page, page, 0)
    failed, tried = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(examples)
    assert tried and not failed


@pytest.mark.parametrize(
    ("name", "expected"),
    [("towers", "288 solutions"), ("search", "['zero', 'scaled']")],
)
def test_a_notebook_runs_and_draws(name, expected):
    notebook = nbformat.read(ROOT / f"python/notebooks/{name}.ipynb", as_version=4)
    nbclient.execute(notebook, timeout=600)
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    shown = [output.get("data", {}) for output in outputs]
    assert sum("image/svg+xml" in data for data in shown) >= 2
    assert expected in [data.get("text/plain") for data in shown]
    assert not [output for output in outputs if output.get("name") == "stderr"]
