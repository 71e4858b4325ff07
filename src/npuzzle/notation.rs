//! Move lists as people write them.

use super::{Board, Move, check};
use crate::base::named::named_enum;
use crate::input::{Line, Token};
use crate::{Error, Result, limits};
use itertools::Itertools;

named_enum! {
    /// The ways to write moves. Letter case says nothing about which is meant.
    #[derive(Default)]
    Notation, "notation" {
        /// The way that each tile slides, as letters or words. A number after one repeats it: `L2U`.
        #[default]
        Direction = "direction",
        /// The same, but for the way that the blank goes.
        Blank = "blank",
        /// The number of each tile that moves.
        Tiles = "tiles",
    }
}

impl Notation {
    /// Spells moves that are legal on the board.
    pub fn write(self, board: &Board, moves: &[Move]) -> String {
        match self {
            Self::Direction => moves.iter().map(|step| step.letter()).collect(),
            Self::Blank => moves.iter().map(|step| step.opposite().letter()).collect(),
            Self::Tiles => slides(board, moves).map(|(tile, _)| tile).join(" "),
        }
    }

    /// Reads moves, and says what [`check`] finds wrong with them. It is an error if they cannot be read.
    pub fn check(self, board: &Board, text: &str) -> Result<Vec<String>> {
        let lines = text
            .trim_start_matches('\u{feff}')
            .lines()
            .zip(1..)
            .map(|(text, number)| Line {
                number,
                text: text.to_owned(),
            })
            .collect_vec();
        let words = lines.iter().flat_map(|line| line.content().items());
        let mut moves = Vec::new();
        if self != Self::Tiles {
            words
                .into_iter()
                .try_for_each(|word| read_directions(word, &mut moves))?;
            moves
                .iter_mut()
                .filter(|_| self == Self::Blank)
                .for_each(|step| *step = step.opposite());
            return Ok(check(board, &moves));
        }
        let (mut tiles, mut blank) = (board.tiles.clone(), board.blank());
        for tile in words.map(Token::number).collect::<Result<Vec<_>>>()? {
            let Some((step, source)) = board
                .shape
                .moves(blank)
                .find(|&(_, source)| usize::from(tiles[source]) == tile)
            else {
                return Ok(vec![format!(
                    "move {} is impossible: tile {tile} is not next to the blank",
                    moves.len() + 1
                )]);
            };
            tiles.swap(std::mem::replace(&mut blank, source), source);
            moves.push(step);
        }
        Ok(check(board, &moves))
    }
}

/// For each legal move, the tile that makes it and the cell that it goes to.
pub(super) fn slides(board: &Board, moves: &[Move]) -> impl Iterator<Item = (u16, usize)> {
    let (mut tiles, mut blank) = (board.tiles.clone(), board.blank());
    moves.iter().map_while(move |&step| {
        let source = board.shape.source(blank, step)?;
        let target = std::mem::replace(&mut blank, source);
        tiles.swap(target, source);
        Some((tiles[target], target))
    })
}

fn read_directions(word: Token<'_>, moves: &mut Vec<Move>) -> Result<()> {
    let mut rest = word.text;
    while !rest.is_empty() {
        let spelt = |spelling: &str| {
            rest.get(..spelling.len())
                .is_some_and(|head| head.eq_ignore_ascii_case(spelling))
        };
        let found = Move::ALL.into_iter().find(|step| spelt(&step.name()[..1]));
        let step = found.ok_or_else(|| misread(word.part(rest)))?;
        rest = &rest[if spelt(step.name()) {
            step.name().len()
        } else {
            1
        }..];
        let (digits, later) = rest.split_at(
            rest.find(|c: char| !c.is_ascii_digit())
                .unwrap_or(rest.len()),
        );
        let times = if digits.is_empty() {
            1
        } else {
            word.part(digits).number()?
        };
        if moves.len() + times > limits::MOVES {
            return Err(word.error(format!("the moves are past the limit of {}", limits::MOVES)));
        }
        moves.resize(moves.len() + times, step);
        rest = later;
    }
    Ok(())
}

fn misread(token: Token<'_>) -> Error {
    let error = token.unexpected("a move: U, D, L or R, or up, down, left or right");
    if token.text.starts_with(|c: char| c.is_ascii_digit()) {
        error.with_hint("for tile numbers, add --notation tiles")
    } else {
        error
    }
}
