//! The answers to a benchmark's questions, in the words that records use for them.

use super::question::Question;
use crate::{Error, Result};
use std::fmt;
use std::str::FromStr;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Finding {
    Impossible,
    Solvable,
    Unique,
    Ambiguous,
    /// Two solutions show the same counts.
    SharedCounts,
    Solutions(u128),
    /// The length of a board's shortest solution.
    Moves(usize),
    /// The contestant has ruled out a plan of this length, though the board needs no more moves.
    MoreMovesThan(usize),
    Sat,
    Unsat,
}

const WORDS: [(Finding, &str); 7] = [
    (Finding::Impossible, "impossible"),
    (Finding::Solvable, "solvable"),
    (Finding::Unique, "unique"),
    (Finding::Ambiguous, "ambiguous"),
    (Finding::SharedCounts, "shared counts"),
    (Finding::Sat, "sat"),
    (Finding::Unsat, "unsat"),
];

impl Finding {
    pub fn is_satisfiable(self) -> bool {
        !matches!(self, Self::Impossible | Self::Unsat | Self::Solutions(0))
    }

    /// Whether the checked grids, moves or model that come with this finding prove another answer
    /// to the same question wrong.
    pub fn refutes(self, other: Self) -> bool {
        match (self, other) {
            (Self::Moves(found), Self::Moves(claimed)) => found < claimed,
            (Self::Moves(found), Self::MoreMovesThan(depth)) => found <= depth,
            (Self::Solutions(1..) | Self::Unique | Self::Moves(_), _) => !other.is_satisfiable(),
            (Self::Solvable | Self::Sat | Self::Ambiguous | Self::SharedCounts, _) => self != other,
            _ => false,
        }
    }

    /// The answer to a question that follows from this finding about a Towers puzzle, if one does.
    pub fn answer_to(self, question: Question) -> Option<Self> {
        let (fewest, most) = match self {
            Self::Impossible | Self::Unsat => (0, 0),
            Self::Solvable | Self::Sat => (1, u128::MAX),
            Self::Unique => (1, 1),
            Self::Ambiguous | Self::SharedCounts => (2, u128::MAX),
            Self::Solutions(count) => (count, count),
            Self::Moves(_) | Self::MoreMovesThan(_) => return None,
        };
        match question {
            Question::Count if fewest == most => Some(Self::Solutions(most)),
            _ if most == 0 => Some(Self::Impossible),
            Question::Solve => Some(Self::Solvable),
            Question::Unique if most == 1 => Some(Self::Unique),
            Question::Unique if fewest > 1 => Some(Self::Ambiguous),
            Question::Ambiguous if most == 1 => Some(Self::Impossible),
            Question::Ambiguous if self == Self::SharedCounts => Some(self),
            _ => None,
        }
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Solutions(count) => write!(f, "{count} solutions"),
            Self::Moves(length) => write!(f, "{length} moves"),
            Self::MoreMovesThan(depth) => write!(f, "over {depth} moves"),
            _ => {
                let named = WORDS.iter().find(|(finding, _)| finding == self);
                f.write_str(named.expect("every other finding has a word").1)
            }
        }
    }
}

impl FromStr for Finding {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let named = WORDS
            .iter()
            .find(|(_, word)| word.eq_ignore_ascii_case(text));
        let finding = match text.split(' ').collect::<Vec<_>>()[..] {
            [count, "solution" | "solutions"] => count.parse().ok().map(Self::Solutions),
            [length, "move" | "moves"] => length.parse().ok().map(Self::Moves),
            ["over", depth, "moves"] => depth.parse().ok().map(Self::MoreMovesThan),
            _ => named.map(|&(finding, _)| finding),
        };
        finding.ok_or_else(|| {
            Error::input(format!("\"{text}\" is no answer")).with_hint(
                "write sat, unsat, unique, ambiguous, or a number as in \
                 \"12 solutions\" and \"31 moves\"",
            )
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_finding_settles_only_the_questions_that_follow_from_it() {
        // The answers to solve, unique, count and ambiguous.
        for (known, answers) in [
            ("unsat", "impossible,impossible,0 solutions,impossible"),
            ("sat", "solvable,,,"),
            ("unique", "solvable,unique,1 solutions,impossible"),
            ("ambiguous", "solvable,ambiguous,,"),
            ("shared counts", "solvable,ambiguous,,shared counts"),
            ("12 solutions", "solvable,ambiguous,12 solutions,"),
        ] {
            let known: Finding = known.parse().unwrap();
            for (&question, answer) in Question::ALL.iter().zip(answers.split(',')) {
                assert_eq!(known.answer_to(question), answer.parse().ok(), "{known}");
            }
        }
    }
}
