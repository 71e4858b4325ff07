//! What a line is. This is decided once, from the line alone, and every reader goes by it.

use super::cells::CellParser;
use super::line::{Line, Token};
use super::spellings::{self, BLANK, CORNERS, DELIMITERS, Key, NOTHING, OPENING_BRACKETS};
use crate::base::error::Error;
use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    /// Nothing but space.
    Blank,
    /// Nothing but a comment.
    Comment,
    /// A spreadsheet's row whose cells are all empty.
    EmptyRow,
    /// A line of a drawn frame, or the rule of a Markdown table.
    Frame,
    /// A `key: value` line that holds for the puzzle under it, such as `goal: snail`.
    Heading(Key),
    /// A line that only one format can start with. The number is the puzzle's own for that format.
    Signature(usize),
    /// Entries, such as numbers, with nothing to say what they are.
    Row,
    /// Words that may be passed over.
    Title,
    /// Words among so many numbers that they are more likely a damaged puzzle than a title.
    Damaged,
}

/// A line with this many numbers is no title.
const DAMAGED_NUMBERS: usize = 8;

/// A line, its kind and its parts. The ranges are of bytes of the line's text.
#[derive(Clone, Debug)]
pub(crate) struct Classified {
    pub line: Line,
    pub kind: Kind,
    /// The key that the line's label spells, if it has a label and that is a known one.
    pub key: Option<Key>,
    /// What makes the line a row of a spreadsheet.
    pub delimiter: Option<char>,
    content: Range<usize>,
    /// What follows the label, if there is one.
    value: Option<Range<usize>>,
    cells: Vec<Range<usize>>,
}

impl Classified {
    /// Headings and signatures depend on the puzzle, so the caller marks those afterwards.
    pub(super) fn new(line: Line, parser: &mut CellParser) -> Self {
        let code = line.token(line.code());
        let content = code.part(code.text.trim());
        let label = spellings::split_label(content.text);
        let delimiter = DELIMITERS.into_iter().find(|&c| code.text.contains(c));
        let cells = match delimiter {
            Some(delimiter) => parser.cells(code, delimiter),
            None => vec![content],
        };
        Self {
            kind: kind_of(content, &cells),
            key: label.and_then(|(label, _)| Key::from_spelling(label)),
            delimiter,
            content: content.range(),
            value: label.map(|(_, value)| content.part(value).range()),
            cells: cells.into_iter().map(Token::range).collect(),
            line,
        }
    }

    pub fn number(&self) -> usize {
        self.line.number
    }

    /// Whether the line has nothing but space and a comment.
    pub fn is_blank(&self) -> bool {
        matches!(self.kind, Kind::Blank | Kind::Comment)
    }

    /// Whether the line is blank or a spreadsheet's empty row.
    pub fn is_empty(&self) -> bool {
        self.is_blank() || self.kind == Kind::EmptyRow
    }

    pub fn is_row(&self) -> bool {
        self.kind == Kind::Row
    }

    pub fn has_label(&self) -> bool {
        self.value.is_some()
    }

    /// Whether the line opens a list in brackets, perhaps after a label. Words in brackets do not,
    /// and neither does a title with a remark in brackets after its colon.
    pub fn opens_list(&self) -> bool {
        let may_hold_data = match self.kind {
            Kind::Row => true,
            Kind::Damaged => self.has_label(),
            Kind::Title => self.has_label() && self.content().text.contains('='),
            _ => false,
        };
        may_hold_data && self.value().text.starts_with(OPENING_BRACKETS)
    }

    /// The line without its comment and the space around it.
    pub fn content(&self) -> Token<'_> {
        self.token(&self.content)
    }

    /// The content without its label.
    pub fn value(&self) -> Token<'_> {
        self.token(self.value.as_ref().unwrap_or(&self.content))
    }

    /// The items of the content, whatever parts them.
    pub fn items(&self) -> Vec<Token<'_>> {
        self.content().item_list()
    }

    /// The line's spreadsheet cells, empty ones included. Without a delimiter there is one.
    pub fn cells(&self) -> Vec<Token<'_>> {
        self.cells.iter().map(|cell| self.token(cell)).collect()
    }

    pub fn error(&self, message: impl Into<String>) -> Error {
        self.content().error(message)
    }

    /// About how many bytes of memory the line takes.
    pub(super) fn memory(&self) -> usize {
        size_of::<Self>() + self.line.text.len() + size_of_val(&self.cells[..])
    }

    fn token(&self, range: &Range<usize>) -> Token<'_> {
        self.line.token(&self.line.text[range.clone()])
    }
}

fn kind_of(content: Token<'_>, cells: &[Token<'_>]) -> Kind {
    let is_padding = |c: char| c.is_whitespace() || c == '"' || DELIMITERS.contains(&c);
    if content.line.text.trim().is_empty() {
        Kind::Blank
    } else if content.text.is_empty() {
        Kind::Comment
    } else if content.text.chars().all(is_padding) {
        Kind::EmptyRow
    } else if is_frame(content.text) {
        Kind::Frame
    } else if !reads_as_words(content) || is_sheet_row(cells) {
        Kind::Row
    } else if count_numbers(content.text) < DAMAGED_NUMBERS {
        Kind::Title
    } else {
        Kind::Damaged
    }
}

/// Single dashes may be unknown entries, so a frame needs a corner or two dashes together.
fn is_frame(text: &str) -> bool {
    let is_stroke = |c: char| "+-=|: \t".contains(c) || ('─'..='╿').contains(&c);
    text.chars().all(is_stroke) && (text.starts_with(CORNERS) || text.contains("--"))
}

/// Whether there is a letter in the first two items, and a word somewhere.
fn reads_as_words(content: Token<'_>) -> bool {
    let has_letter = |item: Token<'_>| item.text.contains(char::is_alphabetic);
    let mut letter_runs = content.text.split(|c: char| !c.is_alphabetic());
    content.items().take(2).any(has_letter) && letter_runs.any(is_word)
}

fn is_word(letters: &str) -> bool {
    let is_entry = spellings::is_any_of(letters, NOTHING) || spellings::is_any_of(letters, BLANK);
    letters.chars().count() > 1 && !is_entry
}

/// Three cells with a small number among them are a row, even if one cell holds a word.
fn is_sheet_row(cells: &[Token<'_>]) -> bool {
    let is_small_number =
        |cell: &Token<'_>| (1..4).contains(&cell.text.len()) && cell.number().is_ok();
    cells.len() >= 3 && cells.iter().any(is_small_number)
}

fn count_numbers(text: &str) -> usize {
    text.split(|c: char| !c.is_ascii_digit())
        .filter(|digits| !digits.is_empty())
        .count()
}
