//! The boards of a beam, each in a numbered slot.
//!
//! A board is changed in place, and is copied only where a node has several children. So a narrow
//! beam is about as fast on a large board as on a small one.

use super::features::Code;
use crate::npuzzle::pdb::prefetch;

/// The boards, end to end.
pub struct Slots {
    codes: Vec<Code>,
    /// By cell, the home of its tile. The value at the blank is stale, and never read.
    homes: Vec<u16>,
    codes_per_slot: usize,
    homes_per_slot: usize,
    unused: Vec<u32>,
}

/// One of the boards.
pub struct SlotMut<'a> {
    pub codes: &'a mut [Code],
    pub homes: &'a mut [u16],
}

impl Slots {
    /// With one board, in slot 0.
    pub fn new(codes: Vec<Code>, homes: Vec<u16>) -> Self {
        Self {
            codes_per_slot: codes.len(),
            homes_per_slot: homes.len(),
            codes,
            homes,
            unused: Vec::new(),
        }
    }

    /// Starts to bring two codes and a home of a board into the cache.
    #[inline(always)]
    pub fn prefetch(&self, slot: u32, codes: [usize; 2], home: usize) {
        let slot = slot as usize;
        for code in codes {
            prefetch(&self.codes[slot * self.codes_per_slot + code]);
        }
        prefetch(&self.homes[slot * self.homes_per_slot + home]);
    }

    #[inline(always)]
    pub fn get_mut(&mut self, slot: u32) -> SlotMut<'_> {
        let slot = slot as usize;
        SlotMut {
            codes: &mut self.codes[slot * self.codes_per_slot..][..self.codes_per_slot],
            homes: &mut self.homes[slot * self.homes_per_slot..][..self.homes_per_slot],
        }
    }

    /// Copies a board to a slot that is not in use, and gives that slot.
    #[inline(always)]
    pub fn copy(&mut self, slot: u32) -> u32 {
        let range = |length: usize| slot as usize * length..(slot as usize + 1) * length;
        let codes = range(self.codes_per_slot);
        let homes = range(self.homes_per_slot);
        let Some(target) = self.unused.pop() else {
            let target = self.homes.len() / self.homes_per_slot;
            self.codes.extend_from_within(codes);
            self.homes.extend_from_within(homes);
            return target as u32;
        };
        self.codes
            .copy_within(codes, target as usize * self.codes_per_slot);
        self.homes
            .copy_within(homes, target as usize * self.homes_per_slot);
        target
    }

    #[inline(always)]
    pub fn release(&mut self, slot: u32) {
        self.unused.push(slot);
    }
}
