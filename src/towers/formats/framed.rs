//! The text picture: counts around a drawn grid.

use super::ReadOptions;
use super::draft::{Draft, items};
use crate::input::records::Text;
use crate::input::{Line, Token};
use crate::towers::{PARK, Puzzle, Rules, Side};
use crate::{Result, limits};
use itertools::Itertools;

const WALLS: [char; 3] = ['|', '│', '┃'];

fn is_frame(line: &Line) -> bool {
    let text = line.content().text;
    let is_stroke =
        |c: char| "+-= \t".contains(c) || ('─'..='╿').contains(&c) && !WALLS.contains(&c);
    text.starts_with(['+', '┌', '└', '├', '╭', '╰', '┏', '┗']) && text.chars().all(is_stroke)
}

fn is_row(line: &Line) -> bool {
    line.content().text.contains(WALLS)
}

pub fn read(text: &mut dyn Text, _: &ReadOptions) -> Option<Result<Draft>> {
    let head = text.preview(2, &|_| true);
    let has_top = head
        .first()
        .is_some_and(|line| !is_frame(line) && !line.is_prose());
    head.get(usize::from(has_top))
        .filter(|line| is_frame(line))?;

    let top = text.next_if(&|_| has_top);
    let mut last = text.next_if(&is_frame)?;
    let mut rows = Vec::new();
    // A frame line with a row after it parts boxes; the first without one closes the grid.
    while rows.len() <= limits::TOWERS_SIZE
        && let Some(line) = text.next_if(&|line| {
            is_row(line) || is_frame(line) && (rows.is_empty() || !is_frame(&last))
        })
    {
        rows.extend(is_row(&line).then(|| line.clone()));
        last = line;
        if rows.is_empty() {
            break;
        }
    }
    let following = text.preview(2, &|_| true);
    let opens_next =
        following.get(1).is_some_and(is_frame) && following[0].number > last.number + 1;
    let bottom = text.next_if(&|line| {
        !opens_next && !line.is_prose() && !is_frame(line) && !line.text.contains(['/', '{', '['])
    });
    Some(parse([top.as_ref(), bottom.as_ref()], &rows, &last))
}

fn parse(ends: [Option<&Line>; 2], rows: &[Line], last: &Line) -> Result<Draft> {
    let mut draft = Draft::new(rows.len())?;
    if !is_frame(last) {
        return Err(last.error("the picture ends here, before its frame is closed"));
    }
    let mut columns = Vec::new();
    for (row, line) in rows.iter().enumerate() {
        let whole = line.content();
        let pieces = whole
            .text
            .split(WALLS)
            .take(super::draft::MOST_ITEMS)
            .map(|piece| whole.part(piece.trim()))
            .collect_vec();
        let [left, inner @ .., right] = &pieces[..] else {
            continue;
        };
        let cells = inner.iter().flat_map(|&piece| items(piece)).collect_vec();
        draft.count(Side::Left, row, *left)?;
        draft.row(row, whole, &cells)?;
        draft.count(Side::Right, row, *right)?;
        columns = cells.into_iter().map(last_column).collect();
    }
    for (side, line) in [Side::Top, Side::Bottom].into_iter().zip(ends) {
        let Some(line) = line else { continue };
        let counts = items(line.content());
        let places: Option<Vec<usize>> = counts
            .iter()
            .map(|&count| {
                columns
                    .iter()
                    .position(|&column| column == last_column(count))
            })
            .collect();
        match places {
            // Where spaces stand for unknown counts, position tells which is which.
            Some(places)
                if counts.len() < draft.size
                    && ends.iter().flatten().all(|line| !line.text.contains('.')) =>
            {
                places
                    .into_iter()
                    .zip(counts)
                    .try_for_each(|(index, count)| draft.count(side, index, count))?;
            }
            _ => draft.side(side, line.content(), &counts)?,
        }
    }
    Ok(draft)
}

fn last_column(token: Token<'_>) -> usize {
    token.line.text[..token.start()].chars().count()
        + token.text.trim_end_matches('*').chars().count()
}

pub fn write(puzzle: &Puzzle, marked: &dyn Fn(usize, usize) -> bool) -> String {
    let (size, rules) = (puzzle.size(), puzzle.rules());
    let (box_width, box_height) = rules.boxes.unwrap_or((size.max(1), size.max(1)));
    let width = puzzle.largest_count().max(size).to_string().len();
    let entry = |number: Option<usize>| {
        format!(
            "{:>width$}",
            number.map_or(".".to_owned(), |number| if number == PARK {
                "x".to_owned()
            } else {
                number.to_string()
            })
        )
    };
    let across = |wall: &str, entry: &dyn Fn(usize) -> String| {
        (0..size)
            .map(entry)
            .chunks(box_width)
            .into_iter()
            .map(|mut part| part.join(""))
            .join(wall)
    };
    let counts = |side: Side| {
        format!(
            "{:width$}   {}",
            "",
            across("  ", &|index| entry(puzzle.count(side, index)) + " ")
        )
        .trim_end()
        .to_owned()
    };
    let frame = format!(
        "{:width$} +-{}+",
        "",
        across("+-", &|_| "-".repeat(width + 1))
    );

    let mut lines = Vec::from_iter((rules != Rules::default()).then(|| format!("rules: {rules}")));
    lines.extend([counts(Side::Top), frame.clone()]);
    for row in 0..size {
        let cells = across("| ", &|column| {
            entry(puzzle.cell(row, column)) + if marked(row, column) { "*" } else { " " }
        });
        lines.push(format!(
            "{} | {cells}| {}",
            entry(puzzle.count(Side::Left, row)),
            entry(puzzle.count(Side::Right, row)).trim_start()
        ));
        lines.extend(((row + 1) % box_height == 0 && row + 1 < size).then(|| frame.clone()));
    }
    lines.extend([frame, counts(Side::Bottom)]);
    lines.into_iter().filter(|line| !line.is_empty()).join("\n")
}
