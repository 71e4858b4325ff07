//! The blocks of janko.at: keywords between `begin` and `end`, some with lines under them.

use super::draft::Draft;
use super::row::Row;
use super::setup::Setup;
use crate::base::error::Result;
use crate::base::words::counted;
use crate::input::{Ahead, Classified, Entry, Token};
use crate::towers::puzzle::Puzzle;
use crate::towers::rules::Side;

/// Keywords with no clues under them. Any other may be a variant that would be lost, so it is
/// refused.
const ONE_LINE_KEYWORDS: [&str; 14] = [
    "size",
    "depth",
    "diagonals",
    "puzzle",
    "author",
    "solver",
    "source",
    "title",
    "info",
    "rights",
    "date",
    "mail",
    "unit",
    "check",
];

/// The line's first word in lower case.
fn keyword(line: &Classified) -> String {
    match line.content().items().next() {
        Some(word) => word.text.to_ascii_lowercase(),
        None => String::new(),
    }
}

pub fn opens(line: &Classified) -> bool {
    line.content().is_any_of(&["begin"])
}

pub fn read<'a>(
    begin: &'a Classified,
    rest: &mut Ahead<'a>,
    setup: &Setup<'_>,
) -> Result<Entry<Puzzle>> {
    let mut lines = Vec::new();
    while let Some(line) = rest.next_if(|line| keyword(line) != "begin") {
        if keyword(line) == "end" {
            return parse(begin, &lines, *setup);
        }
        lines.push(line);
    }
    Err(begin.error("this block has no `end`"))
}

/// The word after a keyword, or the keyword itself if it stands alone.
fn value<'a>(lines: &[&'a Classified], wanted: &str) -> Option<Token<'a>> {
    let content = lines.iter().find(|line| keyword(line) == wanted)?.content();
    Some(content.items().nth(1).unwrap_or(content))
}

fn parse(begin: &Classified, lines: &[&Classified], mut setup: Setup<'_>) -> Result<Entry<Puzzle>> {
    let Some(size) = value(lines, "size") else {
        return Err(begin.error("this block has no `size`"));
    };
    let size = size.number()?;
    if let Some(tallest) = value(lines, "depth") {
        setup.read_tallest(size, tallest)?;
    }
    if value(lines, "diagonals").is_some() {
        setup.diagonals = Some(true);
    }
    let mut draft = Draft::new(size, &setup)?;
    let mut rest = lines;
    while let Some((line, later)) = rest.split_first() {
        let used = read_section(&mut draft, line, later)?;
        rest = &later[used..];
    }
    Ok(draft.finish())
}

/// Takes what stands under a keyword, and gives the number of those lines.
fn read_section(draft: &mut Draft, line: &Classified, later: &[&Classified]) -> Result<usize> {
    let under = |length: usize| {
        let lines = counted(length, "line");
        let missing = || line.error(format!("expected {lines} under this one"));
        later.get(..length).ok_or_else(missing)
    };
    let sides = match &*keyword(line) {
        "clabels" => [Side::Top, Side::Bottom],
        "rlabels" => [Side::Left, Side::Right],
        "problem" => {
            draft.rows(&Row::each(under(draft.size)?))?;
            return Ok(draft.size);
        }
        "solution" => return Ok(draft.size.min(later.len())),
        "moves" => return Ok(later.len()),
        word if ONE_LINE_KEYWORDS.contains(&word) => return Ok(0),
        _ => {
            let error = line
                .content()
                .unexpected("a keyword such as clabels, rlabels or problem");
            return Err(error.with_hint("name other variants in a `rules:` line above the block"));
        }
    };
    for (side, counts) in sides.into_iter().zip(under(2)?) {
        draft.side(side, &Row::of(counts.content()))?;
    }
    Ok(2)
}
