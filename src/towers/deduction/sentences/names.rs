//! Names, lists and sentences.

use crate::towers::PARK;

pub fn cell_name(row: usize, column: usize) -> String {
    format!("r{}c{}", row + 1, column + 1)
}

pub fn height_name(height: usize) -> String {
    if height == PARK {
        "a park".to_owned()
    } else {
        height.to_string()
    }
}

/// `a, b and c`.
pub fn list(items: impl IntoIterator<Item = impl ToString>, conjunction: &str) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match items.as_slice() {
        [] => String::new(),
        [only] => only.clone(),
        [earlier @ .., last] => format!("{} {conjunction} {last}", earlier.join(", ")),
    }
}

/// `row 1`, or `rows 1 and 3`.
pub fn numbered(noun: &str, numbers: impl IntoIterator<Item = impl ToString>) -> String {
    let numbers: Vec<_> = numbers.into_iter().collect();
    let plural = if numbers.len() == 1 { "" } else { "s" };
    format!("{noun}{plural} {}", list(numbers, "and"))
}

/// The words with a full stop, and with a capital unless they start with the name of a cell.
pub fn sentence(words: &str) -> String {
    let mut text = format!("{words}.");
    let starts_with_cell = matches!(words.as_bytes(), [b'r', b'0'..=b'9', ..]);
    if !starts_with_cell {
        text[..1].make_ascii_uppercase();
    }
    text
}

/// The values of each key, with the keys in the order in which they first come.
pub fn grouped<K: PartialEq, V>(pairs: impl IntoIterator<Item = (K, V)>) -> Vec<(K, Vec<V>)> {
    let mut groups: Vec<(K, Vec<V>)> = Vec::new();
    for (key, value) in pairs {
        match groups.iter_mut().find(|(known, _)| *known == key) {
            Some((_, values)) => values.push(value),
            None => groups.push((key, vec![value])),
        }
    }
    groups
}
