"""Bad input is an exception that names its place, and never anything worse."""

import pickle
import random

import numpy
import pytest

import ziggusat
from ziggusat import InputError, npuzzle, towers


def test_an_error_has_its_place_and_its_way_out():
    with pytest.raises(InputError) as caught:
        towers.solve("\n3:1/2/7/////////")
    error = pickle.loads(pickle.dumps(caught.value))
    assert (error.line, error.column, error.excerpt) == (2, 7, "3:1/2/7/////////")
    assert str(error).splitlines() == [
        "puzzle:2:7: top count 7 is out of range for a 3x3 grid",
        "  | 3:1/2/7/////////",
        "  |       ^",
        "  counts run from 1 to 3; write 0, _ or . for an unknown one",
    ]


def test_messages_name_keywords():
    with pytest.raises(InputError, match='`from_="clockwise"`'):
        towers.solve("2 2 1 3 2 2 3 1 1 2 2 3 3 2 1 3")
    with pytest.raises(InputError, match="no option .*engin"):
        towers.solve(size=3, engin="sat")
    assert '`goal="snail"`' in npuzzle.solve("2 8 3/1 6 4/7 0 5").hint


def test_a_files_errors_name_it(tmp_path):
    file = tmp_path / "week.txt"
    with pytest.raises(ziggusat.ResourceError, match="week.txt"):
        towers.solve(file)
    file.write_text("top: 9 0 0\n")
    with pytest.raises(InputError, match="week.txt:1:"):
        towers.solve(file)
    with pytest.raises(InputError, match="pathlib.Path"):
        towers.solve(str(file))


def test_a_batch_is_read_one_by_one_past_a_bad_puzzle():
    batch = '{"n": 2}\n{"n": 2, "top": [5, 0]}\n{"n": 3}\n'
    puzzles = towers.read(batch)
    assert next(puzzles).n == 2
    with pytest.raises(InputError, match="puzzle:2:"):
        next(puzzles)
    assert [puzzle.n for puzzle in puzzles] == [3]
    with pytest.raises(InputError, match="several puzzles"):
        towers.count('{"n": 2}\n{"n": 3}')


def test_what_is_passed_over_warns_at_the_callers_line():
    with pytest.warns(ziggusat.InputWarning, match="botom") as caught:
        towers.solve({"n": 3, "botom": [1, 2, 3]})
    assert caught[0].filename == __file__


def odd_values():
    circular = []
    circular.append(circular)
    deep = []
    for _ in range(100_000):
        deep = [deep]
    numbers = [-1, 0, 2**31, 2**64, 10**400, 0.5, float("nan"), float("inf"), 1j, True]
    texts = ["", "\0", "\ud800", "[" * 10_000, "²", b"\xff\xfe\0", "x"]
    arrays = [numpy.zeros((2, 2, 2)), numpy.array([]), numpy.array(["a"]), numpy.full(3, numpy.nan)]
    others = [[], [[]], {}, {1: 2}, {(1, 2): 3}, [[1, 2], [3]], object(), len, circular, deep]
    return numbers + texts + arrays + others


@pytest.mark.filterwarnings("ignore::ziggusat.InputWarning")
def test_odd_values_give_a_result_or_an_input_error():
    calls = [
        (towers.solve, {"size": 3}, "puzzle size top parks boxes where minimize engine from_"),
        (towers.count, {"size": 3}, "limit project shard timeout memory jobs"),
        (towers.generate, {"size": 4}, "level score seed places counts symmetry"),
        (npuzzle.solve, {"puzzle": "1 2/0 3"}, "puzzle size goal cost weight scramble notation"),
        (npuzzle.check, {"puzzle": "1 2/0 3"}, "moves"),
        (npuzzle.encode, {"puzzle": "1 2/0 3"}, "depth encoding"),
        (npuzzle.generate, {"size": 2}, "size seed goal"),
    ]
    refused = 0
    for function, sound, names in calls:
        for name in names.split():
            for value in odd_values():
                try:
                    function(**{**sound, name: value})
                except InputError:
                    refused += 1
    assert refused > 800


@pytest.mark.filterwarnings("ignore::ziggusat.InputWarning")
def test_damaged_texts_give_a_result_or_an_input_error():
    chance = random.Random(1)
    outcomes = set()
    for _ in range(500):
        module, text = chance.choice([(towers, "top: 2 1 3\nleft: 2 . ."), (npuzzle, "1 2/0 3")])
        at = chance.randrange(len(text))
        try:
            outcomes.add(module.solve(text[:at] + chance.choice("0 9/[{:\né") + text[at:]).status)
        except InputError:
            outcomes.add("error")
    assert {"solved", "error"} <= outcomes


def test_iterators_and_float_arrays_are_lists():
    for top in [reversed([1, 2, 3]), numpy.array([3.0, 2.0, 1.0])]:
        assert towers.solve(top=top).top == [3, 2, 1]
    assert npuzzle.solve(map(int, "1203")).moves == "L"
    booklet = towers.convert(towers.generate(size=4, count=2, seed=1), to="PDF")
    assert bytes(booklet).startswith(b"%PDF")


@pytest.mark.parametrize(
    ("ask", "message"),
    [
        (lambda: towers.solve(4, size=4), "a number is no puzzle"),
        (lambda: towers.solve(top={3, 2, 1}), "`top` cannot be read"),
        (lambda: towers.solve(top=numpy.array([2.5, 1])), "`top` is wrong"),
        (lambda: towers.generate(size=4, score=range(0, 99, 7)), "no step"),
        (lambda: towers.generate(size=4, score=(40,)), "`score` cannot be read"),
        (lambda: towers.encode(size=2, out_dir="unused"), "no option `out_dir`"),
        (lambda: towers.convert([{"n": 2}, {"n": 3}], to="svg"), "one by one"),
        (lambda: next(towers.read(["2:1///////"] * 2)), "list results or dicts"),
        (lambda: towers.count(sise=3), "from_, jobs, left"),
        (lambda: npuzzle.heuristics("1 2/0 3", heuristic=len), "`heuristic` cannot be read"),
        (lambda: npuzzle.check("1 2/0 3", npuzzle.solve("2 1/3 0")), "has no moves"),
    ],
)
def test_a_wrong_guess_is_refused_in_pythons_terms(ask, message):
    with pytest.raises(InputError, match=message):
        ask()
