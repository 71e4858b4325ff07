"""Towers in OR-Tools CP-SAT, with a Boolean for each cell and height. It times `solve` alone."""

import time
from itertools import product

from ortools.sat.python import cp_model  # type: ignore[import-not-found, unused-ignore]

from tasks import Puzzle, Question, Timing, View


class TowersModel:
    """The grid determines every variable, so each solution is enumerated once."""

    def __init__(self, puzzle: Puzzle) -> None:
        self.puzzle = puzzle
        self.model = cp_model.CpModel()
        self.heights = range(1, puzzle.n + 1)
        self.has = {
            key: self.model.new_bool_var("") for key in product(puzzle.cells(), self.heights)
        }
        self.add_latin_square()
        self.add_comparisons()
        self.counts = {view: self.add_view(view) for view in puzzle.used_views()}

    def add_latin_square(self) -> None:
        for cell in self.puzzle.cells():
            self.model.add_exactly_one(self.has[cell, h] for h in self.heights)
        for side, i, h in product(("top", "left"), self.heights, self.heights):
            self.model.add_exactly_one(self.has[cell, h] for cell in self.puzzle.line((side, i)))
        for cell, h in self.puzzle.givens.items():
            self.model.add_bool_or(self.has[cell, h])

    def add_comparisons(self) -> None:
        for (lower, higher), h in product(self.puzzle.comparisons, self.heights):
            lower_is_at_least_h = [self.has[lower, k] for k in self.heights if k >= h]
            higher_is_at_most_h = [self.has[higher, k] for k in self.heights if k <= h]
            self.model.add_at_most_one(lower_is_at_least_h + higher_is_at_most_h)

    def add_view(self, view: View) -> cp_model.IntVar:
        """Gives the count of a view, through its running maximum in the order encoding."""
        model, n = self.model, self.puzzle.n
        # reaches[p, h]: one of the first p towers has height h or more.
        reaches = {}
        for p, h in product(range(n + 1), range(1, n + 2)):
            if p == 0 or h > n:
                reaches[p, h] = model.new_constant(0)
            elif h <= p:
                reaches[p, h] = model.new_constant(1)
            else:
                reaches[p, h] = model.new_bool_var("")

        visible = []
        for p, cell in enumerate(self.puzzle.line(view), 1):
            seen = model.new_bool_var("")
            visible.append(seen)
            for h in self.heights:
                here = self.has[cell, h]
                before, above_before = reaches[p - 1, h], reaches[p - 1, h + 1]
                now, above_now = reaches[p, h], reaches[p, h + 1]
                model.add_implication(before, now)
                model.add_implication(above_now, now)
                model.add_implication(here, now)
                model.add_bool_or(~now, before, above_now, here)
                model.add_bool_or(~here, ~above_now, above_before)
                # A tower is seen if none before it is as tall, which is when the maximum rises.
                model.add_bool_or(~here, above_before, seen)
                model.add_bool_or(~here, ~before, ~seen)
                model.add_bool_or(~now, before, seen)
                model.add_bool_or(~seen, ~before, above_now)
                if self.puzzle.haido.get(view) == h:
                    model.add_implication(here, ~before)
                    model.add_implication(here, seen)

        allowed = cp_model.Domain.from_values(self.puzzle.allowed_counts(view))
        count = model.new_int_var_from_domain(allowed, "")
        model.add(sum(visible) == count)
        return count

    def add_objective(self) -> None:
        terms = [weight * self.counts[view] for view, weight in self.puzzle.count_weights.items()]
        for (cell, weight), h in product(self.puzzle.cell_weights.items(), self.heights):
            terms.append(weight * h * self.has[cell, h])
        self.model.maximize(sum(terms))


class SolutionCounter(cp_model.CpSolverSolutionCallback):  # type: ignore[misc, unused-ignore]
    def __init__(self, stop_at: int | None) -> None:
        super().__init__()
        self.stop_at = stop_at
        self.count = 0

    def on_solution_callback(self) -> None:
        self.count += 1
        if self.count == self.stop_at:
            self.stop_search()


def tuned_solver(puzzle: Puzzle, limit: int) -> cp_model.CpSolver:
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    solver.parameters.max_time_in_seconds = limit
    # On models this small, these three cost more than they save.
    solver.parameters.cp_model_presolve = False
    solver.parameters.cp_model_probing_level = 0
    solver.parameters.symmetry_level = 0
    # The linear relaxation bounds a sum of cells almost exactly, and slows everything else.
    solver.parameters.linearization_level = 2 if puzzle.cell_weights else 0
    return solver


def solve(puzzle: Puzzle, question: Question, limit: int) -> Timing:
    towers = TowersModel(puzzle)
    solver = tuned_solver(puzzle, limit)
    counter = SolutionCounter(stop_at=2 if question is Question.UNIQUE else None)
    if question is Question.MAXIMUM:
        towers.add_objective()
    else:
        solver.parameters.enumerate_all_solutions = True

    start = time.process_time()
    status = solver.solve(towers.model, counter)
    seconds = time.process_time() - start

    if status == cp_model.MODEL_INVALID:
        raise SystemExit(f"CP-SAT refused the model: {solver.solution_info()}")
    is_complete = status in (cp_model.OPTIMAL, cp_model.INFEASIBLE)
    if not is_complete and counter.count != counter.stop_at:
        return Timing([None], seconds)
    if question is Question.MAXIMUM:
        return Timing([round(solver.objective_value)], seconds)
    return Timing([counter.count], seconds)
