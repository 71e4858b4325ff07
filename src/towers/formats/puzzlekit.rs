//! The puzzlekit data set: `N N TALLEST`, the four sides a line each, and perhaps the rows.

use super::candidate::Candidate;
use super::draft::Draft;
use super::row::Row;
use super::setup::Setup;
use crate::base::error::Result;
use crate::base::limits;
use crate::input::{Ahead, Classified, Entry, Token};
use crate::towers::puzzle::Puzzle;
use crate::towers::rules::Side;
use itertools::Itertools;

pub fn candidates(lines: &Ahead<'_>, setup: &Setup<'_>) -> Vec<Candidate> {
    let Some((size, tallest)) = lines.rows().next().and_then(header) else {
        return Vec::new();
    };
    let block = lines
        .rows()
        .take(size.min(limits::TOWERS_SIZE) + 5)
        .collect_vec();
    if block.len() < 5 || block[1].items().len() != size {
        return Vec::new();
    }
    let puzzle = parse(size, tallest, &block, *setup);
    vec![Candidate::new(size, &block, puzzle).exact()]
}

fn header(line: &Classified) -> Option<(usize, Option<Token<'_>>)> {
    let (width, height, tallest) = match line.items()[..] {
        [width, height] => (width, height, None),
        [width, height, tallest] => (width, height, Some(tallest)),
        _ => return None,
    };
    let size = width.as_number()?;
    if height.as_number()? != size || matches!(line.delimiter, Some(',' | ';')) {
        return None;
    }
    Some((size, tallest))
}

fn parse(
    size: usize,
    tallest: Option<Token<'_>>,
    block: &[&Classified],
    mut setup: Setup<'_>,
) -> Result<Entry<Puzzle>> {
    if let Some(tallest) = tallest {
        setup.read_tallest(size, tallest)?;
    }
    let mut draft = Draft::new(size, &setup)?;
    let (sides, rows) = block[1..].split_at(4);
    for (side, line) in Side::ALL.into_iter().zip(sides) {
        draft.side(side, &Row::of(line.content()))?;
    }
    if !rows.is_empty() && rows.len() != size {
        return Err(block[0].error(format!(
            "expected {size} rows under the four sides, found {}",
            rows.len()
        )));
    }
    draft.rows(&Row::each(rows))?;
    Ok(draft.finish())
}
