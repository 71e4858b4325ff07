//! The words that make a passed-over line or key worth a warning.

use crate::input::{Key, Vocabulary};
use crate::npuzzle::board::Board;

impl Vocabulary for Board {
    const KEYS: &[Key] = &[
        Key::Size,
        Key::Width,
        Key::Height,
        Key::Tiles,
        Key::Grid,
        Key::Goal,
    ];

    const RULE_NAMES: &[(&str, &str)] = &[
        ("snail", "snail"),
        ("spiral", "snail"),
        ("blank first", "blank-first"),
        ("zero first", "blank-first"),
        ("blank last", "blank-last"),
        ("zero last", "blank-last"),
        // By themselves, "fringe" is a search's frontier and "first row" is any board's.
        ("goal fringe", "fringe"),
        ("fringe goal", "fringe"),
        ("fringe only", "fringe"),
        ("row only", "first-row"),
    ];

    fn way_to_ask(&self, name: &str) -> Option<String> {
        if self.goal().name() == Some(name) {
            return None;
        }
        Some(format!("ask for that goal with option `goal={name}`"))
    }

    fn is_plain(&self) -> bool {
        self.goal().name() == Some("blank-last")
    }

    /// The 8-puzzle and the 15-puzzle are named after their tiles, so those count as well.
    fn has_side(&self, side: usize) -> bool {
        let cells = self.width() * self.height();
        [self.width(), self.height(), cells, cells - 1].contains(&side)
    }

    fn has_part_of(&self, entries: usize) -> bool {
        entries == self.width() * self.height()
    }
}
