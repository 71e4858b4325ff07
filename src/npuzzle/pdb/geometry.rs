//! Where a pattern's tiles can stand, whichever tiles they are.
//!
//! A *class* is a set of occupied cells together with one region of the free ones, which holds the blank.
//! A table has a row for each class, and in it a bit for each order of the tiles.

use super::huge::HugeCopy;
use super::orders::Orders;
use crate::base::bits::members;
use crate::npuzzle::Move;
use crate::npuzzle::moves::Shape;
use crate::{Budget, Stop};
use std::sync::OnceLock;

/// A move of one tile: the next class, above the number of the shift in the low [`SHIFT_BITS`].
pub type Step = u32;
pub const SHIFT_BITS: u32 = 6;
pub const NO_STEP: Step = Step::MAX;

pub struct Geometry {
    pub shape: Shape,
    pub tiles: usize,
    pub orders: Orders,
    /// Bits in a row: the orders, rounded up to whole words.
    pub stride: usize,
    /// By class: the occupied cells and the blank's region.
    pub classes: Vec<(u64, u64)>,
    /// At `(class * tiles + slot) * 4 + move`.
    pub steps: Vec<Step>,
    pub huge_steps: OnceLock<Option<HugeCopy>>,
    /// By the rank of a set of occupied cells: its first class.
    first_class: Vec<u32>,
    /// By cell and `i`: cell choose `i + 1`.
    binomials: Vec<[u32; 8]>,
}

/// The sets of `tiles` cells, in the order of their ranks.
fn placements(shape: Shape, tiles: usize) -> impl Iterator<Item = u64> {
    let next = |&set: &u64| {
        let carried = set + (set & set.wrapping_neg());
        Some(carried | (set ^ carried) >> 2 >> set.trailing_zeros())
    };
    std::iter::successors(Some((1 << tiles) - 1), next)
        .take_while(move |set| set >> shape.cells() == 0)
}

/// Every class, as occupied cells and region.
pub fn classes(shape: Shape, tiles: usize) -> impl Iterator<Item = (u64, u64)> {
    let first_column = shape.line(1, 0).fold(0u64, |set, cell| set | 1 << cell);
    let around = move |set: u64| {
        set << shape.width
            | set >> shape.width
            | set << 1 & !first_column
            | (set & !first_column) >> 1
    };
    placements(shape, tiles).flat_map(move |occupied| {
        let mut free = !occupied & ((1 << shape.cells()) - 1);
        std::iter::from_fn(move || {
            let (mut region, mut grown) = (0, free & free.wrapping_neg());
            while grown != region {
                (region, grown) = (grown, grown | around(grown) & free);
            }
            free ^= region;
            (region != 0).then_some((occupied, region))
        })
    })
}

impl Geometry {
    pub fn new(shape: Shape, tiles: usize, budget: &Budget) -> Result<Self, Stop> {
        let orders = Orders::new(tiles, shape.width - 1);
        let classes: Vec<(u64, u64)> = classes(shape, tiles).collect();
        let starts = (0..classes.len())
            .filter(|&class| class == 0 || classes[class].0 != classes[class - 1].0);
        let choose = |cells: usize, count: usize| {
            (0..count).fold(1, |ways, taken| {
                ways * cells.saturating_sub(taken) / (taken + 1)
            }) as u32
        };
        let mut geometry = Self {
            shape,
            tiles,
            stride: orders.count.next_multiple_of(64),
            orders,
            first_class: starts.map(|class| class as u32).collect(),
            binomials: (0..shape.cells())
                .map(|cell| std::array::from_fn(|slot| choose(cell, slot + 1)))
                .collect(),
            classes,
            steps: Vec::new(),
            huge_steps: OnceLock::new(),
        };
        geometry.steps = geometry.find_steps(budget)?;
        Ok(geometry)
    }

    fn find_steps(&self, budget: &Budget) -> Result<Vec<Step>, Stop> {
        // A tile that moves goes the way that the blank comes from.
        let target = |cell: usize, step: Move| {
            self.shape
                .source(cell, step.opposite())
                .map_or(0, |target| 1u64 << target)
        };
        let targets: Vec<[u64; 4]> = (0..self.shape.cells())
            .map(|cell| Move::ALL.map(|step| target(cell, step)))
            .collect();
        let mut steps = vec![NO_STEP; self.classes.len() * self.tiles * 4];
        for (class, &(occupied, region)) in self.classes.iter().enumerate() {
            if class % 4096 == 0 {
                budget.check()?;
            }
            for (slot, cell) in members(occupied).enumerate() {
                // Each move down or right is found as the way back of one up or left.
                for step in [Move::Up, Move::Left]
                    .into_iter()
                    .filter(|&step| targets[cell][step as usize] & region != 0)
                {
                    let target = targets[cell][step as usize];
                    let moved = occupied ^ 1 << cell ^ target;
                    let (next, new_slot) = (
                        self.class(moved, cell),
                        (moved & (target - 1)).count_ones() as usize,
                    );
                    steps[(class * self.tiles + slot) * 4 + step as usize] = (next as u32)
                        << SHIFT_BITS
                        | u32::from(self.orders.shift_of[slot][new_slot]);
                    steps[(next * self.tiles + new_slot) * 4 + step.opposite() as usize] =
                        (class as u32) << SHIFT_BITS
                            | u32::from(self.orders.shift_of[new_slot][slot]);
                }
            }
        }
        Ok(steps)
    }

    /// The class of these occupied cells with the blank in a free one.
    pub fn class(&self, occupied: u64, blank: usize) -> usize {
        let rank: u32 = members(occupied)
            .enumerate()
            .map(|(slot, cell)| self.binomials[cell][slot % 8])
            .sum();
        let first = self.first_class[rank as usize] as usize;
        first
            + self.classes[first..]
                .iter()
                .take_while(|(_, region)| region >> blank & 1 == 0)
                .count()
    }

    /// A class's moves, as the next class and the shift.
    pub fn steps_from(&self, class: usize) -> impl Iterator<Item = (usize, usize)> {
        let steps = self.steps[class * self.tiles * 4..][..self.tiles * 4]
            .iter()
            .filter(|&&step| step != NO_STEP);
        steps.map(|&step| {
            (
                (step >> SHIFT_BITS) as usize,
                (step % (1 << SHIFT_BITS)) as usize,
            )
        })
    }

    /// The cells of one colour of a chessboard. Each move changes how many tiles stand on them by one.
    pub fn dark_cells(&self) -> u64 {
        (0..self.shape.cells())
            .filter(|&cell| self.shape.distance(0, cell) % 2 == 1)
            .fold(0, |set, cell| set | 1 << cell)
    }

    pub fn table_bytes(&self) -> usize {
        self.classes.len() * self.stride / 8
    }
}
