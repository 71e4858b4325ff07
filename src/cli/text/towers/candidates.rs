//! Candidates as pencil marks in a grid, in the roomiest form that fits a terminal.

use super::framed::{Entry, FramedGrid, Spot, symbol};
use super::picture::picture;
use crate::cli::text::layout::{Layout, counted, wrapped};
use itertools::{Itertools, iproduct};
use ziggusat::towers::{Candidates, PARK, Puzzle, Tallies};

/// The width that a picture keeps within if it can.
const PAGE_WIDTH: usize = 100;
/// The width to which a place's values are wrapped if the picture is too wide.
const NARROW_WIDTH: usize = 9;
/// This many digits together can be read at a glance.
const FEW_DIGITS: usize = 5;
/// A tally below this is never rounded.
const LEAST_ROUNDED: u128 = 1_000_000;

pub fn plain(puzzle: &Puzzle, candidates: &Candidates, colour: bool) -> Layout {
    let size = puzzle.size();
    let draw = |is_narrow| {
        framed(puzzle, |spot| {
            let values = values_at(candidates, spot);
            let is_sum = puzzle.rules().sums && matches!(spot, Spot::Count(..));
            if size <= 9 && !is_sum {
                vec![digits(values)]
            } else if is_narrow {
                wrapped(runs(values), ",", NARROW_WIDTH)
            } else {
                vec![runs(values).join(",")]
            }
        })
    };
    let decided = iproduct!(0..size, 0..size)
        .filter(|&(row, column)| candidates.cell(row, column).len() == 1)
        .count();
    let headline = if decided == size * size {
        "unique: every cell is decided".to_owned()
    } else {
        format!("{decided} of {} decided", counted(size * size, "cell"))
    };
    Layout::prose(headline, picture(&fitted(draw), colour))
}

pub fn tallied(puzzle: &Puzzle, tallies: &Tallies, colour: bool) -> Layout {
    let draw = |is_narrow| {
        framed(puzzle, |spot| {
            let solutions = match spot {
                Spot::Cell(row, column) => tallies.cell(row, column),
                Spot::Count(side, index) => tallies.count(side, index),
            };
            tally_lines(values_at(tallies.candidates(), spot), solutions, is_narrow)
        })
    };
    let mut headline = counted(tallies.solutions(), "solution");
    if tallies.solutions() > 1 {
        headline += "; V:K means that K of them have the value V";
    }
    Layout::prose(headline, picture(&fitted(draw), colour))
}

/// The heights that are left in one cell of a grid of this size.
pub fn pencil_marks(heights: &[usize], size: usize) -> Entry {
    match heights {
        // It must not be taken for a tower.
        [only] => vec![format!("{}?", symbol(*only))],
        _ if size <= 9 => vec![digits(heights)],
        _ => wrapped(runs(heights), ",", NARROW_WIDTH),
    }
}

/// The roomy picture, or the narrow one if that is too wide.
fn fitted(draw: impl Fn(bool) -> String) -> String {
    let roomy = draw(false);
    if roomy.lines().all(|line| line.len() <= PAGE_WIDTH) {
        roomy
    } else {
        draw(true)
    }
}

fn framed(puzzle: &Puzzle, entry: impl Fn(Spot) -> Entry) -> String {
    FramedGrid::new(puzzle, 2, entry).text()
}

fn values_at(candidates: &Candidates, spot: Spot) -> &[usize] {
    match spot {
        Spot::Cell(row, column) => candidates.cell(row, column),
        Spot::Count(side, index) => candidates.count(side, index),
    }
}

/// Values of one digit: written together as `1246`, or many of them as `1-7,9` if that is shorter.
fn digits(values: &[usize]) -> String {
    let together = values.iter().map(|&value| symbol(value)).join("");
    let as_runs = runs(values).join(",");
    if values.len() > FEW_DIGITS && as_runs.len() < together.len() {
        as_runs
    } else {
        together
    }
}

/// The values, with three or more in a row drawn together as `4-12`.
fn runs(values: &[usize]) -> Vec<String> {
    let mut words = Vec::new();
    for run in values.chunk_by(|&value, &next| value != PARK && value + 1 == next) {
        match run {
            [first, _, .., last] => words.push(format!("{first}-{last}")),
            short => words.extend(short.iter().map(|&value| symbol(value))),
        }
    }
    words
}

/// A line for each value with its tally. The only value of a place needs none.
fn tally_lines(values: &[usize], tallies: &[u128], may_round: bool) -> Entry {
    if let [only] = values {
        return vec![symbol(*only)];
    }
    let mut lines = Vec::new();
    for (&value, &tally) in values.iter().zip_eq(tallies) {
        if may_round && tally >= LEAST_ROUNDED {
            lines.push(format!("{}:{tally:.1e}", symbol(value)));
        } else {
            lines.push(format!("{}:{tally}", symbol(value)));
        }
    }
    lines
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn many_values_in_a_row_are_drawn_together_but_never_with_a_park() {
        assert_eq!(digits(&[1, 2, 3, 4, 5]), "12345");
        assert_eq!(digits(&[1, 2, 4, 5, 7, 8]), "124578");
        assert_eq!(digits(&[1, 2, 3, 4, 5, 6, 7, 9]), "1-7,9");
        assert_eq!(
            runs(&[PARK, 1, 2, 4, 5, 6, 12]),
            ["x", "1", "2", "4-6", "12"]
        );
    }

    #[test]
    fn only_large_tallies_are_rounded_and_only_where_room_is_short() {
        let tallies = [999_999, 8_782_774_272_000];
        assert_eq!(
            tally_lines(&[1, 2], &tallies, true),
            ["1:999999", "2:8.8e12"]
        );
        assert_eq!(tally_lines(&[1, 2], &tallies, false)[1], "2:8782774272000");
    }
}
