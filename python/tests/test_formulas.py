import lzma

import pytest
from pysat.formula import CNF
from pysat.solvers import Solver

import ziggusat
from ziggusat import npuzzle, towers


def test_pysat_reads_the_same_clauses_from_the_text():
    formula = towers.encode(top=[2, 0, 1, 0], where="r1c1 < r2c1")
    read = CNF(from_string=formula.text)
    assert formula.clauses == read.clauses
    assert formula.nv >= read.nv


def test_ones_own_clauses_and_variables_go_through_decode():
    formula = towers.encode(size=4)
    cell, own = formula.variables, formula.nv + 1
    grids = []
    with Solver(bootstrap_with=formula) as solver:
        solver.append_formula([[own], [-own, cell[1, 1, 3]], [cell[2, 2, 3]]])
        while solver.solve():
            grid = towers.decode(formula, solver.get_model()).grid
            grids.append(grid)
            solver.add_clause([-cell[r, c, h] for r, c, h in cell if grid[r - 1][c - 1] == h])
    assert len(grids) == 576 // 4 // 3
    assert all(grid[0][0] == grid[1][1] == 3 for grid in grids)


def test_an_ambiguous_formula_maps_both_grids():
    formula = towers.encode(size=4, query="ambiguous")
    with Solver(bootstrap_with=formula.clauses) as solver:
        assert solver.solve()
        model = solver.get_model()
    second = towers.decode(formula, model).grids[1]
    assert all(formula.other_variables[1, c + 1, h] in model for c, h in enumerate(second[0]))


def test_a_plan_exists_at_the_optimum_and_not_below():
    board = "1 2 3/4 8 5/7 0 6"
    formula = npuzzle.encode(board, depth=3)
    with Solver(bootstrap_with=formula.clauses) as solver:
        assert solver.solve()
        assert formula.variables[1, 2, 2] in solver.get_model()
        assert npuzzle.decode(formula, solver.get_model()).moves == "DLU"
    formula = npuzzle.encode(board, depth=2)
    with Solver(bootstrap_with=formula.clauses) as solver:
        assert not solver.solve()
    assert npuzzle.decode(formula, False).status == "no-plan"


@pytest.mark.parametrize("model", [[], [1, 2, 3, 4], [1, -1], ["1"], [1.5], None, True, 7, [2**80]])
def test_what_is_no_model_is_refused(model):
    with pytest.raises(ziggusat.InputError):
        towers.decode(towers.encode(size=2), model)


def test_a_formula_is_saved_and_decoded_from_its_file(tmp_path):
    formula = towers.encode(top=[2, 0])
    formula.save(tmp_path / "towers.cnf")
    formula.save(tmp_path / "towers.cnf.xz")
    assert lzma.decompress((tmp_path / "towers.cnf.xz").read_bytes()) == bytes(formula)
    with Solver(bootstrap_with=formula) as solver:
        solver.solve()
        assert towers.decode(tmp_path / "towers.cnf", solver.get_model()).grid[0] == [1, 2]


def test_other_languages_have_text_and_no_clauses():
    formula = towers.encode(size=3, to="smtlib")
    assert "(check-sat)" in formula.text
    with pytest.raises(ziggusat.InputError, match="DIMACS"):
        list(formula)


def test_a_solvers_output_may_be_bytes():
    assert towers.decode(towers.encode(top=[1, 1]), b"s UNSATISFIABLE\n").status == "impossible"


def test_an_unfinished_formula_is_neither_saved_nor_decoded(tmp_path):
    formula = towers.encode(size=32, timeout=0.001)
    with pytest.raises(ziggusat.InputError, match="not finished"):
        formula.save(tmp_path / "towers.cnf")
    with pytest.raises(ziggusat.InputError, match="not finished"):
        towers.decode(formula, [1])
