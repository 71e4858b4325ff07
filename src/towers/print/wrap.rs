//! Constraints as lines of a fixed number of characters.

/// What a line starts with when it carries on a constraint.
const INDENT: &str = "  ";

/// The constraints, each closed by a `;`. Short ones share a line, and a long one is broken at its
/// spaces, or anywhere in a word that is longer than a line.
pub(super) fn lines<'a>(constraints: impl Iterator<Item = &'a str>, width: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for constraint in constraints {
        let text = format!("{constraint};");
        if append(&mut lines, &text, width) {
            continue;
        }
        for (index, word) in words(&text, width - length(INDENT)).into_iter().enumerate() {
            if index == 0 {
                lines.push(word);
            } else if !append(&mut lines, &word, width) {
                lines.push(format!("{INDENT}{word}"));
            }
        }
    }
    lines
}

/// Adds the text to the last line if it fits there, and tells whether it does.
fn append(lines: &mut [String], text: &str, width: usize) -> bool {
    match lines.last_mut() {
        Some(last) if length(last) + 1 + length(text) <= width => {
            last.push(' ');
            last.push_str(text);
            true
        }
        _ => false,
    }
}

/// The words of a text, with those that are too long cut into pieces.
fn words(text: &str, longest: usize) -> Vec<String> {
    let mut words = Vec::new();
    for word in text.split_whitespace() {
        let characters: Vec<char> = word.chars().collect();
        words.extend(characters.chunks(longest).map(String::from_iter));
    }
    words
}

fn length(text: &str) -> usize {
    text.chars().count()
}
