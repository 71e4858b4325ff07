//! Looking a board up under several colourings.
//!
//! Colourings that are reflections or rotations of each other share one table, and the board is
//! reflected or rotated to match.

use super::coloured_goal::ColouredGoal;
use super::packed::{Packing, TileWord};
use super::table::DistanceTable;
use crate::npuzzle::metric::Metric;
use crate::npuzzle::position::Position;
use crate::npuzzle::shape::Shape;
use crate::{Budget, Stop};
use itertools::iproduct;
use std::sync::Arc;

/// A reflection or rotation of a board onto itself.
#[derive(Clone)]
struct BoardSymmetry {
    /// By cell, the cell that it goes to.
    image: Vec<usize>,
    swaps_axes: bool,
}

/// The symmetries of a shape, of which the first changes nothing.
fn symmetries(shape: Shape) -> Vec<BoardSymmetry> {
    let mut symmetries = Vec::new();
    let both = [false, true];
    for (swaps_axes, reverses_rows, reverses_columns) in iproduct!(both, both, both) {
        if swaps_axes && shape.width != shape.height {
            continue;
        }
        let mut image = Vec::new();
        for cell in 0..shape.cells() {
            let mut place = shape.place(cell);
            if reverses_rows {
                place[0] = shape.height - 1 - place[0];
            }
            if reverses_columns {
                place[1] = shape.width - 1 - place[1];
            }
            if swaps_axes {
                place.reverse();
            }
            image.push(shape.cell(place));
        }
        symmetries.push(BoardSymmetry { image, swaps_axes });
    }
    symmetries
}

/// The tables that some colourings need, before they are built.
pub struct LookupPlan {
    metric: Metric,
    entries: u64,
    /// The goal of each table.
    goals: Vec<ColouredGoal>,
    /// For each colouring, its table and the symmetry that turns it into that table's goal.
    uses: Vec<(usize, BoardSymmetry)>,
}

impl LookupPlan {
    /// Each colouring must be one that can have a table.
    pub fn new(colourings: Vec<ColouredGoal>, metric: Metric) -> Self {
        let mut plan = Self {
            metric,
            entries: 0,
            goals: Vec::new(),
            uses: Vec::new(),
        };
        for colouring in colourings {
            plan.add(colouring);
        }
        plan
    }

    fn add(&mut self, colouring: ColouredGoal) {
        let symmetries = symmetries(colouring.shape);
        for symmetry in &symmetries {
            let mapped = colouring.mapped(&symmetry.image);
            if let Some(table) = self.goals.iter().position(|goal| *goal == mapped) {
                self.uses.push((table, symmetry.clone()));
                return;
            }
        }
        self.uses.push((self.goals.len(), symmetries[0].clone()));
        let entries = DistanceTable::size(&colouring, self.metric).expect("it can have a table");
        self.entries += entries as u64;
        self.goals.push(colouring);
    }

    /// The entries of all the tables.
    pub fn entries(&self) -> u64 {
        self.entries
    }

    pub fn build(&self, budget: &Budget) -> Result<LookupSet, Stop> {
        let mut set = LookupSet::default();
        let mut tables = Vec::new();
        for goal in &self.goals {
            let table = DistanceTable::build(goal, self.metric, budget)?;
            set.entries += table.distances.len() as u64;
            set.bytes += table.bytes();
            tables.push(Arc::new(table));
        }
        for (table, symmetry) in &self.uses {
            let goal = &self.goals[*table];
            set.lookups.push(Lookup {
                table: Arc::clone(&tables[*table]),
                packing: goal.packing(),
                colours: goal.colours.clone(),
                symmetry: symmetry.clone(),
            });
        }
        Ok(set)
    }
}

/// The lookups for one goal and metric. The default has none.
#[derive(Default)]
pub struct LookupSet {
    pub lookups: Vec<Lookup>,
    /// The entries of all the tables.
    pub entries: u64,
    pub bytes: usize,
}

/// One colouring. It takes the cells and axes of the board, and its words are those of the table.
pub struct Lookup {
    table: Arc<DistanceTable>,
    packing: Packing,
    /// The colours of the table's goal.
    colours: Vec<Option<usize>>,
    symmetry: BoardSymmetry,
}

impl Lookup {
    pub fn word_of(&self, position: &Position) -> TileWord {
        let image = &self.symmetry.image;
        let mut word = 0;
        for (cell, home) in position.tiles() {
            let colour = self.colours[image[home]].expect("a tile's home has a colour");
            word |= self.packing.with_colour(image[cell], colour);
        }
        word
    }

    /// The word after the run that takes the blank between two cells.
    #[inline(always)]
    pub fn after_run(&self, word: TileWord, from: usize, to: usize) -> TileWord {
        let image = &self.symmetry.image;
        self.table.graph.run(image[from], image[to]).apply(word)
    }

    /// Where to read the runs that a state needs at least, unless it meets the goal. In the
    /// multi-tile metric, the first of them is along `axis`.
    #[inline(always)]
    pub fn entry(&self, word: TileWord, blank: usize, axis: usize) -> &u8 {
        let blank = self.symmetry.image[blank];
        let axis = axis ^ usize::from(self.symmetry.swaps_axes);
        &self.table.distances[self.table.graph.node(word, blank, axis)]
    }
}
