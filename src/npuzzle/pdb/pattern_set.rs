//! The tables of a partition, and how a board maps onto them in each of its orientations.

use super::cursor::Cursor;
use super::orientation::standard_numberings;
use super::partition::{MAX_CELLS, MAX_PATTERNS};
use super::pattern::Pattern;
use crate::base::bits::members;
use crate::npuzzle::Move;
use crate::npuzzle::position::Position;
use crate::npuzzle::shape::Shape;
use std::sync::Arc;

/// The length of arrays by cell. It is a power of two, so that `% PADDED_CELLS` is a cheap way to
/// spare a bounds check.
pub const PADDED_CELLS: usize = MAX_CELLS.next_power_of_two();

pub struct PatternSet {
    /// A pattern may be in the sets of several partitions.
    pub patterns: Vec<Arc<Pattern>>,
}

/// A tile's pattern, and its number in that pattern.
#[derive(Clone, Copy, Default)]
pub struct PatternTile {
    pub pattern: u8,
    pub number: u8,
}

/// One way to lay a board in the tables' orientation.
#[derive(Clone)]
pub struct Orientation {
    /// By the board's cell: its number in the tables' orientation.
    standard_cells: Vec<u8>,
    /// By the tile's home on the board.
    pub tiles: [PatternTile; PADDED_CELLS],
    /// By the board's move: the same move in the tables' orientation.
    pub directions: [u8; 4],
}

impl PatternSet {
    /// The position's one or two orientations.
    pub fn orientations(&self, position: &Position) -> Vec<Orientation> {
        standard_numberings(position.shape, position.blank_home)
            .into_iter()
            .map(|standard_cells| self.orientation(position.shape, standard_cells))
            .collect()
    }

    fn orientation(&self, shape: Shape, standard_cells: Vec<u8>) -> Orientation {
        let mut by_standard_home = [PatternTile::default(); PADDED_CELLS];
        for (index, pattern) in self.patterns.iter().enumerate() {
            for (number, home) in members(pattern.homes).enumerate() {
                by_standard_home[home] = PatternTile {
                    pattern: index as u8,
                    number: number as u8,
                };
            }
        }
        let mut tiles = [PatternTile::default(); PADDED_CELLS];
        for (tile, &home) in tiles.iter_mut().zip(&standard_cells) {
            *tile = by_standard_home[usize::from(home)];
        }

        let standard = self.patterns[0].geometry.shape;
        let direction = |step: Move| {
            for blank in 0..shape.cells() {
                if let Some(source) = shape.source(blank, step) {
                    let blank = standard_cells[blank].into();
                    return standard.move_between(blank, standard_cells[source].into());
                }
            }
            None
        };
        let directions =
            Move::ALL.map(|step| direction(step).expect("every board allows each move") as u8);
        Orientation {
            standard_cells,
            tiles,
            directions,
        }
    }

    /// By pattern: the position's entry, with its distance. Those past the last have distance 0.
    pub fn cursors(
        &self,
        orientation: &Orientation,
        position: &Position,
    ) -> [Cursor; MAX_PATTERNS] {
        let mut cursors = [Cursor::default(); MAX_PATTERNS];
        let entries = self.entries(orientation, &position.homes, position.blank_home);
        for (cursor, (pattern, entry)) in cursors.iter_mut().zip(entries) {
            *cursor = entry.with_distance(pattern.distance(entry, |_| None));
        }
        cursors
    }

    /// Each pattern with its entry for a board, without the distance.
    pub fn entries<'a>(
        &'a self,
        orientation: &Orientation,
        homes: &[u16],
        blank_home: usize,
    ) -> impl Iterator<Item = (&'a Pattern, Cursor)> + use<'a> {
        let standard_cells = &orientation.standard_cells;
        let mut cell_of = [0; PADDED_CELLS];
        for (&cell, &home) in standard_cells.iter().zip(homes) {
            cell_of[usize::from(standard_cells[usize::from(home)])] = cell;
        }
        let blank = cell_of[usize::from(standard_cells[blank_home])].into();
        self.patterns
            .iter()
            .map(move |pattern| (&**pattern, pattern.entry(&cell_of, blank)))
    }
}
