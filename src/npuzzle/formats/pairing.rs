//! A puzzle in text: a board, and the labelled goal that stands above or below it.
//!
//! A goal that opens a puzzle holds for the next board. One that follows a board without a goal
//! holds for that board, unless it stands closer to the next. A board that has no label and shows
//! its own end is given out at once, so no goal is looked for below it.

use super::goal::no_goal;
use super::labels::{Label, Role};
use super::options::ReadOptions;
use super::{layouts, partial, row, ruml, sized};
use crate::base::error::{Error, Result};
use crate::input::{Ahead, Classified, Doubts, Entry, Key, Reading};
use crate::npuzzle::board::{Board, Goal};

/// A board that has been read as the start.
struct Start<'a> {
    entry: Result<Entry<Board>>,
    role: Option<Role>,
    /// The board's own first line.
    line: &'a Classified,
    rest: Ahead<'a>,
}

/// A goal that has been read.
struct Stated<'a> {
    goal: Result<Goal>,
    warnings: Vec<String>,
    label: Label<'a>,
    /// The line of the label.
    line: &'a Classified,
    rest: Ahead<'a>,
}

pub fn read(lines: Ahead<'_>, options: &ReadOptions) -> Option<Reading<Entry<Board>>> {
    let first = lines.peek()?;
    if !row::is_frame(first) {
        return read_puzzle(lines, options);
    }
    // The top of a frame, or a rule between two puzzles.
    let lines = past_gap(lines);
    read_puzzle(lines.clone(), options)
        .or_else(|| Some(lines.reading(Err(first.error("no rows of tiles follow this line")))))
}

fn read_puzzle(lines: Ahead<'_>, options: &ReadOptions) -> Option<Reading<Entry<Board>>> {
    if let Some(reading) = ruml::read(lines.clone(), options) {
        return Some(reading);
    }
    if let Some(stated) = read_goal(lines.clone(), options) {
        return read_under(stated, options);
    }
    let start = read_start(lines, options)?;
    Some(match goal_below(&start, options) {
        Some(stated) => stated.rest.clone().reading(join(start, stated, options)),
        None => start.rest.clone().reading(alone(start, options)),
    })
}

/// The puzzle under a goal. `None` leaves the goal's label a title.
fn read_under(stated: Stated<'_>, options: &ReadOptions) -> Option<Reading<Entry<Board>>> {
    let mut doubts = Doubts::default();
    let start = next_start(stated.rest.clone(), &mut doubts, options);
    let is_paired = start
        .as_ref()
        .is_some_and(|it| it.role == Some(Role::Start));
    if stated.label.role == Role::End && !is_paired {
        return None;
    }
    let Some(start) = start else {
        // Without a value after a colon, the label may be the title of a board of its own.
        if stated.label.value.is_none() || !stated.line.has_label() {
            return None;
        }
        let error = stated.goal.err().unwrap_or(without_board(stated.line));
        return Some(stated.rest.reading(Err(error)));
    };
    let reading = start.rest.clone().reading(join(start, stated, options));
    Some(reading.and_then(|mut entry| {
        for (line, sentence) in doubts.warnings(&entry.puzzle) {
            entry.warn(line, sentence);
        }
        Ok(entry)
    }))
}

fn without_board(goal: &Classified) -> Error {
    goal.error("no puzzle in text follows this goal").with_hint(
        "put it above its board, or label that board \"start:\"; in JSON it is a key of the object",
    )
}

/// The goal under a board, if one belongs to it.
fn goal_below<'a>(start: &Start<'a>, options: &ReadOptions) -> Option<Stated<'a>> {
    if start.role.is_none() && layouts::shows_its_end(start.line, options) {
        return None;
    }
    let mut stated = read_goal(past_gap(start.rest.clone()), options)?;
    let is_paired = start.role == Some(Role::Start);
    if stated.label.role == Role::End && !is_paired {
        return None;
    }
    let is_block = stated.label.value.is_none();
    if is_paired && is_block {
        return Some(stated);
    }
    let Some(next) = next_start(stated.rest.clone(), &mut Doubts::default(), options) else {
        return Some(stated);
    };
    let touches_above = !start.rest.peek()?.is_empty();
    let touches_below = !stated.rest.peek()?.is_empty();
    let is_next_labelled = next.role == Some(Role::Start);
    let belongs_above = if touches_above != touches_below {
        touches_above
    } else if is_block {
        !is_next_labelled
    } else {
        is_paired && is_next_labelled
    };
    if !belongs_above {
        return None;
    }
    if !is_next_labelled && read_goal(past_gap(next.rest), options).is_none() {
        stated.warnings.push(format!(
            "line {}: this goal is taken for the board above it; \
             if it is the next board's, put it right above that",
            stated.line.number()
        ));
    }
    Some(stated)
}

fn past_gap(mut lines: Ahead<'_>) -> Ahead<'_> {
    while lines.peek().is_some_and(row::is_gap) {
        lines.next();
    }
    lines
}

fn past_reading<'a, T>(mut lines: Ahead<'a>, reading: &Reading<T>) -> Ahead<'a> {
    lines.find(|line| line.number() >= reading.last_line);
    lines
}

/// The label of the first line if it has one, and the lines from the labelled value on.
fn split_label(mut lines: Ahead<'_>) -> Option<(Option<Label<'_>>, Ahead<'_>)> {
    let label = Label::of(lines.peek()?);
    if label.is_some_and(|label| label.value.is_none()) {
        lines.next();
        lines = past_gap(lines);
    }
    Some((label, lines))
}

fn read_start<'a>(lines: Ahead<'a>, options: &ReadOptions) -> Option<Start<'a>> {
    let (label, lines) = split_label(lines)?;
    let line = lines.peek()?;
    if label.is_some_and(Label::may_be_goal) || line.key == Some(Key::Goal) {
        return None;
    }
    let reading = layouts::read(lines.clone(), options)?;
    Some(Start {
        rest: past_reading(lines, &reading),
        entry: reading.result,
        role: label.map(|label| label.role),
        line,
    })
}

/// The next board, if only titles come before it. They are noted in `doubts`.
fn next_start<'a>(
    mut lines: Ahead<'a>,
    doubts: &mut Doubts,
    options: &ReadOptions,
) -> Option<Start<'a>> {
    loop {
        lines = past_gap(lines);
        if let Some(start) = read_start(lines.clone(), options) {
            return Some(start);
        }
        let line = lines.next()?;
        let is_goal = Label::of(line).is_some_and(|label| label.role == Role::Goal);
        if is_goal || !line.may_be_title() {
            return None;
        }
        doubts.note::<Board>(line.content());
    }
}

fn read_goal<'a>(lines: Ahead<'a>, options: &ReadOptions) -> Option<Stated<'a>> {
    let line = lines.peek()?;
    if !Label::of(line)?.may_be_goal() {
        return None;
    }
    let (label, lines) = split_label(lines)?;
    let label = label?;
    let mut rest = lines.clone();
    let first = rest.next()?;
    if label.value.is_none() && Label::of(first).is_some() {
        return None;
    }
    let any_format = ReadOptions {
        size: options.size,
        ..ReadOptions::default()
    };
    let text = label.value.unwrap_or(first.content());
    let board = layouts::read(lines.clone(), &any_format);
    // A flat list takes the shape of its board, unless it is only the goal's first row.
    let has_more_rows = board
        .as_ref()
        .is_some_and(|board| board.result.is_ok() && board.last_line > first.number());
    // Looking for more rows may wait for a pipe, so a board that shows its end is left alone.
    let is_whole_board = board.as_ref().is_some_and(|board| board.result.is_ok());
    let has_ended = is_whole_board && layouts::shows_its_end(first, &any_format);
    let mut warnings = Vec::new();
    let goal = if !has_ended && let Some((goal, after)) = partial::read(text, rest.clone()) {
        rest = after;
        Ok(goal)
    } else if !has_more_rows && let Some(goal) = Goal::without_shape(text.text) {
        Ok(goal)
    } else if let Some(reading) = board {
        rest = past_reading(lines, &reading);
        reading.result.map(|entry| {
            warnings = entry.warnings;
            Goal::Board(entry.puzzle)
        })
    } else {
        Err(no_goal(label.value?.text))
    };
    Some(Stated {
        goal: goal.map_err(|error| error.at(text.place())),
        warnings,
        label,
        line,
        rest,
    })
}

fn join(start: Start<'_>, stated: Stated<'_>, options: &ReadOptions) -> Result<Entry<Board>> {
    let mut entry = start
        .entry
        .map_err(|error| error.at(start.line.content().place()))?;
    entry.puzzle = options
        .with_agreed_goal(entry.puzzle, Some(&stated.goal?))
        .map_err(|error| error.at(stated.line.content().place()))?;
    entry.warnings.extend(stated.warnings);
    Ok(entry)
}

/// The puzzle for a board whose goal the input does not state.
fn alone(start: Start<'_>, options: &ReadOptions) -> Result<Entry<Board>> {
    let line = start.line;
    let mut entry = start
        .entry
        .map_err(|error| error.at(line.content().place()))?;
    entry.puzzle = options.with_agreed_goal(entry.puzzle, None)?;
    if options.goal.is_none() && sized::is_hog2_state(line, options) {
        entry.warn(
            line.number(),
            "the goal is taken to be blank-last, but HOG2's has the blank first; \
             ask for that with option `goal=blank-first`",
        );
    }
    if let Some(label) = line.label()
        && (Key::near(label.text) == Some(Key::Goal) || label.is_any_of(&["to"]))
    {
        entry.warn(
            line.number(),
            "this board is read as a puzzle of its own; if it is a goal, label it \"goal:\"",
        );
    }
    Ok(entry)
}
