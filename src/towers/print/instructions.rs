//! The rules in words: once for a whole booklet, and in short under each puzzle.

use crate::base::words::counted;
use crate::towers::puzzle::Puzzle;
use crate::towers::rules::Rules;

// The spaces in an example are of the kind at which a line does not break.
const PLAIN: &str = "Fill the grid with towers, so that each row and each column holds each \
    height once. A number outside the grid counts the towers that are seen from there along its \
    row or column. A tower hides all the lower ones behind it: from the left of the row \
    2\u{a0}1\u{a0}4\u{a0}3 you see the 2 and the 4, so the count there is 2.";
const VARIANTS: &str = " A variant applies only where it is named under the grid.";
const PARKS: &str = "Each row and each column also has as many parks as it says under the grid. \
    A park, shown as a dot, has no tower: it hides nothing and is not counted.";
const DIAGONALS: &str = "Each of the two marked diagonals also holds each height once.";
const SUMS: &str = "A number outside the grid adds up the heights seen: to the left of \
    2\u{a0}1\u{a0}4\u{a0}3 it is 2\u{a0}+\u{a0}4\u{a0}=\u{a0}6.";
const BOXES: &str = "Each box with a thick border also holds each height once.";
const CONDITIONS: &str = "What is listed under a grid must hold too. There, r2c3 is the height \
    in row 2 from the top and column 3 from the left. A count is the number that belongs outside \
    the grid, whether or not it is printed.";
const PARKS_IN_CONDITIONS: &str = " A park has the height 0.";

/// The name and the text of each rule that one of the puzzles has.
pub(super) fn rules(puzzles: &[&Puzzle]) -> Vec<(&'static str, String)> {
    let any = |has_rule: fn(&Puzzle) -> bool| puzzles.iter().any(|puzzle| has_rule(puzzle));
    let mut plain = PLAIN.to_owned();
    if any(|puzzle| puzzle.rules() != Rules::default()) {
        plain.push_str(VARIANTS);
    }
    let mut rules = vec![("Rules", plain)];
    if any(|puzzle| puzzle.rules().parks > 0) {
        rules.push(("Parks", PARKS.to_owned()));
    }
    if any(|puzzle| puzzle.rules().diagonals) {
        rules.push(("Diagonals", DIAGONALS.to_owned()));
    }
    if any(|puzzle| puzzle.rules().sums) {
        rules.push(("Sums", SUMS.to_owned()));
    }
    if any(|puzzle| puzzle.rules().boxes.is_some()) {
        rules.push(("Boxes", BOXES.to_owned()));
    }
    if any(Puzzle::has_constraints) {
        let mut text = CONDITIONS.to_owned();
        if any(|puzzle| puzzle.has_constraints() && puzzle.rules().parks > 0) {
            text.push_str(PARKS_IN_CONDITIONS);
        }
        rules.push(("Conditions", text));
    }
    rules
}

/// The puzzle's heights, and the names of its variants.
pub(super) fn caption(puzzle: &Puzzle) -> String {
    let rules = puzzle.rules();
    let mut parts = Vec::new();
    match puzzle.tallest() {
        0 => {}
        1 => parts.push("Height 1".to_owned()),
        tallest => parts.push(format!("Heights 1 to {tallest}")),
    }
    if rules.parks > 0 {
        parts.push(counted(rules.parks, "park"));
    }
    if rules.diagonals {
        parts.push("Diagonals".to_owned());
    }
    if rules.sums {
        parts.push("Sums".to_owned());
    }
    if rules.boxes.is_some() {
        parts.push("Boxes".to_owned());
    }
    parts.join(" · ")
}
