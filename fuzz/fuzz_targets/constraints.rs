//! The parser and the unroller of constraints. The first byte chooses the variants. A constraint
//! that is accepted must round-trip, and the search must agree with the checker about it.
#![no_main]

use ziggusat::towers::{self, Clue, Count, Engine, Format, Puzzle, Rules, Solver};

const SIZE: usize = 3;

/// The puzzle with every cell given. The rows are shifts of one another.
fn filled(puzzle: &Puzzle) -> Puzzle {
    let mut filled = puzzle.clone();
    for row in 0..SIZE {
        for column in 0..SIZE {
            let height = (row + column) % SIZE + 1 - puzzle.rules().parks;
            let cell = Clue::Cell {
                row,
                column,
                height,
            };
            filled.add(cell).unwrap();
        }
    }
    filled
}

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some((&choice, text)) = data.split_first() else {
        return;
    };
    let text = String::from_utf8_lossy(text);
    let mut rules = Rules::default();
    rules.parks = usize::from(choice & 1);
    rules.sums = (choice & 2) != 0;
    let mut puzzle = Puzzle::with_rules(SIZE, rules).unwrap();
    if let Err(error) = puzzle.constrain(&text) {
        assert!(error.place().unwrap().column <= text.chars().count() + 1);
        assert_eq!(puzzle.constraints().count(), 0);
        return;
    }
    for format in [Format::Json, Format::Text] {
        let written = format.write(&puzzle, None).unwrap();
        assert_eq!(written.parse::<Puzzle>().unwrap(), puzzle, "{format}");
    }
    puzzle.minizinc().unwrap();

    // The search goes by the unrolled tree, and the checker by the syntax.
    let filled = filled(&puzzle);
    let solutions = u128::from(towers::check(&filled).is_empty());
    let count = Solver::default()
        .engine(Engine::Native)
        .count(&filled, None);
    assert_eq!(count.unwrap(), Count::Exactly(solutions));
});
