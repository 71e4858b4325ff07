import json
import pickle
import subprocess
import sys
import typing
from pathlib import Path
from xml.etree import ElementTree

import pytest

import ziggusat
from ziggusat import npuzzle, towers

PUZZLE = "5:2/3/2/1/4/3/1/3/3/2/4/1/2/5/2/2/4/2/1/2"
BOARD = "1 2 3/4 8 5/7 0 6"


def command(*arguments):
    program = Path(sys.executable).with_name("ziggusat")
    return subprocess.run([program, *arguments], capture_output=True, text=True, check=False)


def texts_in(picture):
    return [text.text.strip() for text in ElementTree.fromstring(picture).findall(".//{*}text")]


def test_a_result_has_the_commands_fields_and_text():
    result = towers.unique(PUZZLE)
    record = json.loads(command("towers", "unique", PUZZLE, "--json").stdout)
    assert vars(result) == result.to_dict() == {**record, "seconds": result.seconds}
    assert f"{result}\n" == command("towers", "unique", PUZZLE).stdout
    assert f"{towers.encodings()}\n" == command("towers", "encodings").stdout
    assert repr(towers.count(size=3)) == "<TowersResult counted: 12 solutions>"


def test_the_command_has_its_exit_codes():
    assert command("towers", "solve", "--top", "1,1").returncode == 1
    refused = command("towers", "solve", "--no-such-flag")
    assert (refused.returncode, "Usage: ziggusat towers" in refused.stderr) == (2, True)


def test_every_question_of_the_command_is_a_function_with_a_docstring():
    for module, name in [(towers, "towers"), (npuzzle, "npuzzle")]:
        listing = command(name, "--help").stdout.split("Commands:\n")[1].split("\n\n")[0]
        commands = {line.split()[0] for line in listing.splitlines() if line[2] != " "}
        functions = {function.split("_")[0] for function in module.__all__}
        assert functions - {"read"} == commands - {"help"}
        assert all(getattr(module, function).__doc__ for function in module.__all__)


def test_a_missing_field_names_those_that_are_there():
    with pytest.raises(AttributeError, match="'impossible', has no 'moves'; it has .*reason"):
        _ = npuzzle.solve("2 1/3 0").moves


def test_puzzles_solutions_and_trees_draw_themselves():
    def digits(result):
        return sum(text.isdigit() for text in texts_in(result._repr_svg_()))

    assert digits(towers.convert(PUZZLE)) == 20
    assert digits(towers.solve(PUZZLE)) == 45
    assert digits(npuzzle.convert(BOARD)) == 8
    assert "<animate" in npuzzle.solve(BOARD)._repr_svg_()
    tree = npuzzle.solve(BOARD, heuristic="manhattan", tree=True)._repr_svg_()
    assert "All 9 nodes, with 3 expanded." in tree
    # A picture would hide these answers.
    assert towers.count(size=3)._repr_svg_() is None
    assert npuzzle.solve("2 1/3 0")._repr_svg_() is None
    assert towers.solve(size=3, maximize="r1c1")._repr_svg_() is None
    assert towers.minimize(PUZZLE, redundant=True)._repr_svg_() is None


def test_a_title_stays_text_in_a_picture():
    title = "<script>alert(1)</script>"
    assert title in texts_in(towers.convert({"n": 2, "title": title})._repr_svg_())


def test_results_can_be_pickled():
    for result in [towers.solve(PUZZLE), towers.unique(size=2), npuzzle.solve(BOARD)]:
        copy = pickle.loads(pickle.dumps(result))
        for view in [type, vars, str, bool, type(result)._repr_svg_]:
            assert view(copy) == view(result)
    formula = towers.encode(size=2)
    assert pickle.loads(pickle.dumps(formula)).clauses == formula.clauses


def test_a_pickled_table_prints_as_one_until_its_rows_change():
    table = npuzzle.compare(BOARD, engines="astar", heuristics=["zero", "manhattan"])
    copy = pickle.loads(pickle.dumps(table))
    assert str(copy) == str(table)
    copy.pop()
    assert str(copy) == str(table[0])


def test_a_proofs_fields_are_typed(tmp_path):
    towers.count({"id": "grid", "n": 3, "where": ["r1c1 = 1"]}, proof=tmp_path)
    npuzzle.solve(BOARD, proof=tmp_path)
    first, second = ziggusat.verify(tmp_path)
    typed = set(typing.get_type_hints(ziggusat.ProofResult))
    assert {*vars(first), *vars(second)} <= typed
