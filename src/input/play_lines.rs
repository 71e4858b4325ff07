//! Which lines hold a player's entries or pencil marks.
//!
//! They start with a label, `entries:` or `marks:`. That line may hold them all, as cells by name
//! or as rows between slashes. Otherwise it opens a block, which takes the rows under it up to an
//! empty line or a line of another kind. These rows are the only lines whose kind depends on what
//! stands above them.

use super::classify::{Classified, Kind};
use super::keys::Key;
use super::line::Token;
use super::spellings::{self, has_word};

/// Sees every line of a file, in order.
#[derive(Default)]
pub(super) struct PlayLines {
    /// The key of the block that the next row would belong to.
    open_block: Option<Key>,
}

impl PlayLines {
    /// Gives the line `Kind::Play` if it has such a label, or goes on with an open block.
    pub fn mark(&mut self, line: &mut Classified) {
        if let Some((key, value)) = labelled(line.content()) {
            self.open_block = if is_complete(value) { None } else { Some(key) };
            line.mark_play(key, Some(value.range()));
        } else if let Some(key) = self.open_block
            && fits_block(line)
        {
            line.mark_play(key, None);
        } else if line.kind != Kind::Comment {
            self.open_block = None;
        }
    }
}

/// The key and the value of a line that starts a player's entries or marks.
fn labelled(content: Token<'_>) -> Option<(Key, Token<'_>)> {
    let text = content.text.trim_start_matches([',', ';', '"']);
    if !text.starts_with(char::is_alphabetic) {
        return None;
    }
    let (label, value) = content.part(text).split_once(&[':', '='])?;
    if let Some(key) = singular_key(label.text)
        && starts_with_cell(value)
    {
        return Some((key, value));
    }
    let key = Key::from_spelling(label.text).filter(|key| key.is_play())?;
    let is_empty = value.items().next().is_none();
    let has_rows = !is_figure(value) && !has_word(value.text);
    if is_empty || has_rows || starts_with_cell(value) {
        Some((key, value))
    } else {
        None
    }
}

/// These are too common as titles and as JSON keys to count before anything but a cell's name.
fn singular_key(label: &str) -> Option<Key> {
    match label.trim().to_ascii_lowercase().as_str() {
        "entry" => Some(Key::Entries),
        "mark" => Some(Key::Marks),
        _ => None,
    }
}

/// Whether the value is a number or a fraction, as in the title `Marks: 7/10`.
fn is_figure(value: Token<'_>) -> bool {
    let mut parts = value.text.splitn(2, '/');
    parts.all(|part| part.trim().parse::<u16>().is_ok())
}

fn starts_with_cell(value: Token<'_>) -> bool {
    let mut words = value.text.split(|c: char| !c.is_alphanumeric());
    let first = words.find(|word| !word.is_empty());
    first.is_some_and(|word| spellings::cell_name(word).is_some())
}

/// Whether the label's own line shows that nothing more is to come.
fn is_complete(value: Token<'_>) -> bool {
    starts_with_cell(value) || value.text.contains('/') || value.text.contains("]]")
}

fn fits_block(line: &Classified) -> bool {
    match line.kind {
        Kind::Row => !line.has_label(),
        Kind::Frame => true,
        // A list's closing bracket may have a line of its own.
        Kind::Damaged => line.content().items().next().is_none(),
        _ => false,
    }
}
