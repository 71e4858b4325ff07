//! The words that say what a board is, on its first line or on a line above it.

use crate::input::{Classified, Key, Kind, Token};
use crate::npuzzle::board::Goal;
use itertools::Itertools;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// `Initial state:`, or any other name with tiles after it.
    Start,
    /// `Board:` above the tiles, which may be a mere title.
    Board,
    /// `Goal state:`, `target = [...]` or `goal snail`.
    Goal,
    /// `Final:` or `Enter the goal:` above the tiles. Unless the other board is a start, it is a
    /// mere title.
    End,
}

#[derive(Clone, Copy)]
pub struct Label<'a> {
    pub role: Role,
    /// What follows on the same line, if anything does.
    pub value: Option<Token<'a>>,
}

impl<'a> Label<'a> {
    pub fn of(line: &'a Classified) -> Option<Self> {
        let (role, value) = if line.key == Some(Key::Goal) && !line.value().text.is_empty() {
            (Role::Goal, Some(line.value()))
        } else if has_labelled_tiles(line) {
            (Role::Start, Some(line.value()))
        } else if line.kind != Kind::Title {
            return None;
        } else if let Some(name) = goal_name(line.content()) {
            (Role::Goal, Some(name))
        } else {
            (title_role(line.content().text)?, None)
        };
        Some(Self { role, value })
    }

    pub fn may_be_goal(self) -> bool {
        matches!(self.role, Role::Goal | Role::End)
    }
}

/// Whether tiles follow a label on this line.
pub fn has_labelled_tiles(line: &Classified) -> bool {
    if !line.has_label() || line.value().text.is_empty() {
        return false;
    }
    match line.key {
        Some(Key::Tiles | Key::Grid | Key::Goal) => true,
        Some(Key::Solution | Key::Size) => false,
        _ => line.kind != Kind::Title || line.opens_list(),
    }
}

/// The name in `goal snail`.
fn goal_name(title: Token<'_>) -> Option<Token<'_>> {
    let (label, name) = title.text.rsplit_once(char::is_whitespace)?;
    if Key::from_spelling(label) == Some(Key::Goal) && Goal::from_name(name).is_some() {
        Some(title.part(name))
    } else {
        None
    }
}

fn title_role(title: &str) -> Option<Role> {
    // In a batch, the labels may be numbered.
    let words = title.trim_end_matches(|c: char| !c.is_alphabetic());
    if title[words.len()..]
        .trim_end_matches([':', ' '])
        .contains([':', '='])
    {
        return None;
    }
    let lower = words.to_lowercase();
    let Some(key) = Key::from_spelling(words) else {
        return match &*lower {
            "from" => Some(Role::Start),
            "to" => Some(Role::End),
            _ => sentence_role(title),
        };
    };
    match key {
        Key::Tiles => Some(Role::Start),
        Key::Grid => Some(Role::Board),
        Key::Goal if lower.contains("goal") || lower.contains("target") => Some(Role::Goal),
        Key::Goal => Some(Role::End),
        _ => None,
    }
}

/// The role in a longer title that ends in a colon, such as `Enter the start state (3x3):`.
fn sentence_role(title: &str) -> Option<Role> {
    let words = title.strip_suffix(':')?.split(|c: char| !c.is_alphabetic());
    let keys = words.filter_map(Key::from_spelling);
    let mut roles = keys.filter(|key| matches!(key, Key::Tiles | Key::Goal));
    match roles.all_equal_value().ok()? {
        Key::Tiles => Some(Role::Start),
        _ => Some(Role::End),
    }
}
