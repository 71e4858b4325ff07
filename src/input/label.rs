//! The code and the words in front of a value: `top: 2 1 2`, `int board[3][3] = {`, `np.array([`.

use super::spellings::{DELIMITERS, OPENING_BRACKETS, PUZZLE_NUMBERS, count_numbers, has_word};

/// A call or a type in front of a list is no longer than this.
const LONGEST_PREFIX: usize = 80;

/// The label and the value of `LABEL: VALUE` or `LABEL = VALUE`. The label is words, or the name in
/// a declaration whose value is a list.
pub(super) fn split(text: &str) -> Option<(&str, &str)> {
    let text = text.trim_start_matches('"');
    let (label, value) = split_declaration(text).or_else(|| split_words(text))?;
    Some((label, value.trim().trim_matches(['"', ',', ';'])))
}

/// The expression of `where: EXPR`, without the quotes and the empty cells of a spreadsheet, which
/// may also have the two parts in two cells.
pub(super) fn constraint(text: &str) -> Option<&str> {
    const LABEL: &str = "where";
    let is_padding = |c: char| c.is_whitespace() || c == '"' || DELIMITERS.contains(&c);
    let (label, rest) = text
        .trim_matches(is_padding)
        .split_at_checked(LABEL.len())?;
    let ends_label = |c: char| c == ':' || c == '=' || DELIMITERS.contains(&c);
    let expression = rest
        .trim_start_matches([' ', '"'])
        .strip_prefix(ends_label)?;
    if label.eq_ignore_ascii_case(LABEL) {
        Some(expression.trim_start_matches(is_padding))
    } else {
        None
    }
}

fn split_words(text: &str) -> Option<(&str, &str)> {
    let (mut label, value) = text.split_once([':', '='])?;
    // In a batch the labels may be numbered, as in `Scramble 2: ...`, but so may mere titles.
    if count_numbers(value) >= PUZZLE_NUMBERS {
        label = label.trim_end_matches(|c: char| c.is_ascii_digit() || " #".contains(c));
    }
    if is_words(label) {
        Some((label.trim(), value))
    } else {
        None
    }
}

fn is_words(label: &str) -> bool {
    let is_joint = |c: char| " _-".contains(c);
    !label.is_empty()
        && !label.starts_with('-')
        && label.chars().all(|c| c.is_alphabetic() || is_joint(c))
}

fn split_declaration(text: &str) -> Option<(&str, &str)> {
    if !text.starts_with(|c: char| c.is_alphabetic() || c == '_' || c == '$') {
        return None;
    }
    let (declared, value) = ["=", "<-", ":"]
        .into_iter()
        .find_map(|sign| text.split_once(sign))?;
    if !opens_list(value.trim()) {
        return None;
    }
    Some((declared_name(declared)?, value))
}

/// The name in `std::vector<int> name`, `int name[3][3]` or `let name: [u8; 9]`, less its number.
fn declared_name(declared: &str) -> Option<&str> {
    let mut rest = declared.split(": ").next()?;
    rest = rest.trim_end_matches(|c: char| c.is_ascii_digit() || " _:".contains(c));
    while rest.ends_with(']') {
        rest = rest[..rest.rfind('[')?].trim_end();
    }
    if is_words(rest) {
        return Some(rest);
    }
    let name = rest.rsplit(|c| !is_name_character(c)).next()?;
    // Anything else with brackets before its `=` is a call with a named argument.
    if name.is_empty() || rest.contains('(') {
        None
    } else {
        Some(name)
    }
}

fn is_name_character(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

/// The text from its bracket on, if a type stands in front of that, as in `vec![`, `new int[][] {`
/// or `[]int{`. A round bracket makes a call, which is no type.
pub(super) fn without_type(text: &str) -> &str {
    let rest = after_prefix(text);
    let prefix = &text[..text.len() - rest.len()];
    if rest.starts_with(['[', '{']) && (prefix == "&" || has_word(prefix)) {
        rest
    } else {
        text
    }
}

/// The text after the name of a type or a function, with the sizes that belong to a type.
fn after_prefix(text: &str) -> &str {
    let mut rest = text.strip_prefix("new ").unwrap_or(text);
    while text.len() - rest.len() < LONGEST_PREFIX {
        if let Some(after) = rest.strip_prefix(|c| is_name_character(c) || ".:!&<>".contains(c)) {
            rest = after;
        } else if let Some(after) = after_size(rest) {
            rest = after;
        } else {
            break;
        }
    }
    match rest.strip_prefix(' ') {
        Some(after) if after.starts_with('{') => after,
        _ => rest,
    }
}

/// The text after a size such as `[]`, `[3]` or `[,]`, where more of a type or its list follows.
fn after_size(text: &str) -> Option<&str> {
    let inside = text.strip_prefix('[')?;
    let after_digits = inside.trim_start_matches(|c: char| c.is_ascii_digit());
    let after = after_digits.trim_start_matches(',').strip_prefix(']')?;
    let goes_on = |c: char| c.is_alphabetic() || c == '[' || c == '{';
    if after.trim_start().starts_with(goes_on) {
        Some(after)
    } else {
        None
    }
}

/// Whether a list starts here, perhaps inside calls and after types. Words in brackets are a
/// remark, and so is a lone number.
pub(super) fn opens_list(text: &str) -> bool {
    let mut rest = text;
    let mut brackets = 0;
    while let Some(inside) = after_prefix(rest).strip_prefix(OPENING_BRACKETS) {
        rest = inside.trim_start();
        brackets += 1;
        if brackets > 1 {
            return true;
        }
    }
    let first_end = rest.find([',', ' ', ';', ']', ')', '}']);
    let (first, after) = rest.split_at(first_end.unwrap_or(rest.len()));
    let is_remark = has_word(first) || after.starts_with([']', ')', '}']);
    brackets > 0 && !is_remark
}
