//! A goal, a variant or a constraint at the top of a batch. It holds for the first puzzle alone,
//! though it may have been meant for all.

use super::classify::{Classified, Kind};
use super::entry::Entry;
use super::keys::Key;
use super::vocabulary::Vocabulary;

#[derive(Clone, Copy, Default)]
pub(super) enum Opening {
    /// No puzzle has come yet.
    #[default]
    Awaited,
    /// The first puzzle has its goal, variant or constraint on this line, above its clues.
    Heading(usize),
    /// There is nothing more to warn of.
    Settled,
}

impl Opening {
    /// Takes each puzzle with its first line, unless that is JSON. The second gets a warning if it
    /// lacks what the first one's heading states.
    pub fn check<P: Vocabulary>(&mut self, start: Option<&Classified>, entry: &mut Entry<P>) {
        let has_heading = start.is_some_and(is_heading);
        // A player's lines may stand above the heading.
        let may_have_heading = has_heading || start.is_some_and(Classified::is_attached);
        match std::mem::replace(self, Self::Settled) {
            Self::Awaited if may_have_heading && !entry.puzzle.is_plain() => {
                *self = Self::Heading(entry.line);
            }
            Self::Heading(line) if !has_heading && entry.puzzle.is_plain() => {
                let sentence = format!(
                    "what line {line} states holds for the first puzzle alone; \
                     if it is meant for all, repeat it or give it as an option"
                );
                entry.warn(entry.line, sentence);
            }
            _ => {}
        }
    }
}

fn is_heading(line: &Classified) -> bool {
    matches!(line.kind, Kind::Heading(_) | Kind::Constraint)
        || line.key == Some(Key::Goal)
        || Key::near(line.content().text) == Some(Key::Goal)
}
