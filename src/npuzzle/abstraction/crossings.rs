//! A lower bound that needs no table: how often the blank must cross each *cut* between two
//! neighbouring rows or columns.
//!
//! Each time that the blank crosses a cut, one tile crosses it the other way, and the blank's
//! crossings alternate in direction. So the tiles that are on the wrong side of a cut say how many
//! crossings it still needs. The bound is zero exactly at the goal.
//!
//! A single move crosses one cut, so their needs add up. For a whole goal that is the Manhattan
//! distance, and for a partial goal it also counts the blank's ways back. A run of several tiles
//! crosses no cut twice, so each axis needs as many runs as its neediest cut.

use super::target::SearchTarget;
use crate::npuzzle::metric::Metric;
use crate::npuzzle::moves::Move;
use crate::npuzzle::position::Position;

/// Cut `k` of an axis has the coordinates up to `k` on side 0, and the others on side 1.
#[derive(Clone, Copy, Default)]
struct Cut {
    /// By side, the required tiles there whose home is on the other.
    strays: [usize; 2],
    /// The side on which the blank must end, unless it is free.
    blank_home_side: Option<usize>,
    /// The crossings that are still needed.
    need: usize,
}

impl Cut {
    #[inline(always)]
    fn update_need(&mut self, blank_side: usize) {
        self.need = turns_for(self.strays[1 - blank_side], self.strays[blank_side]);
        if let Some(home_side) = self.blank_home_side {
            let final_side = (blank_side + self.need) % 2;
            self.need += final_side ^ home_side;
        }
    }
}

/// The turns in which two kinds of step, taken alternately, come to at least these numbers.
#[inline(always)]
fn turns_for(of_first_kind: usize, of_second_kind: usize) -> usize {
    (2 * of_first_kind)
        .saturating_sub(1)
        .max(2 * of_second_kind)
}

fn side(coordinate: usize, cut: usize) -> usize {
    usize::from(coordinate > cut)
}

#[derive(Clone)]
pub struct Crossings {
    metric: Metric,
    /// By axis.
    cuts: [Vec<Cut>; 2],
    /// The sum of all cuts' needs.
    total_need: usize,
    /// The blank's row and column.
    blank: [usize; 2],
    /// By home, its row and column, unless its tile is free.
    places: Vec<Option<[u8; 2]>>,
}

impl Crossings {
    pub fn new(start: &Position, target: &SearchTarget) -> Self {
        let shape = start.shape;
        let mut crossings = Self {
            metric: target.metric,
            cuts: [0, 1].map(|axis| vec![Cut::default(); shape.extent(axis) - 1]),
            total_need: 0,
            blank: shape.place(start.blank),
            places: vec![None; shape.cells()],
        };
        for &home in &target.required {
            crossings.places[home] = Some(shape.place(home).map(|coordinate| coordinate as u8));
        }
        for (axis, cuts) in crossings.cuts.iter_mut().enumerate() {
            let coordinate = |cell: usize| shape.place(cell)[axis];
            for (cell, home) in start.required_tiles() {
                let from = coordinate(cell);
                let to = coordinate(home);
                for cut in &mut cuts[from.min(to)..from.max(to)] {
                    cut.strays[usize::from(from > to)] += 1;
                }
            }
            for (index, cut) in cuts.iter_mut().enumerate() {
                cut.blank_home_side = target.blank_home.map(|home| side(coordinate(home), index));
                cut.update_need(side(coordinate(start.blank), index));
                crossings.total_need += cut.need;
            }
        }
        crossings
    }

    /// Follows a single move of the tile with this home.
    #[inline(always)]
    pub fn slide(&mut self, step: Move, home: usize) {
        let axis = step.axis();
        // The side that the tile leaves, and that the blank goes to.
        let left_side = usize::from(matches!(step, Move::Up | Move::Left));
        let index = self.blank[axis] + left_side - 1;
        self.blank[axis] = index + left_side;

        let cut = &mut self.cuts[axis][index];
        if let Some(place) = self.places[home] {
            let was_stray = usize::from(side(place[axis].into(), index) != left_side);
            cut.strays[left_side] -= was_stray;
            cut.strays[1 - left_side] += 1 - was_stray;
        }
        self.total_need -= cut.need;
        cut.update_need(left_side);
        self.total_need += cut.need;
    }

    /// The runs that are needed at least. In the multi-tile metric, the first is along `axis`.
    #[inline(always)]
    pub fn bound(&self, axis: usize) -> usize {
        match self.metric {
            Metric::Single => self.total_need,
            Metric::Multi => turns_for(self.greatest_need(axis), self.greatest_need(1 - axis)),
        }
    }

    fn greatest_need(&self, axis: usize) -> usize {
        let needs = self.cuts[axis].iter().map(|cut| cut.need);
        needs.max().unwrap_or(0)
    }
}
