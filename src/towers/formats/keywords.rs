//! The blocks of janko.at, and of the puzzlekit data set made from it.

use super::ReadOptions;
use super::draft::{Draft, items};
use crate::input::records::Text;
use crate::input::{Line, Token};
use crate::towers::Side;
use crate::{Result, limits};

fn keyword(line: &Line) -> String {
    line.content()
        .items()
        .next()
        .map(|word| word.text.to_ascii_lowercase())
        .unwrap_or_default()
}

/// Keywords that say nothing of the rules. Any other may be a variant that would be lost, so it is refused.
const REMARKS: [&str; 12] = [
    "puzzle", "author", "solver", "source", "title", "info", "rights", "date", "mail", "unit",
    "check", "depth",
];

pub fn read_janko(text: &mut dyn Text, _: &ReadOptions) -> Option<Result<Draft>> {
    let begin = text.next_if(&|line| line.content().is_any_of(&["begin"]))?;
    let mut lines = Vec::new();
    while let Some(line) = text.next_if(&|line| keyword(line) != "begin") {
        if keyword(&line) == "end" {
            return Some(parse_janko(&begin, &lines));
        }
        // What follows the problem is its solution and a player's moves.
        if lines.len() < 8 * limits::TOWERS_SIZE {
            lines.push(line);
        }
    }
    Some(Err(begin.error("this block has no `end`")))
}

fn parse_janko(begin: &Line, lines: &[Line]) -> Result<Draft> {
    let value = |wanted: &str| {
        lines
            .iter()
            .find(|line| keyword(line) == wanted)
            .map(|line| line.content().items().nth(1).unwrap_or(line.content()))
    };
    let mut draft = Draft::new(
        value("size")
            .ok_or_else(|| begin.error("this block has no `size`"))?
            .number()?,
    )?;
    draft.stated.parks = value("depth")
        .map(|depth| parks(draft.size, depth))
        .transpose()?;
    let mut rest = lines;
    while let Some((line, later)) = rest.split_first() {
        let block = |length: usize| {
            later
                .get(..length)
                .ok_or_else(|| line.error(format!("expected {length} lines under this one")))
        };
        let mut sides = |sides: [Side; 2]| {
            sides
                .into_iter()
                .zip(block(2)?)
                .try_for_each(|(side, line)| {
                    draft.side(side, line.content(), &items(line.content()))
                })
        };
        let length = match &*keyword(line) {
            "clabels" => sides([Side::Top, Side::Bottom]).map(|()| 2)?,
            "rlabels" => sides([Side::Left, Side::Right]).map(|()| 2)?,
            "problem" => draft.rows(block(draft.size)?).map(|()| draft.size)?,
            "solution" => draft.size.min(later.len()),
            "moves" => later.len(),
            "diagonals" => {
                draft.stated.diagonals = Some(true);
                0
            }
            word if word == "size" || REMARKS.contains(&word) => 0,
            _ => {
                return Err(line
                    .content()
                    .unexpected("a keyword such as clabels, rlabels or problem")
                    .with_hint("give other variants as flags"));
            }
        };
        rest = &later[length..];
    }
    Ok(draft)
}

fn parks(size: usize, tallest: Token<'_>) -> Result<usize> {
    size.checked_sub(tallest.number()?)
        .ok_or_else(|| tallest.error(format!("the tallest height cannot pass the size, {size}")))
}

/// `N N TALLEST`, the four sides a line each, then the rows.
pub fn read_puzzlekit(text: &mut dyn Text, _: &ReadOptions) -> Option<Result<Draft>> {
    let header = text.peek(0)?.clone();
    let numbers = items(header.content());
    let size = numbers.first()?.number().ok().filter(|&size| {
        (2..=3).contains(&numbers.len()) && numbers[1].number().ok() == Some(size)
    })?;
    let lines = text.preview(size.min(limits::TOWERS_SIZE) + 5, &|line| !line.is_prose());
    // A 3x3 picture may open with the same three numbers, but its rows are longer than its size.
    let lines = lines
        .get(1..5)
        .filter(|sides| {
            items(sides[0].content()).len() == size
                && header.delimiter().is_none_or(|tab| tab == '\t')
        })
        .map(|_| &lines[1..])?;
    text.skip_through(lines.last()?);
    let parse = || {
        let mut draft = Draft::new(size)?;
        draft.stated.parks = numbers
            .get(2)
            .map(|&tallest| parks(size, tallest))
            .transpose()?;
        Side::ALL
            .into_iter()
            .zip(lines)
            .try_for_each(|(side, line)| {
                draft.side(side, line.content(), &items(line.content()))
            })?;
        if ![4, 4 + size].contains(&lines.len()) {
            return Err(header.error(format!(
                "expected {size} rows under the four sides, found {}",
                lines.len() - 4
            )));
        }
        draft.rows(&lines[4..]).map(|()| draft)
    };
    Some(parse())
}
