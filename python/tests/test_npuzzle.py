import numpy
import pytest

import ziggusat
from ziggusat import npuzzle

EASY = "1 2 3/4 8 5/7 0 6"
BOARD = "8 2 6/4 1 5/0 7 3"


def manhattan(tiles, width=3):
    return sum(
        abs(cell // width - (tile - 1) // width) + abs(cell % width - (tile - 1) % width)
        for cell, tile in enumerate(tiles)
        if tile
    )


def test_a_board_is_text_a_dict_lists_or_an_array():
    rows = [[1, 2, 3], [4, 8, 5], [7, 0, 6]]
    flat = (1, 2, 3, 4, 8, 5, 7, 0, 6)
    for form in [EASY, rows, flat, numpy.array(rows), {"tiles": numpy.array(flat)}]:
        assert npuzzle.solve(form).moves == "DLU"


def test_sizes_goals_costs_and_moves_take_pythons_values():
    assert npuzzle.solve([1, 2, 3, 4, 0, 5], size=(3, 2)).moves == "L"
    assert npuzzle.solve([1, 2, 3, 0, 5, 4], size="2x3").moves == "U"
    assert npuzzle.solve(size=4, scramble="D3R2U").length == 6
    assert npuzzle.solve(EASY, goal=[[1, 2, 3], [4, 5, None], [None] * 3]).length == 2
    assert npuzzle.solve(EASY, goal=numpy.array([[1, 2, 3], [4, 8, 5], [7, 6, 0]])).moves == "L"
    assert npuzzle.solve(EASY, cost={"left": 0.5}).cost == 2.5
    assert npuzzle.check(EASY, ["down", "left", "up"])
    assert npuzzle.check(EASY, [8, 5, 6], notation="tiles")
    assert npuzzle.check(npuzzle.solve(EASY)).length == 3
    assert npuzzle.check(EASY, npuzzle.solve(EASY))
    assert not npuzzle.check(EASY, "DL")


def test_the_hardest_8_puzzle_has_40_solutions_of_31_moves():
    solutions = {result.moves for result in npuzzle.solve("8 6 7/2 5 4/3 0 1", all=True)}
    assert (len(solutions), {len(moves) for moves in solutions}) == (40, {31})


def test_other_questions():
    assert sum(npuzzle.depths(size=(3, 2)).counts) == 360
    assert sorted(step.move for step in npuzzle.successors(EASY)) == ["D", "L", "R"]
    for board in npuzzle.generate(size=3, count=5, seed=1):
        assert npuzzle.heuristics(board).values["manhattan"] == manhattan(board.tiles)
    assert npuzzle.convert(EASY, to="nested").text.replace(" ", "") == "[[1,2,3],[4,8,5],[7,0,6]]"
    assert [row.name for row in npuzzle.encodings() if row.default] == ["corners"]


def test_tables_are_built_listed_and_cleared(tmp_path):
    built = [table.path for table in npuzzle.tables_build(size=(3, 2), cache=tmp_path)]
    assert built == [table.path for table in npuzzle.tables_list(cache=tmp_path)] != []
    npuzzle.tables_clear(cache=tmp_path)
    assert list(tmp_path.iterdir()) == []


def test_a_folders_tables_are_read_once(tmp_path):
    npuzzle.heuristics(BOARD, cache=tmp_path)
    files = list(tmp_path.iterdir())
    for file in files:
        file.write_bytes(b"damaged")
    # Reading them again would warn, and a warning fails the test.
    assert npuzzle.heuristics(BOARD, cache=tmp_path).values["pdb"] > 0
    assert files


def test_a_function_searches_like_the_built_in_heuristic():
    own = npuzzle.solve(BOARD, engine="astar", heuristic=manhattan)
    built_in = npuzzle.solve(BOARD, engine="astar", heuristic="manhattan")
    assert (own.length, own.expanded) == (22, built_in.expanded)
    assert (own.heuristic, own.optimal) == ("manhattan", False)

    *steps, answer = npuzzle.solve(EASY, heuristic=manhattan, trace=True)
    assert ([step.h for step in steps], answer.moves) == ([3, 2, 1], "DLU")


def test_compare_runs_only_the_heuristics_that_are_asked_for():
    def nothing(tiles):
        return 0

    rows = npuzzle.compare(EASY, engines="astar", heuristics=nothing)
    assert [row.heuristic for row in rows] == ["nothing"]
    rows = npuzzle.compare(EASY, engines=["astar"], heuristics=iter(["zero", nothing]))
    assert rows[0].expanded == rows[1].expanded
    assert "| nothing" in str(rows)


def test_an_audit_finds_where_a_function_overestimates():
    def doubled(tiles):
        return 2 * manhattan(tiles)

    assert npuzzle.audit(size=(3, 2), heuristic=manhattan)[-1].admissible
    row = npuzzle.audit(size=(3, 2), heuristic=doubled)[-1]
    assert (row.counterexample["value"], row.counterexample["cost"]) == (2, 1)
    assert npuzzle.audit(size=(3, 2), heuristic=doubled, beats="manhattan").wins == 359


@pytest.mark.parametrize(
    "ask",
    [
        lambda function: npuzzle.solve(BOARD, heuristic=function),
        lambda function: npuzzle.solve(BOARD, heuristic=function, jobs=2),
        lambda function: list(npuzzle.solve(BOARD, heuristic=function, trace=True)),
        lambda function: npuzzle.compare(BOARD, heuristics=[function]),
        lambda function: npuzzle.audit(size=(3, 2), heuristic=function),
    ],
)
def test_an_exception_in_a_heuristic_comes_out_as_itself(ask):
    exception = KeyError("mine")
    calls = iter(range(20))

    def failing(tiles):
        if next(calls, None) is None:
            raise exception
        return 0

    with pytest.raises(KeyError) as caught:
        ask(failing)
    assert caught.value is exception
    assert caught.traceback[-1].name == "failing"


def test_a_heuristic_must_give_a_number_from_zero_up():
    with pytest.raises(TypeError):
        npuzzle.solve(BOARD, heuristic=lambda tiles: None)
    for value in [-1, float("nan")]:
        with pytest.raises(ziggusat.InputError, match="a number from 0"):
            npuzzle.solve(BOARD, heuristic=lambda tiles, value=value: value)


def test_a_heuristic_may_ask_questions_itself():
    def exact(tiles):
        return npuzzle.solve(tiles).length

    assert npuzzle.solve(BOARD, engine="astar", heuristic=exact).expanded == 22


@pytest.mark.parametrize("keywords", [{"trace": True}, {"jobs": 2}])
def test_a_heuristics_stop_iteration_is_not_the_end_of_the_results(keywords):
    with pytest.raises(RuntimeError, match="StopIteration"):
        list(npuzzle.solve(BOARD, heuristic=lambda tiles: next(iter(())), **keywords))
