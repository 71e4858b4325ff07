//! The whole model: the rules, the names that constraints use, the clues and the constraints.
//!
//! The cells are its only free variables, so each grid is one solution.

use super::expression;
use crate::Result;
use crate::towers::clue::Clue;
use crate::towers::puzzle::Puzzle;

/// What holds under every variant. It needs the parameters that [`parameters`] writes.
///
/// `globals.mzn` is not included, since it fails to load with Debian's Gecode.
const RULES: &str = r#"include "all_different.mzn";
include "alldifferent_except_0.mzn";

% A park is 0.
array[1..n, 1..n] of var (if parks > 0 then 0 else 1 endif)..n - parks: grid;

% The cells hold each height once, and parks in their other places.
predicate is_group(array[int] of var int: cells) =
    if parks = 0 then all_different(cells)
    else alldifferent_except_0(cells) /\ sum(cell in cells)(cell = 0) = parks endif;

predicate is_member(var int: value, array[int] of var int: members) =
    exists(member in members)(value = member);

predicate visible(array[int] of var int: line, int: place) =
    line[place] > max([0] ++ [line[nearer] | nearer in 1..place - 1]);

function var int: seen(array[int] of var int: line) =
    sum(place in index_set(line))(visible(line, place));

% The number on the edge at the start of a line.
function var int: edge(array[int] of var int: line) =
    if sums then sum(place in index_set(line))(visible(line, place) * line[place])
    else seen(line) endif;

array[1..n] of var int: top = [edge(col(grid, i)) | i in 1..n];
array[1..n] of var int: bottom = [edge(reverse(col(grid, i))) | i in 1..n];
array[1..n] of var int: left = [edge(row(grid, i)) | i in 1..n];
array[1..n] of var int: right = [edge(reverse(row(grid, i))) | i in 1..n];

constraint forall(i in 1..n)(is_group(row(grid, i)) /\ is_group(col(grid, i)));"#;

const DIAGONALS: &str = r"constraint is_group([grid[i, i] | i in 1..n]);
constraint is_group([grid[i, n + 1 - i] | i in 1..n]);";

const BOXES: &str = r"constraint forall(band in 0..box_width - 1, stack in 0..box_height - 1)(
    is_group([grid[band * box_height + r, stack * box_width + c]
        | r in 1..box_height, c in 1..box_width]));";

const SEARCH: &str = r#"solve :: int_search(array1d(grid), dom_w_deg, indomain_max) satisfy;
output [join(" ", [show(grid[r, c]) | c in 1..n]) ++ "\n" | r in 1..n];"#;

impl Puzzle {
    /// A MiniZinc model with the puzzle's variants, clues and constraints. `minizinc -a` prints
    /// each solution once, as rows of heights in which a park is 0.
    ///
    /// ```
    /// let mut puzzle = ziggusat::towers::Puzzle::new(4)?;
    /// puzzle.constrain("r1c1 < r1c2")?;
    /// assert!(puzzle.minizinc()?.contains("constraint grid[1, 1] < grid[1, 2];"));
    /// # Ok::<(), ziggusat::Error>(())
    /// ```
    pub fn minizinc(&self) -> Result<String> {
        let mut paragraphs = vec![parameters(self), RULES.to_owned()];
        if self.rules().diagonals {
            paragraphs.push(DIAGONALS.to_owned());
        }
        if self.rules().boxes.is_some() {
            paragraphs.push(BOXES.to_owned());
        }
        let mut facts: Vec<String> = self.clues().map(clue).collect();
        if let Some(constraints) = self.compiled() {
            for constraint in constraints.list() {
                let text = expression::spell(&constraint.parsed);
                facts.push(format!("constraint {text};"));
            }
        }
        if !facts.is_empty() {
            paragraphs.push(facts.join("\n"));
        }
        paragraphs.push(SEARCH.to_owned());
        Ok(paragraphs.join("\n\n") + "\n")
    }
}

fn parameters(puzzle: &Puzzle) -> String {
    let rules = puzzle.rules();
    let mut lines = vec![
        "% A Towers puzzle. `minizinc -a` lists its solutions.".to_owned(),
        format!("int: n = {};", puzzle.size()),
        format!("int: parks = {};", rules.parks),
        format!("bool: sums = {};", rules.sums),
    ];
    if let Some((width, height)) = rules.boxes {
        lines.push(format!("int: box_width = {width};"));
        lines.push(format!("int: box_height = {height};"));
    }
    lines.join("\n")
}

fn clue(clue: Clue) -> String {
    match clue {
        Clue::Count { side, index, count } => {
            format!("constraint {side}[{}] = {count};", index + 1)
        }
        Clue::Cell {
            row,
            column,
            height,
        } => format!("constraint grid[{}, {}] = {height};", row + 1, column + 1),
    }
}
