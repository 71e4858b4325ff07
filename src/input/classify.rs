//! What a line is. This is decided once, and every reader goes by it.

use super::cells::CellParser;
use super::keys::Key;
use super::label;
use super::line::{Line, Token};
use super::spellings::{
    CORNERS, DELIMITERS, LONG_STROKES, OPENING_BRACKETS, PUZZLE_NUMBERS, TITLE, WALLS,
    count_numbers, has_word,
};
use crate::base::error::Error;
use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    /// Nothing but space.
    Blank,
    /// Nothing but a comment.
    Comment,
    /// A line `where: EXPR`. Readers pass over it as they do a comment, and the scanner gives it to
    /// its puzzle.
    Constraint,
    /// A line of a player's entries or of pencil marks, as the key says. It is passed over and
    /// given to its puzzle as a constraint is. The first line of a block has a label.
    Play(Key),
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
    /// Words among so many numbers that they are more likely a damaged puzzle than a title, or a
    /// stray bracket.
    Damaged,
}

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
    label: Option<Range<usize>>,
    /// What follows the label, if there is one.
    value: Option<Range<usize>>,
    cells: Vec<Range<usize>>,
}

impl Classified {
    /// Headings, constraints, a player's lines and signatures depend on the puzzle, so the caller
    /// marks those afterwards.
    pub(super) fn new(line: Line, parser: &mut CellParser) -> Self {
        let code = line.token(line.code());
        let content = code.part(code.text.trim());
        let label = label::split(content.text);
        let delimiter = DELIMITERS.into_iter().find(|&c| code.text.contains(c));
        let cells = match delimiter {
            Some(delimiter) => parser.cells(code, delimiter),
            None => vec![content],
        };
        Self {
            kind: kind_of(content, &cells),
            key: label.and_then(|(label, value)| Key::from_line(label, value)),
            delimiter,
            content: content.range(),
            label: label.map(|(label, _)| content.part(label).range()),
            value: label.map(|(_, value)| content.part(value).range()),
            cells: cells.into_iter().map(Token::range).collect(),
            line,
        }
    }

    pub fn number(&self) -> usize {
        self.line.number
    }

    /// Makes the line a constraint if it states one. Its value is then the whole expression, whose
    /// signs and commas part nothing.
    pub(super) fn mark_constraint(&mut self) {
        let content = self.content();
        let Some(expression) = label::constraint(content.text) else {
            return;
        };
        self.value = Some(content.part(expression).range());
        self.kind = Kind::Constraint;
        self.key = None;
        self.label = None;
        self.delimiter = None;
    }

    /// Makes the line one of a player's. `value` is what follows its label, if it has one.
    pub(super) fn mark_play(&mut self, key: Key, value: Option<Range<usize>>) {
        // A frame holds no cells, though its dashes may look like empty ones.
        if self.kind == Kind::Frame {
            self.content.end = self.content.start;
        }
        self.value = value;
        self.kind = Kind::Play(key);
        self.key = None;
        self.label = None;
        self.delimiter = None;
    }

    /// Whether the line stands beside its puzzle, whatever the puzzle's format.
    pub(super) fn is_attached(&self) -> bool {
        matches!(self.kind, Kind::Constraint | Kind::Play(_))
    }

    /// Whether the line has nothing for a reader: only space, a comment or an attached line.
    pub fn is_blank(&self) -> bool {
        matches!(self.kind, Kind::Blank | Kind::Comment) || self.is_attached()
    }

    /// Whether the line is blank or a spreadsheet's empty row.
    pub fn is_empty(&self) -> bool {
        self.is_blank() || self.kind == Kind::EmptyRow
    }

    pub fn is_row(&self) -> bool {
        self.kind == Kind::Row
    }

    /// Whether the line may be passed over. `n = 3` has no word, but is as good as `size: 3`.
    pub fn may_be_title(&self) -> bool {
        self.kind == Kind::Title || (self.is_row() && self.key == Some(Key::Size))
    }

    /// The text of a line `title: TEXT`. Here a comment needs a space after its `#`, since a title
    /// may well be `Week #3`.
    pub(super) fn stated_title(&self) -> Option<&str> {
        let (label, rest) = self.line.text.split_once(':')?;
        let is_padding = |c: char| c.is_whitespace() || c == '"' || DELIMITERS.contains(&c);
        let title = rest.split(" # ").next()?.trim_matches(is_padding);
        if label.trim_matches(is_padding).eq_ignore_ascii_case(TITLE) && !title.is_empty() {
            Some(title)
        } else {
            None
        }
    }

    pub fn has_label(&self) -> bool {
        self.value.is_some()
    }

    /// The words before the `:` or `=`, or the name that a declaration gives.
    pub fn label(&self) -> Option<Token<'_>> {
        Some(self.token(self.label.as_ref()?))
    }

    /// Whether the line opens a list in brackets, perhaps after a label or inside code such as
    /// `np.array(`. Words in brackets do not, and neither does a title with a remark in brackets.
    /// `term::list` reads the list.
    pub fn opens_list(&self) -> bool {
        let value = self.value().text;
        let is_bare_row = self.is_row() && value.starts_with(OPENING_BRACKETS);
        // Only a key or an `=` tells a short list from a remark, as in `Puzzle 3: (5 by 5)`.
        let may_be_remark = self.kind == Kind::Title
            && self.key.is_none()
            && !self.content().text.contains(['=', '[', '{']);
        is_bare_row || (!may_be_remark && label::opens_list(value))
    }

    /// Whether the line gives a list a name, as a program does.
    pub fn is_assignment(&self) -> bool {
        let before_value = &self.line.text[..self.value().start()];
        before_value.contains('=') && self.opens_list()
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
    } else if is_stray_punctuation(content) {
        Kind::Damaged
    } else if !reads_as_words(content) || is_sheet_row(cells) {
        Kind::Row
    } else if count_numbers(content.text) < PUZZLE_NUMBERS {
        Kind::Title
    } else {
        Kind::Damaged
    }
}

/// Single dashes may be unknown entries, so a frame needs a corner or a stroke that goes on.
fn is_frame(text: &str) -> bool {
    let is_stroke = |c: char| "+-=_¯‾|: \t".contains(c) || ('─'..='╿').contains(&c);
    let goes_on = || LONG_STROKES.iter().any(|stroke| text.contains(stroke));
    text.chars().all(is_stroke) && (text.starts_with(CORNERS) || goes_on())
}

/// Whether there is a letter in the first two items, and a word somewhere.
fn reads_as_words(content: Token<'_>) -> bool {
    let has_letter = |item: Token<'_>| item.text.contains(char::is_alphabetic);
    content.items().take(2).any(has_letter) && has_word(content.text)
}

/// Whether the line has only brackets and quotes, and neither opens a list nor draws empty cells.
fn is_stray_punctuation(content: Token<'_>) -> bool {
    content.items().next().is_none()
        && !content.text.starts_with(OPENING_BRACKETS)
        && !content.text.contains(WALLS)
}

/// Three cells with a small number among them are a row, even if one cell holds a word.
fn is_sheet_row(cells: &[Token<'_>]) -> bool {
    let is_small_number =
        |cell: &Token<'_>| (1..4).contains(&cell.text.len()) && cell.as_number().is_some();
    cells.len() >= 3 && cells.iter().any(is_small_number)
}
