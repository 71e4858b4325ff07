//! Boards as PDDL problems, for classical planners.

use super::arrangement::as_goal;
use super::board::Board;
use super::shape::Shape;
use itertools::Itertools;

/// The STRIPS domain that every [`Board::pddl`] problem refers to.
pub const PDDL_DOMAIN: &str = "\
; ziggusat-formula 1 npuzzle
(define (domain sliding-tiles)
  (:requirements :strips :typing)
  (:types tile cell)
  (:predicates (at ?t - tile ?c - cell) (blank ?c - cell) (next ?a - cell ?b - cell))
  (:action slide
    :parameters (?t - tile ?from - cell ?to - cell)
    :precondition (and (at ?t ?from) (blank ?to) (next ?from ?to))
    :effect (and (at ?t ?to) (blank ?from) (not (at ?t ?from)) (not (blank ?to)))))
";

/// What stands between the facts of a list.
const NEXT_LINE: &str = "\n    ";

impl Board {
    /// The board as a PDDL problem of [`PDDL_DOMAIN`].
    pub fn pddl(&self) -> String {
        let shape = self.shape;
        let tiles = (1..shape.cells()).map(|tile| format!("t{tile}")).join(" ");
        let cells = (0..shape.cells())
            .map(|cell| cell_name(shape, cell))
            .join(" ");
        let start = placement_facts(shape, &as_goal(&self.tiles));
        let adjacency = adjacency_facts(shape);
        let goal = placement_facts(shape, &self.goal);
        format!(
            "\
; ziggusat-formula 1 npuzzle
(define (problem board-{shape})
  (:domain sliding-tiles)
  (:objects
    {tiles} - tile
    {cells} - cell)
  (:init
    {start}
    {adjacency})
  (:goal (and
    {goal})))
"
        )
    }
}

pub(super) fn cell_name(shape: Shape, cell: usize) -> String {
    let [row, column] = shape.place(cell);
    format!("r{}c{}", row + 1, column + 1)
}

/// What is in each cell that is not left open, one fact a line.
fn placement_facts(shape: Shape, tiles: &[Option<u16>]) -> String {
    let mut facts = Vec::new();
    for (cell, &tile) in tiles.iter().enumerate() {
        let name = cell_name(shape, cell);
        match tile {
            Some(0) => facts.push(format!("(blank {name})")),
            Some(tile) => facts.push(format!("(at t{tile} {name})")),
            None => {}
        }
    }
    facts.join(NEXT_LINE)
}

/// The neighbours of each cell, one cell a line.
fn adjacency_facts(shape: Shape) -> String {
    let mut lines = Vec::new();
    for cell in 0..shape.cells() {
        let name = cell_name(shape, cell);
        let fact = |next| format!("(next {name} {})", cell_name(shape, next));
        lines.push(shape.neighbours(cell).map(fact).join(" "));
    }
    lines.join(NEXT_LINE)
}
