//! Naked and hidden singles, to a fixed point.
//!
//! A symbol that is fixed in one cell leaves the others (a naked single), and a symbol that only
//! one cell can hold is fixed there (a hidden single). The loops over cells gather their findings
//! in bit sets and have no early exits, so that they vectorise.

use super::rule::LineRule;
use crate::base::bits::several;

/// Narrows the cells; false if they cannot hold each symbol as often as the rule says.
pub fn filter(rule: LineRule, cells: &mut [u32]) -> bool {
    debug_assert_eq!(cells.len(), rule.size());
    let repeated = rule.repeated();
    loop {
        // The symbols that one cell or more can hold, that two or more can, and that are fixed.
        let mut once = 0;
        let mut twice = 0;
        let mut fixed = 0;
        // Any bit that is set here stands for a contradiction.
        let mut clash = 0;
        for &cell in cells.iter() {
            twice |= once & cell;
            once |= cell;
            let single = if several(cell) { 0 } else { cell };
            clash |= (fixed & single & !repeated) | u32::from(cell == 0);
            fixed |= single;
        }

        // The symbols that no open cell may hold, and those that each cell which can must hold.
        let mut taken = fixed & !repeated;
        let mut needed = !twice & !repeated;
        if repeated != 0 {
            // The repeated symbol is the park, at bit 0.
            let parks = usize::from(rule.parks);
            let placed = cells.iter().filter(|&&cell| cell == repeated).count();
            let possible = cells.iter().filter(|&&cell| (cell & repeated) != 0).count();
            clash |= u32::from(placed > parks || possible < parks);
            taken |= u32::from(placed == parks);
            needed |= u32::from(possible == parks);
        }
        if clash != 0 || once != rule.all_symbols() {
            return false;
        }

        let mut changed = 0;
        for cell in cells.iter_mut() {
            let free = if several(*cell) {
                *cell & !taken
            } else {
                *cell
            };
            let only_here = free & needed;
            clash |= u32::from(several(only_here));
            let narrowed = if only_here == 0 { free } else { only_here };
            changed |= narrowed ^ *cell;
            *cell = narrowed;
        }
        if clash != 0 {
            return false;
        }
        if changed == 0 {
            return true;
        }
    }
}
