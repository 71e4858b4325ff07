//! A reader of steps, written apart from the library, and puzzles to try steps on.

use crate::oracle;
use itertools::{Itertools, iproduct};
use ziggusat::towers::{
    CandidateGrid, Engine, Generated, Level, Mark, Puzzle, Recipe, Rules, Solver, Step, Technique,
};
use ziggusat::{Budget, Outcome};

pub fn generated(size: usize, rules: Rules, level: Level, index: u64) -> Generated {
    let mut recipe = Recipe::new(size);
    recipe.rules = rules;
    recipe.level = Some(level);
    let outcome = recipe.generate(index, &Budget::default()).unwrap();
    outcome.found().unwrap()
}

/// The plain rules and some variants, for a 6x6 grid.
pub fn variants() -> [Rules; 4] {
    [
        Rules::default(),
        oracle::rules(2, false, false, None),
        oracle::rules(1, true, true, None),
        oracle::rules(0, false, true, Some((3, 2))),
    ]
}

pub fn name(row: usize, column: usize) -> String {
    format!("r{}c{}", row + 1, column + 1)
}

pub fn assert_true_of(steps: &[Step], grid: &oracle::Rows) {
    let holds = |mark: &Mark| grid[mark.row][mark.column] == mark.height;
    for step in steps {
        assert!(step.placed.iter().all(holds), "{}", step.text);
        assert!(!step.removed.iter().any(holds), "{}", step.text);
    }
}

/// Asks SAT whether a step follows from just its own counts and the candidates of its own cells.
pub fn assert_follows(game: &Puzzle, step: &Step) {
    if matches!(step.technique, Technique::Reveal | Technique::Choice) {
        return;
    }
    let mut known = oracle::puzzle(game.size(), game.rules(), step.counts.clone());
    for &(row, column) in &step.cells {
        let cell = name(row, column);
        let mut choices = vec!["false".to_owned()];
        for height in step.candidates.cell(row, column) {
            choices.push(format!("{cell} = {height}"));
        }
        known.constrain(&choices.join(" \\/ ")).unwrap();
    }
    let mut denials = vec!["false".to_owned()];
    for (marks, relation) in [(&step.placed, "!="), (&step.removed, "=")] {
        for mark in marks {
            denials.push(format!(
                "{} {relation} {}",
                name(mark.row, mark.column),
                mark.height
            ));
        }
    }
    // The end of a trial concludes nothing: its premises alone must be impossible.
    if denials.len() > 1 {
        known.constrain(&denials.join(" \\/ ")).unwrap();
    }
    let outcome = Solver::default().engine(Engine::Sat).solve(&known).unwrap();
    assert_eq!(outcome, Outcome::Impossible, "{game}\n{}", step.text);
    for consequence in &step.trial {
        assert_follows(game, consequence);
    }
}

/// What a reader has written down.
#[derive(Clone)]
struct Paper {
    rules: Rules,
    size: usize,
    placed: Vec<Written>,
    removed: Vec<Written>,
}

/// Row, column and height.
type Written = (usize, usize, usize);

impl Paper {
    fn new(game: &Puzzle) -> Self {
        let size = game.size();
        let mut paper = Self {
            rules: game.rules(),
            size,
            placed: Vec::new(),
            removed: Vec::new(),
        };
        for (row, column, height) in iproduct!(0..size, 0..size, 0..=size) {
            let marks = game.marks(row, column);
            if game.cell(row, column).or(game.entry(row, column)) == Some(height) {
                paper.placed.push((row, column, height));
            } else if !marks.is_empty() && !marks.contains(&height) {
                paper.removed.push((row, column, height));
            }
        }
        paper
    }

    /// A number for each group of the cell, which the group's other cells share.
    fn groups(&self, row: usize, column: usize) -> Vec<(&'static str, usize)> {
        let mut groups = vec![("row", row), ("column", column)];
        if self.rules.diagonals && row == column {
            groups.push(("diagonal", 0));
        }
        if self.rules.diagonals && row + column + 1 == self.size {
            groups.push(("diagonal", 1));
        }
        if let Some((width, height)) = self.rules.boxes {
            groups.push(("box", row / height * self.size + column / width));
        }
        groups
    }

    fn candidates(&self, row: usize, column: usize) -> Vec<usize> {
        if let Some(&(.., height)) = self.placed.iter().find(|at| (at.0, at.1) == (row, column)) {
            return vec![height];
        }
        let is_used_up = |height: usize, group| {
            let same = self.placed.iter().filter(|at| at.2 == height);
            let used = same.filter(|at| self.groups(at.0, at.1).contains(group));
            used.count() == if height == 0 { self.rules.parks } else { 1 }
        };
        let groups = self.groups(row, column);
        let mut heights = (0..=self.size - self.rules.parks).collect_vec();
        heights.retain(|&height| !self.removed.contains(&(row, column, height)));
        heights.retain(|&height| !groups.iter().any(|group| is_used_up(height, group)));
        heights
    }

    fn assert_shown(&self, shown: &CandidateGrid, text: &str) {
        for (row, column) in iproduct!(0..self.size, 0..self.size) {
            assert_eq!(
                shown.cell(row, column),
                self.candidates(row, column),
                "{text}"
            );
        }
    }

    fn follow(&mut self, steps: &[Step]) {
        let plain = |mark: &Mark| (mark.row, mark.column, mark.height);
        for step in steps {
            self.assert_shown(&step.candidates, &step.text);
            if !step.trial.is_empty() {
                let mut supposing = self.clone();
                supposing.placed.push(plain(&step.removed[0]));
                supposing.follow(&step.trial);
            }
            self.placed.extend(step.placed.iter().map(plain));
            self.removed.extend(step.removed.iter().map(plain));
        }
    }
}

/// Each step shows the candidates that the game and the earlier steps leave, and no fewer.
pub fn assert_candidates_are_the_readers(game: &Puzzle, steps: &[Step]) {
    Paper::new(game).follow(steps);
}
