//! Move lists as people write them.

use super::board::Board;
use super::check::violations;
use super::moves::Move;
use super::plan;
use super::violation::Violation;
use crate::base::named::named_enum;
use crate::input::{self, Line, Token};
use crate::{Error, Result, limits};
use itertools::Itertools;

named_enum! {
    /// The ways to write moves. Letter case says nothing about which is meant.
    #[derive(Default)]
    Notation, "notation" {
        /// The way that each tile slides, as letters or words. A number repeats one: `L2U`.
        #[default]
        Direction = "direction",
        /// The same, but for the way that the blank goes.
        Blank = "blank",
        /// The number of each tile that moves.
        Tiles = "tiles",
        /// The way that each tile slides, with the length of each run of two or more: `D3R2U`.
        Runs = "runs",
    }
}

impl Notation {
    /// Spells moves that are legal on the board.
    pub fn write(self, board: &Board, moves: &[Move]) -> String {
        match self {
            Self::Direction => moves.iter().map(|step| step.letter()).collect(),
            Self::Blank => moves.iter().map(|step| step.opposite().letter()).collect(),
            Self::Tiles => board.slides(moves).map(|slide| slide.tile).join(" "),
            Self::Runs => write_runs(moves),
        }
    }

    /// Reads moves. They need not solve the board, and directions need not be legal on it. A tile
    /// that is not next to the blank is an error, because it names no move.
    ///
    /// Every notation also reads a planner's plan for [`Board::pddl`], such as
    /// `(slide t7 r3c2 r3c1)`.
    ///
    /// ```
    /// use ziggusat::npuzzle::{Board, Move, Notation};
    ///
    /// let board: Board = "1 2 3/4 5 6/0 7 8".parse()?;
    /// assert_eq!(Notation::Direction.read(&board, "L2")?, [Move::Left; 2]);
    /// assert_eq!(Notation::Tiles.read(&board, "7 8")?, [Move::Left; 2]);
    /// # Ok::<(), ziggusat::Error>(())
    /// ```
    pub fn read(self, board: &Board, text: &str) -> Result<Vec<Move>> {
        match self.parse_moves(board, text)? {
            Ok(moves) => Ok(moves),
            Err(violation) => Err(Error::input(violation.to_string())),
        }
    }

    /// Reads moves, and says what is wrong with them as a solution. An empty list means that they
    /// solve the board. It is an error if they cannot be read.
    pub fn violations(self, board: &Board, text: &str) -> Result<Vec<Violation>> {
        match self.parse_moves(board, text)? {
            Ok(moves) => Ok(violations(board, &moves)),
            Err(violation) => Ok(vec![violation]),
        }
    }

    /// The same as [`violations`](Self::violations), with each as a sentence.
    pub fn check(self, board: &Board, text: &str) -> Result<Vec<String>> {
        let found = self.violations(board, text)?;
        Ok(found.iter().map(Violation::to_string).collect())
    }

    /// The outer error is text that cannot be read, and the inner one a tile that cannot slide.
    fn parse_moves(self, board: &Board, text: &str) -> Result<Result<Vec<Move>, Violation>> {
        let lines = input::lines_of(text)?;
        if plan::is_plan(&lines) {
            return plan::read(board, &lines);
        }
        refuse_primes(&lines)?;
        let words = lines.iter().flat_map(|line| line.content().items());
        match self {
            Self::Direction | Self::Runs => Ok(Ok(read_directions(words)?)),
            Self::Blank => {
                let of_blank = read_directions(words)?;
                Ok(Ok(of_blank.into_iter().map(Move::opposite).collect()))
            }
            Self::Tiles => {
                let tiles: Vec<usize> = words.map(Token::number).collect::<Result<_>>()?;
                Ok(moves_of_tiles(board, &tiles))
            }
        }
    }
}

/// Cubers write `R'` for the opposite of `R`, and it must not be read as `R` in quotes. So an
/// apostrophe may follow a move only to close a quotation.
fn refuse_primes(lines: &[Line]) -> Result<()> {
    let mut is_quoted = false;
    for line in lines {
        let content = line.content();
        for (at, mark) in content.text.match_indices('\'') {
            let follows_move = content.text[..at].ends_with(char::is_alphanumeric);
            if follows_move && !is_quoted {
                let error = content.part(mark).error("a move takes no prime");
                return Err(error.with_hint("write the opposite direction, such as L for R'"));
            }
            is_quoted = !is_quoted;
        }
    }
    Ok(())
}

fn write_runs(moves: &[Move]) -> String {
    let mut text = String::new();
    for run in moves.chunk_by(Move::eq) {
        text.push(run[0].letter());
        if run.len() > 1 {
            text.push_str(&run.len().to_string());
        }
    }
    text
}

/// The moves that slide these tiles in turn.
fn moves_of_tiles(board: &Board, sliding: &[usize]) -> Result<Vec<Move>, Violation> {
    let mut tiles = board.tiles();
    let mut blank = board.blank();
    let mut moves = Vec::new();
    for &tile in sliding {
        let mut legal = board.shape.moves(blank);
        let Some((step, source)) = legal.find(|&(_, source)| tiles[source] == tile) else {
            let number = moves.len() + 1;
            return Err(Violation::IllegalTile { number, tile });
        };
        tiles.swap(blank, source);
        blank = source;
        moves.push(step);
    }
    Ok(moves)
}

/// Each word is a series of directions, and each direction may have a number of repeats after it.
fn read_directions<'a>(words: impl Iterator<Item = Token<'a>>) -> Result<Vec<Move>> {
    let mut moves = Vec::new();
    for word in words {
        let mut rest = word.text;
        while !rest.is_empty() {
            let Some((step, after_direction)) = strip_direction(rest) else {
                return Err(not_a_direction(word.part(rest)));
            };
            rest = after_direction.trim_start_matches(|c: char| c.is_ascii_digit());
            let digits = &after_direction[..after_direction.len() - rest.len()];
            let repeats = if digits.is_empty() {
                1
            } else {
                word.part(digits).number()?
            };
            if repeats > limits::MOVES - moves.len() {
                let limit = limits::MOVES;
                return Err(word.error(format!("the moves are past the limit of {limit}")));
            }
            moves.resize(moves.len() + repeats, step);
        }
    }
    Ok(moves)
}

/// The direction that the text begins with, as a word or else as a letter, and what follows it.
fn strip_direction(text: &str) -> Option<(Move, &str)> {
    let (letter, after_letter) = text.split_at_checked(1)?;
    let step = Move::named(letter)?;
    if let Some((word, after_word)) = text.split_at_checked(step.name().len())
        && word.eq_ignore_ascii_case(step.name())
    {
        return Some((step, after_word));
    }
    Some((step, after_letter))
}

fn not_a_direction(token: Token<'_>) -> Error {
    let error = token.unexpected("a move: U, D, L or R, or up, down, left or right");
    if token.text.starts_with(|c: char| c.is_ascii_digit()) {
        error.with_hint("for tile numbers, add option `notation=tiles`")
    } else {
        error
    }
}
