//! The lines that give away a program's source or another tool's file.

use super::classify::{Classified, Kind};

/// The starts of lines that settle it: Essence, DIMACS, PDDL, SMT-LIB, XML, PDF and RTF.
const HEADERS: &[&str] = &[
    "language ESSENCE",
    "p cnf ",
    "p wcnf ",
    "(define ",
    "(define(",
    "(set-logic ",
    "(declare-",
    "<?xml",
    "%PDF-",
];

/// The words with which a statement starts, in the languages that puzzles are solved in.
const KEYWORDS: &str = "import from include package using use def fn func function class struct \
    public return for while if constraint solve var param set module type: :-";

/// Whether no file that we read has this line.
pub(super) fn is_header(line: &Classified) -> bool {
    let text = line.content().text;
    let is_essence = text.starts_with("letting ") && text.split(' ').nth(2) == Some("be");
    is_essence || HEADERS.iter().any(|header| text.starts_with(header))
}

/// Whether the line is more likely code, markup or binary data than a title or a damaged puzzle.
pub(super) fn is_code(line: &Classified) -> bool {
    let text = line.content().text;
    if line.is_assignment() || text.contains(|c: char| c.is_control() && !c.is_whitespace()) {
        return true;
    }
    if matches!(line.kind, Kind::Signature(_)) || !text.contains(char::is_alphabetic) {
        return false;
    }
    let first_word = text.split_whitespace().next().unwrap_or_default();
    let is_statement = KEYWORDS.split(' ').any(|keyword| keyword == first_word)
        || first_word.contains('(')
        || (text.ends_with(';') && text.contains(['=', '(']))
        || text.ends_with('{');
    let is_tag = text.starts_with('<') && text.contains('>');
    is_statement || is_tag || is_yaml(line)
}

/// Whether the line is a nested key, an item with a key, or a key above a block of text.
fn is_yaml(line: &Classified) -> bool {
    let content = line.content();
    if let Some(item) = content.text.strip_prefix("- ") {
        return item.contains(": ");
    }
    let is_nested = content.start() > 0 && content.text.starts_with(char::is_lowercase);
    line.has_label() && (is_nested || matches!(line.value().text, "|" | ">"))
}
