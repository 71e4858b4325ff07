//! Naked and hidden singles, to a fixed point.

use super::LineRule;
use crate::base::bits::several;

/// Narrows the cells; false if they cannot hold each symbol as often as the rule says.
pub fn filter(rule: LineRule, cells: &mut [u32]) -> bool {
    let repeated = rule.repeated();
    loop {
        let (mut once, mut twice, mut fixed, mut clash) = (0, 0, 0, 0);
        for &cell in cells.iter() {
            twice |= once & cell;
            once |= cell;
            let single = if several(cell) { 0 } else { cell };
            clash |= fixed & single & !repeated | u32::from(cell == 0);
            fixed |= single;
        }
        let (mut taken, mut needed) = (fixed & !repeated, !twice & !repeated);
        if repeated != 0 {
            let placed = cells.iter().filter(|&&cell| cell == repeated).count();
            let possible = cells.iter().filter(|&&cell| cell & repeated != 0).count();
            clash |= u32::from(!(placed..=possible).contains(&rule.parks.into()));
            taken |= u32::from(placed == usize::from(rule.parks));
            needed |= u32::from(possible == usize::from(rule.parks));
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
        if clash != 0 || changed == 0 {
            return clash == 0;
        }
    }
}
