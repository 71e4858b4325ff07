//! Choosing a font size without measuring the text.

/// About how many characters fit in a width of one font size.
const CHARACTERS_PER_EM: f64 = 1.7;
const SMALLEST: f64 = 5.0;

/// The font size, up to `largest`, at which the text fits the width.
pub(super) fn fitting_size(text: &str, width: f64, largest: f64) -> f64 {
    let characters = text.chars().count().max(1) as f64;
    (CHARACTERS_PER_EM * width / characters)
        .floor()
        .clamp(SMALLEST, largest)
}
