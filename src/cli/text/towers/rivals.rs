//! Two solutions of one puzzle.

use super::picture::side_by_side;
use crate::cli::text::layout::Layout;
use ziggusat::api::towers::Rivals;
use ziggusat::towers::Solution;

pub fn shared_counts([one, other]: &[Solution; 2], colour: bool) -> Layout {
    let headline = "two grids with the same counts; they differ at *";
    Layout::prose(headline, side_by_side(one, other, colour))
}

pub fn with_suggestion(rivals: &Rivals, colour: bool) -> String {
    let [one, other] = &rivals.grids;
    let mut text = side_by_side(one, other, colour);
    if let Some(clue) = rivals.suggestion {
        text +=
            &format!("\nThey differ at *. Adding {clue} keeps the first and rules out the second.");
    }
    text
}
