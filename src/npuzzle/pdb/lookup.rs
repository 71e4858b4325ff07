//! A set of tables as one board sees them, in one or two orientations.

use super::cursor::Cursor;
use super::partition::orientations;
use super::pattern::Pattern;
use crate::base::bits::members;
use crate::npuzzle::Move;
use crate::npuzzle::position::Position;
use std::cell::Cell;
use std::sync::Arc;

/// Patterns in a set, at most.
pub const MOST_PATTERNS: usize = 9;

pub struct PatternSet {
    pub patterns: Vec<Pattern>,
}

/// The board in the tables' orientation.
#[derive(Clone)]
pub struct View {
    cells: Vec<u8>,
    /// By home: the tile's pattern, and its number in it.
    pub owners: [(u8, u8); 64],
    /// By move: the same move in the tables' orientation.
    pub directions: [u8; 4],
}

impl PatternSet {
    pub fn views(&self, position: &Position) -> Vec<View> {
        let (shape, standard) = (position.shape, self.patterns[0].geometry.shape);
        let view = |cells: Vec<u8>| {
            let mut owners = [(0, 0); 64];
            for (pattern, homes) in self
                .patterns
                .iter()
                .map(|pattern| pattern.cells)
                .enumerate()
            {
                for (tile, home) in members(homes).enumerate() {
                    cells
                        .iter()
                        .zip(&mut owners)
                        .filter(|(cell, _)| usize::from(**cell) == home)
                        .for_each(|(_, owner)| *owner = (pattern as u8, tile as u8));
                }
            }
            let turned = |step: Move| {
                (0..shape.cells()).find_map(|blank| {
                    standard.move_between(
                        cells[blank].into(),
                        cells[shape.source(blank, step)?].into(),
                    )
                })
            };
            View {
                directions: Move::ALL.map(|step| turned(step).unwrap_or(step) as u8),
                cells,
                owners,
            }
        };
        orientations(shape, position.blank_home)
            .into_iter()
            .map(view)
            .collect()
    }

    /// Each pattern's entry for a board, without its distance.
    pub fn locate<'a>(
        &'a self,
        view: &View,
        homes: &[u16],
        blank_home: usize,
    ) -> impl Iterator<Item = (&'a Pattern, Cursor)> + use<'a> {
        let mut cell_of = [0; 64];
        for (&cell, &home) in view.cells.iter().zip(homes) {
            cell_of[usize::from(view.cells[usize::from(home)])] = cell;
        }
        let blank = cell_of[usize::from(view.cells[blank_home])].into();
        self.patterns
            .iter()
            .map(move |pattern| (pattern, pattern.locate(&cell_of, blank)))
    }
}

/// Estimates for whole boards, for those who do not follow the moves. It remembers recent distances, so that
/// the walk downhill from a neighbour of a known board is short.
pub struct PdbLookup {
    set: Arc<PatternSet>,
    views: Vec<View>,
    blank_home: usize,
    /// A pattern's number and an entry's, above its distance in the low byte.
    recent: Vec<Cell<u64>>,
}

const RECENT_BITS: u32 = 16;

impl PdbLookup {
    pub fn new(set: Arc<PatternSet>, position: &Position) -> Self {
        Self {
            views: set.views(position),
            set,
            blank_home: position.blank_home,
            recent: vec![Cell::new(0); 1 << RECENT_BITS],
        }
    }

    pub fn estimate(&self, homes: &[u16]) -> usize {
        let distance = |(number, (pattern, entry)): (usize, (&Pattern, Cursor))| {
            let key = |index: usize| (number as u64 + 1) << 48 | index as u64;
            let slot = |index: usize| {
                &self.recent[(key(index).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - RECENT_BITS))
                    as usize]
            };
            let known = |index: usize| {
                Some(slot(index).get())
                    .filter(|held| held >> 8 == key(index))
                    .map(|held| held as u8)
            };
            let index = pattern.index(entry);
            let distance = known(index).unwrap_or_else(|| pattern.measure(entry, known).distance());
            slot(index).set(key(index) << 8 | u64::from(distance));
            usize::from(distance)
        };
        self.views
            .iter()
            .map(|view| {
                self.set
                    .locate(view, homes, self.blank_home)
                    .enumerate()
                    .map(distance)
                    .sum()
            })
            .max()
            .unwrap_or(0)
    }
}
