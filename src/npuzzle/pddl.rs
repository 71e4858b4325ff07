//! Boards for planners.

use super::Board;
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

impl Board {
    /// The board as a PDDL problem of [`PDDL_DOMAIN`].
    pub fn pddl(&self) -> String {
        let cells = 0..self.shape.cells();
        let name =
            |cell: usize| format!("r{}c{}", cell / self.width() + 1, cell % self.width() + 1);
        let fact = |(cell, &tile): (usize, &u16)| {
            if tile == 0 {
                format!("(blank {})", name(cell))
            } else {
                format!("(at t{tile} {})", name(cell))
            }
        };
        let facts = |tiles: &[u16]| tiles.iter().enumerate().map(fact).join("\n    ");
        let links = cells.clone().map(|cell| {
            self.shape
                .neighbours(cell)
                .map(|next| format!("(next {} {})", name(cell), name(next)))
                .join(" ")
        });
        format!(
            "; ziggusat-formula 1 npuzzle\n(define (problem board-{})\n  (:domain sliding-tiles)\n  (:objects\n    {} - tile\n    {} - cell)\n  (:init\n    {}\n    {})\n  (:goal (and\n    {})))\n",
            self.shape,
            cells
                .clone()
                .skip(1)
                .map(|tile| format!("t{tile}"))
                .join(" "),
            cells.clone().map(name).join(" "),
            facts(&self.tiles),
            links.format("\n    "),
            facts(&self.goal),
        )
    }
}
