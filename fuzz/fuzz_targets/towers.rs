//! Every Towers reader. The first byte chooses the options, and whatever is read must round-trip.
#![no_main]

use ziggusat::towers::{self, Format, Puzzle, ReadOptions};

fn assert_same_play(one: &Puzzle, other: &Puzzle) {
    for row in 0..one.size() {
        for column in 0..one.size() {
            assert_eq!(one.entry(row, column), other.entry(row, column));
            assert_eq!(one.marks(row, column), other.marks(row, column));
        }
    }
}

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some((&choice, text)) = data.split_first() else {
        return;
    };
    let mut options = ReadOptions::default();
    options.format = Format::ALL.get(usize::from(choice % 32)).copied();
    if choice >= 192 {
        options.size = Some(4);
    }
    options.rules.sums = (choice & 32) != 0;
    for entry in towers::read(text, options).flatten().take(4) {
        for &format in Format::ALL {
            let Ok(written) = format.write(&entry.puzzle, entry.id.as_ref()) else {
                continue;
            };
            let mut options = ReadOptions::default();
            if matches!(format, Format::Clockwise | Format::Sides) {
                options.format = Some(format);
            }
            let again = towers::read(written.as_bytes(), options)
                .next()
                .unwrap()
                .unwrap();
            assert_eq!(again.puzzle, entry.puzzle, "{format}");
            if format.warning(&entry.puzzle).is_none() {
                assert_same_play(&again.puzzle, &entry.puzzle);
            }
        }
    }
});
