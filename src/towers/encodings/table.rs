//! Visibility by table: a variable for each arrangement of the line that meets the count.

use super::definition::{Definition, Form};
use super::view::LineView;
use crate::base::outcome::Stoppable;
use crate::sat::cardinality::Unary;
use crate::sat::cnf::Cnf;
use itertools::Itertools;

pub(super) const DEFINITION: Definition = Definition {
    summary: "a variable for each permutation that meets the count (up to 7x7)",
    form: Form::Cnf { score, largest: 7 },
};

fn score(cnf: &mut Cnf<'_>, view: &LineView<'_>) -> Stoppable<Unary> {
    let mut by_score = vec![Vec::new(); view.cap() + 1];
    // By position and height: the arrangements that have that height there.
    let mut supports = vec![vec![Vec::new(); view.tallest() + 1]; view.len()];
    let parks_and_towers = (1..=view.len()).map(|piece| piece.saturating_sub(view.parks()));
    for line in parks_and_towers.permutations(view.len()).unique() {
        let score = score_of(view, &line);
        if !view.scores.contains(&score) {
            continue;
        }
        let chosen = cnf.and((0..line.len()).map(|at| view.has(at, line[at])));
        by_score[score].push(chosen);
        for (at, &height) in line.iter().enumerate() {
            supports[at][height].push(chosen);
        }
    }
    cnf.add(by_score.iter().flatten().copied());
    if cnf.redundant {
        for (at, by_height) in supports.iter().enumerate() {
            for height in view.heights() {
                let arrangements = by_height[height].iter().copied();
                cnf.add(arrangements.chain([!view.has(at, height)]));
            }
        }
    }
    Ok(view.score_from(cnf, &by_score))
}

fn score_of(view: &LineView<'_>, line: &[usize]) -> usize {
    let mut tallest = 0;
    let mut score = 0;
    for &height in line {
        if height > tallest {
            tallest = height;
            score += view.weight(height);
        }
    }
    score
}
