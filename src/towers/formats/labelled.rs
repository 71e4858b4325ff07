//! Lines that begin with a label: `rules:` above a puzzle in any text format, and `top:` and the other sides.

use super::ReadOptions;
use super::draft::{Draft, Stated, items};
use crate::input::records::{Text, with_heading};
use crate::input::{Line, Token};
use crate::towers::Side;
use crate::{Result, limits};

const RULES: [&str; 4] = ["rules", "rule", "variants", "variant"];

/// What `read` finds, with the variants of the `rules:` line above it, if there is one.
pub fn with_rules(
    text: &mut dyn Text,
    read: impl Fn(&mut dyn Text) -> Option<Result<Draft>>,
) -> Option<Result<Draft>> {
    Some(
        with_heading(&RULES, text, read)?.and_then(|(heading, mut draft)| {
            let Some((_, variants)) = heading.as_ref().and_then(Line::labelled) else {
                return Ok(draft);
            };
            let (own, stated) = (draft.stated, parse_rules(variants)?);
            if own
                .parks
                .zip(stated.parks)
                .is_some_and(|(own, stated)| own != stated)
            {
                return Err(variants.error("the puzzle states other parks"));
            }
            draft.stated = Stated {
                parks: own.parks.or(stated.parks),
                diagonals: own.diagonals.or(stated.diagonals),
                ..stated
            };
            Ok(draft)
        }),
    )
}

fn parse_rules(variants: Token<'_>) -> Result<Stated> {
    let (mut stated, mut words) = (Stated::default(), variants.items());
    while let Some(word) = words.next() {
        let mut value = || {
            words
                .next()
                .ok_or_else(|| word.error(format!("{} needs a value", word.text)))
        };
        match &*word.text.to_ascii_lowercase() {
            "plain" | "none" => {}
            "diagonals" => stated.diagonals = Some(true),
            "sums" => stated.sums = Some(true),
            "parks" => stated.parks = Some(value()?.number()?),
            "boxes" => {
                let shape = value()?;
                let (width, height) = shape
                    .text
                    .split_once(['x', 'X'])
                    .ok_or_else(|| shape.unexpected("a shape such as 3x2"))?;
                stated.boxes = Some(Some((
                    shape.part(width).number()?,
                    shape.part(height).number()?,
                )));
            }
            _ => return Err(word.unexpected("parks K, diagonals, sums or boxes WxH")),
        }
    }
    Ok(stated)
}

fn side_in(line: &Line) -> Option<(Side, Token<'_>)> {
    let (key, counts) = line.labelled()?;
    Some((
        Side::ALL
            .into_iter()
            .find(|side| key.is_any_of(&[side.name()]))?,
        counts,
    ))
}

/// A line for each known side, in any order, such as `top: 2 1 2`; then perhaps the rows, which may stand under `grid:`.
pub fn read_sides(text: &mut dyn Text, _: &ReadOptions) -> Option<Result<Draft>> {
    let mut lines: Vec<Line> = Vec::new();
    // A side that comes again opens the next puzzle.
    let carries_on = |lines: &[Line], line: &Line| {
        let side = |line: &Line| side_in(line).map(|(side, _)| side);
        side(line).is_some() && lines.iter().all(|earlier| side(earlier) != side(line))
    };
    while let Some(line) = text.next_if(&|line| carries_on(&lines, line)) {
        lines.push(line);
    }
    let size = items(side_in(lines.first()?)?.1).len();
    let heading = text.next_if(&|line| {
        line.labelled()
            .is_some_and(|(key, rest)| key.is_any_of(&["grid"]) && rest.text.is_empty())
    });
    let is_row = |line: &Line| {
        !line.is_prose() && !line.text.contains('/') && items(line.content()).len() == size
    };
    let rows: Vec<Line> = std::iter::from_fn(|| text.next_if(&is_row))
        .take(size.min(limits::TOWERS_SIZE))
        .collect();
    Some(Draft::new(size).and_then(|mut draft| {
        if let Some(start) = heading
            .as_ref()
            .or(rows.first())
            .filter(|_| rows.len() < size)
        {
            return Err(start.error(format!(
                "expected {size} rows of {size} cells under the sides, found {}",
                rows.len()
            )));
        }
        draft.rows(&rows)?;
        lines
            .iter()
            .filter_map(side_in)
            .try_for_each(|(side, counts)| draft.side(side, counts, &items(counts)))?;
        Ok(draft)
    }))
}
