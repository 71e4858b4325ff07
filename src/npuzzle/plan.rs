//! A planner's plan for the PDDL domain, as moves.
//!
//! A plan is a list of actions `slide TILE FROM TO`, in either letter case. Planners differ only in
//! what they put around each:
//!
//! ```text
//! (slide t8 r3c3 r3c2)                    Fast Downward, LAMA and pyperplan
//! slide t8 r3c3 r3c2 (1)                  with its cost, from Fast Downward's log
//! step    0: SLIDE T8 R3C3 R3C2           FF
//! 0.000: (slide t8 r3c3 r3c2) [1.000]     with its time and duration
//! ```
//!
//! A `;` starts a comment. FF has no plan file, so the rest of its log is passed over. Any other
//! line that is not an action is an error.

use super::board::Board;
use super::moves::Move;
use super::pddl::cell_name;
use super::violation::Violation;
use crate::Result;
use crate::input::{Line, Token};
use itertools::Itertools;

const ACTION: &str = "slide";
const EXPECTED_ACTION: &str = "an action such as `(slide t8 r3c3 r3c2)`";

/// The comment that ends a plan of Fast Downward. An empty plan has nothing else.
const COST_COMMENT: &str = "; cost =";
/// The lines of FF's log that come before a plan, and that stand for an empty one.
const FF_BEFORE_PLAN: [&str; 2] = ["ff: found legal plan", "ff: goal can be simplified to TRUE"];
const FF_AFTER_PLAN: [&str; 2] = ["time spent:", "plan cost:"];

/// An action as it is written.
struct Action<'a> {
    tile: Token<'a>,
    from: Token<'a>,
    to: Token<'a>,
}

/// Whether the lines are meant as a plan. No list of moves in a notation is.
pub(super) fn is_plan(lines: &[Line]) -> bool {
    lines.iter().any(|line| {
        line.content().items().any(is_action_name)
            || starts_with_any(line, &[COST_COMMENT])
            || starts_with_any(line, &FF_BEFORE_PLAN)
    })
}

/// The moves of a plan. A tile that is not next to the blank is the inner error. The outer one is
/// text that is no action, or an action whose cells are not those of its tile and the blank.
pub(super) fn read(board: &Board, lines: &[Line]) -> Result<Result<Vec<Move>, Violation>> {
    let shape = board.shape;
    let mut tiles = board.tiles();
    let mut blank = board.blank();
    let mut moves = Vec::new();
    for action in actions(without_ff_log(lines))? {
        let number = moves.len() + 1;
        let tile = tile_number(action.tile)?;
        let mut legal = shape.moves(blank);
        let Some((step, source)) = legal.find(|&(_, source)| tiles[source] == tile) else {
            return Ok(Err(Violation::IllegalTile { number, tile }));
        };
        let from = cell_name(shape, source);
        let to = cell_name(shape, blank);
        for (written, actual) in [(action.from, &from), (action.to, &to)] {
            if !written.text.eq_ignore_ascii_case(actual) {
                return Err(written.error(format!(
                    "move {number} does not fit the board: \
                     tile {tile} is at {from} and the blank at {to}"
                )));
            }
        }
        tiles.swap(blank, source);
        blank = source;
        moves.push(step);
    }
    Ok(Ok(moves))
}

/// The lines of the plan, if these are FF's log, and otherwise all of them. No action is cut off.
fn without_ff_log(lines: &[Line]) -> Vec<&Line> {
    let is_log = lines
        .iter()
        .any(|line| starts_with_any(line, &FF_BEFORE_PLAN));
    let mut is_in_plan = !is_log;
    let mut plan = Vec::new();
    for line in lines {
        if is_log && starts_with_any(line, &FF_BEFORE_PLAN) {
            is_in_plan = true;
        } else if is_log && starts_with_any(line, &FF_AFTER_PLAN) {
            is_in_plan = false;
        } else if is_in_plan || line.content().items().any(is_action_name) {
            plan.push(line);
        }
    }
    plan
}

fn actions(lines: Vec<&Line>) -> Result<Vec<Action<'_>>> {
    let mut actions = Vec::new();
    let mut last_time = 0.0;
    for line in lines {
        let mut code = line.content();
        if let Some((before_comment, _)) = code.split_once(&[';']) {
            code = before_comment;
        }
        if code.text.is_empty() {
            continue;
        }
        if let Some((time, rest)) = split_time(code) {
            // The times say in which order the actions happen, so the lines must follow them.
            if time < last_time {
                return Err(code.error("the plan's steps are out of order"));
            }
            last_time = time;
            code = rest;
        }
        actions.extend(actions_in(without_duration(code))?);
    }
    Ok(actions)
}

/// Splits off a step's number or time: `3:`, `step 3:`, `3.000:`, `3.`, `3)` or `3`.
fn split_time(code: Token<'_>) -> Option<(f64, Token<'_>)> {
    let mut text = code.text;
    if let Some((word, rest)) = text.split_at_checked("step".len())
        && word.eq_ignore_ascii_case("step")
    {
        text = rest.trim_start();
    }
    let rest = text.trim_start_matches(|c: char| c.is_ascii_digit() || c == '.');
    let time = text[..text.len() - rest.len()].parse().ok()?;
    Some((time, code.part(rest.trim_start_matches([':', ')', ' ']))))
}

/// Cuts off a closing `[1.000]`, or what a comment has left of `[D:1.00; C:1.00]`.
fn without_duration(code: Token<'_>) -> Token<'_> {
    match code.split_once(&['[']) {
        Some((action, duration)) if duration.items().count() == 1 => action,
        _ => code,
    }
}

/// One action or more, each perhaps followed by its cost.
fn actions_in(code: Token<'_>) -> Result<Vec<Action<'_>>> {
    let mut words = code.items().peekable();
    let mut actions = Vec::new();
    while let Some(name) = words.next() {
        if !is_action_name(name) {
            return Err(name.unexpected(EXPECTED_ACTION));
        }
        let Some((tile, from, to)) = words.next_tuple() else {
            return Err(name.error("the action needs a tile and two cells"));
        };
        actions.push(Action { tile, from, to });
        words.next_if(|&word| is_cost(word));
    }
    if actions.is_empty() {
        return Err(code.unexpected(EXPECTED_ACTION));
    }
    Ok(actions)
}

/// Whether the word is a number in round brackets.
fn is_cost(word: Token<'_>) -> bool {
    word.as_number().is_some() && word.line.text[..word.start()].ends_with('(')
}

fn tile_number(name: Token<'_>) -> Result<usize> {
    match name.text.strip_prefix(['t', 'T']).map(str::parse) {
        Some(Ok(number)) => Ok(number),
        _ => Err(name.unexpected("a tile such as `t8`")),
    }
}

fn is_action_name(word: Token<'_>) -> bool {
    word.text.eq_ignore_ascii_case(ACTION)
}

fn starts_with_any(line: &Line, beginnings: &[&str]) -> bool {
    let text = line.text.trim_start();
    beginnings
        .iter()
        .any(|beginning| text.starts_with(beginning))
}
