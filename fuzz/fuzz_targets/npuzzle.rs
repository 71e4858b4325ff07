//! Every reader of boards, goals, moves and costs. The first byte chooses the options, and boards
//! must round-trip.
#![no_main]

use ziggusat::npuzzle::{self, Board, Costs, Format, Goal, Notation, ReadOptions};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some((&choice, bytes)) = data.split_first() else {
        return;
    };
    let mut options = ReadOptions::default();
    options.format = Format::ALL.get(usize::from(choice % 32)).copied();
    if choice >= 192 {
        options.size = Some((3, 2));
    }
    for entry in npuzzle::read(bytes, options).flatten().take(4) {
        let goal = entry.puzzle.goal_text().parse().unwrap();
        assert_eq!(entry.puzzle.with_goal(&goal).unwrap(), entry.puzzle);
        let json = Format::Json.write(&entry.puzzle, None).unwrap();
        assert_eq!(json.parse::<Board>().unwrap(), entry.puzzle);
        let _ = entry.puzzle.obstacle();
        for &format in Format::ALL
            .iter()
            .filter(|&&format| format != Format::Positions)
        {
            let Ok(written) = format.write(&entry.puzzle, entry.id.as_ref()) else {
                continue;
            };
            assert_eq!(
                written.parse::<Board>().unwrap().tiles(),
                entry.puzzle.tiles(),
                "{format}"
            );
        }
    }
    // The rest may be refused, and must only not panic.
    let _ = ziggusat::read_text(bytes);
    let text = String::from_utf8_lossy(bytes);
    let board = Board::solved(3, 3, &Goal::Snail).unwrap();
    let _ = Notation::ALL[usize::from(choice) % Notation::ALL.len()].check(&board, &text);
    let _ = text.parse::<Goal>().and_then(|goal| board.with_goal(&goal));
    let _ = text.parse::<Costs>();
    let _ = text.parse::<ziggusat::Shard>();
    let _ = text.parse::<ziggusat::sat::Command>();
});
