//! The words that make a passed-over line or key worth a warning.

use crate::input::{Key, Vocabulary};
use crate::towers::puzzle::Puzzle;
use crate::towers::rules::Rules;

impl Vocabulary for Puzzle {
    const KEYS: &[Key] = &[
        Key::Size,
        Key::Top,
        Key::Bottom,
        Key::Left,
        Key::Right,
        Key::Clues,
        Key::Grid,
        Key::Parks,
        Key::Diagonals,
        Key::Sums,
        Key::Boxes,
        Key::Rules,
        Key::Where,
        Key::Entries,
        Key::Marks,
    ];

    const RULE_NAMES: &[(&str, &str)] = &[
        ("parks", "parks"),
        ("diagonals", "diagonals"),
        ("diagonal", "diagonals"),
        ("sums", "sums"),
        ("sum", "sums"),
        ("boxes", "boxes"),
        ("sudoku", "boxes"),
    ];

    fn way_to_ask(&self, name: &str) -> Option<String> {
        let rules = self.rules();
        let holds = match name {
            "parks" => rules.parks > 0,
            "diagonals" => rules.diagonals,
            "sums" => rules.sums,
            _ => rules.boxes.is_some(),
        };
        if holds {
            return None;
        }
        Some(format!("ask for that variant with option `{name}`"))
    }

    fn is_plain(&self) -> bool {
        self.rules() == Rules::default() && !self.has_constraints()
    }

    fn has_side(&self, side: usize) -> bool {
        side == self.size()
    }

    /// A side, two or four of them, the grid, or the grid with its counts around it.
    fn has_part_of(&self, entries: usize) -> bool {
        let size = self.size();
        let parts = [size, 2 * size, 4 * size, size.pow(2), (size + 2).pow(2)];
        entries > 0 && parts.contains(&entries)
    }
}
