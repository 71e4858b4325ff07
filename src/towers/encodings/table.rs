//! Visibility by table: a variable for each arrangement of the line that meets the count.

use super::{Cnf, Definition, Form, Unary, View};
use itertools::Itertools;

pub(super) const DEFINITION: Definition = Definition {
    summary: "a variable for each permutation that meets the count (up to 7x7)",
    form: Form::Cnf { score, largest: 7 },
};

fn score(cnf: &mut Cnf<'_>, view: &View<'_>) -> Unary {
    let mut by_score = vec![Vec::new(); view.cap() + 1];
    let mut supports = vec![vec![Vec::new(); view.tallest() + 1]; view.len()];
    let pieces = (1..=view.len()).map(|piece| piece.saturating_sub(view.parks()));
    for line in pieces.permutations(view.len()).unique() {
        let seen = |(tallest, score): (usize, usize), &height: &usize| {
            if height > tallest {
                (height, score + view.weight(height))
            } else {
                (tallest, score)
            }
        };
        let (_, score) = line.iter().fold((0, 0), seen);
        if view.count.is_none_or(|count| count == score) {
            let chosen = cnf.and(
                line.iter()
                    .enumerate()
                    .map(|(at, &height)| view.has(at, height)),
            );
            by_score[score].push(chosen);
            line.iter()
                .zip(&mut supports)
                .for_each(|(&height, support)| support[height].push(chosen));
        }
    }
    cnf.add(by_score.iter().flatten().copied());
    if cnf.redundant {
        for (at, height) in (0..view.len()).cartesian_product(view.heights()) {
            cnf.add(
                supports[at][height]
                    .iter()
                    .copied()
                    .chain([!view.has(at, height)]),
            );
        }
    }
    view.score_from(cnf, &by_score)
}
