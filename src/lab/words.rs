//! Numbers and users' text, as messages and reports show them.

/// Such as "1 run" and "2 runs".
pub(super) fn counted(count: usize, noun: &str) -> String {
    if count == 1 {
        format!("1 {noun}")
    } else {
        format!("{count} {noun}s")
    }
}

/// A number to three significant digits, but no finer than the microsecond that runs are recorded
/// in.
pub(super) fn three_digits(number: f64) -> String {
    let decimals = (2.0 - number.log10().floor()).clamp(0.0, 6.0) as usize;
    format!("{number:.decimals$}")
}

/// Text that Markdown shows as it is, on one line.
pub(super) fn markdown_text(text: &str) -> String {
    let characters: Vec<char> = text.chars().collect();
    let is_letter = |index: usize| characters.get(index).is_some_and(|c| c.is_alphanumeric());
    let mut escaped = String::new();
    for (index, &character) in characters.iter().enumerate() {
        // An underscore within a word means nothing, and the tables are also read as plain text.
        let is_within_word = index > 0 && is_letter(index - 1) && is_letter(index + 1);
        let is_markup = "\\`*[]<>&~$#".contains(character) || (character == '_' && !is_within_word);
        if is_markup {
            escaped.push('\\');
        }
        escaped.push(if character.is_control() {
            ' '
        } else {
            character
        });
    }
    escaped
}
