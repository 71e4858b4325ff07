//! The lines that give away a program's source or another tool's file.

use super::classify::{Classified, Kind};
use super::keys::Key;
use super::window::Ahead;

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
const KEYWORDS: &str = "import include package using def fn func function struct public return \
    constraint var param module type: :-";

/// Keywords with which a title may start as well. They count only with the punctuation of code.
const EVERYDAY_KEYWORDS: &str = "from use class for while if solve set";

/// Whether no file that we read goes on as these lines do.
pub(super) fn settles_it(mut lines: Ahead<'_>) -> bool {
    let Some(first) = lines.next() else {
        return false;
    };
    // Under `grid:`, a dash is an unknown cell.
    let may_open_yaml_list =
        first.key.is_some_and(|key| key != Key::Grid) && first.value().text.is_empty();
    is_header(first) || (may_open_yaml_list && lines.next().is_some_and(is_yaml_item))
}

/// Whether the line is `- 3` or `- [1, 2, 3]`, which no row of a puzzle is under a key.
fn is_yaml_item(line: &Classified) -> bool {
    let Some(item) = line.content().text.strip_prefix("- ") else {
        return false;
    };
    item.starts_with('[') || item.parse::<u32>().is_ok()
}

/// Whether the line is a fact such as `top(1,2).`, of which logic programs have one for each clue.
fn is_fact(text: &str) -> bool {
    const MOST_ARGUMENTS: usize = 3;
    let Some((name, arguments)) = text
        .strip_suffix(").")
        .and_then(|call| call.split_once('('))
    else {
        return false;
    };
    name.starts_with(char::is_lowercase)
        && !name.contains(' ')
        && arguments.split(',').count() <= MOST_ARGUMENTS
        && arguments
            .split(',')
            .all(|argument| argument.trim().parse::<u32>().is_ok())
}

/// Whether no file that we read has this line.
pub(super) fn is_header(line: &Classified) -> bool {
    let text = line.content().text;
    let is_essence = text.starts_with("letting ") && text.split(' ').nth(2) == Some("be");
    let is_yaml_block = line.value().text == "|"
        && line
            .label()
            .is_some_and(|label| Key::from_spelling(label.text).is_some());
    is_essence
        || is_yaml_block
        || is_fact(text)
        || HEADERS.iter().any(|header| text.starts_with(header))
}

/// Whether the line is more likely code, markup or binary data than a title or a damaged puzzle.
pub(super) fn is_code(line: &Classified) -> bool {
    let text = line.content().text;
    let is_binary = text.contains(|c: char| c.is_control() && !c.is_whitespace());
    let opens_yaml = line.number() == 1 && text == "---";
    if line.is_assignment() || is_binary || opens_yaml {
        return true;
    }
    if matches!(line.kind, Kind::Signature(_)) || !text.contains(char::is_alphabetic) {
        return false;
    }
    let first_word = text.split_whitespace().next().unwrap_or_default();
    let starts_with_any = |keywords: &str| keywords.split(' ').any(|it| it == first_word);
    let has_punctuation = text.contains(['=', '(', '[', ';']) || text.contains(" import ");
    let is_statement = starts_with_any(KEYWORDS)
        || (starts_with_any(EVERYDAY_KEYWORDS) && has_punctuation)
        || first_word.contains('(')
        || (text.ends_with(';') && text.contains(['=', '(']))
        || text.ends_with('{');
    let is_tag = text.starts_with('<') && text.contains('>');
    is_statement || is_tag || is_yaml(line)
}

/// Whether the line is a nested key, an item with a key, or a key above a block of text.
pub(super) fn is_yaml(line: &Classified) -> bool {
    let content = line.content();
    if let Some(item) = content.text.strip_prefix("- ") {
        return item.contains(": ");
    }
    let is_nested = content.start() > 0 && content.text.starts_with(char::is_lowercase);
    line.has_label() && (is_nested || matches!(line.value().text, "|" | ">"))
}
