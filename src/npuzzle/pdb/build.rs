//! Building a table: breadth-first search from the goal, a word of orders at a time.
//!
//! Each row gathers from the frontiers of its neighbours, so only one thread ever writes it. Moves alternate
//! between the two colours of classes, so one array holds both the frontier being read and the one being written.

use super::geometry::Geometry;
use crate::base::bits::members;
use crate::host::parallel;
use crate::{Budget, Progress, Stop};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

/// Bytes of memory that a build takes for each byte of the table.
pub const WORKSPACE: usize = 3;

struct Build<'a> {
    geometry: &'a Geometry,
    words: usize,
    frontier: Vec<AtomicU64>,
    visited: Vec<AtomicU64>,
    table: Vec<AtomicU64>,
    /// By class: whether its frontier has any bit.
    active: Vec<AtomicBool>,
    /// By shift: the one that undoes it.
    inverse: [u8; 64],
}

/// The table of the pattern whose tiles belong on `cells`, as little-endian words.
pub fn build(
    geometry: &Geometry,
    cells: u64,
    blank_home: usize,
    budget: &Budget,
) -> Result<Vec<u64>, Stop> {
    let (classes, words) = (geometry.classes.len(), geometry.stride / 64);
    let plane = || (0..classes * words).map(|_| AtomicU64::new(0)).collect();
    let active = (0..classes).map(|_| AtomicBool::new(false)).collect();
    let mut build = Build {
        geometry,
        words,
        frontier: plane(),
        visited: plane(),
        table: plane(),
        active,
        inverse: [0; 64],
    };
    for (from, shifts) in geometry.orders.shift_of.iter().enumerate() {
        for (to, &shift) in shifts.iter().enumerate() {
            build.inverse[usize::from(shift)] = geometry.orders.shift_of[to][from];
        }
    }
    let goal = geometry.class(cells, blank_home);
    build.frontier[goal * words].store(1, Relaxed);
    build.visited[goal * words].store(1, Relaxed);
    build.active[goal].store(true, Relaxed);

    let dark = geometry.dark_cells();
    let colour =
        |class: usize| ((geometry.classes[class].0 ^ cells) & dark).count_ones() as usize % 2;
    let by_colour = [0, 1].map(|wanted| {
        (0..classes)
            .filter(|&class| colour(class) == wanted)
            .collect::<Vec<_>>()
    });
    let (done, total) = (AtomicU64::new(1), (classes * geometry.orders.count) as u64);
    for distance in 1.. {
        let before = done.load(Relaxed);
        let chunks: Vec<&[usize]> = by_colour[distance % 2]
            .chunks((4096 / words).max(1))
            .collect();
        parallel::spread(budget, chunks.len(), || {
            let (mut gathered, mut flags, build, chunks, done) =
                (vec![0; words], vec![0; 64 * words], &build, &chunks, &done);
            move |chunk: usize| {
                done.fetch_add(
                    chunks[chunk]
                        .iter()
                        .map(|&class| build.advance(class, distance, &mut gathered, &mut flags))
                        .sum(),
                    Relaxed,
                );
                budget.check()
            }
        })?;
        if done.load(Relaxed) == before {
            break;
        }
        budget.report(Progress::Building {
            done: done.load(Relaxed).min(total - 1),
            total,
        });
    }
    budget.report(Progress::Building { done: total, total });
    Ok(build
        .table
        .into_iter()
        .map(|word| word.into_inner().to_le())
        .collect())
}

impl Build<'_> {
    /// Finds a class's orders at this distance, and says how many there are. The scratch arrays stay zero.
    fn advance(
        &self,
        class: usize,
        distance: usize,
        gathered: &mut [u64],
        flags: &mut [u8],
    ) -> u64 {
        let row = |class: usize| class * self.words..(class + 1) * self.words;
        let mut any = self.active[class].load(Relaxed);
        for (neighbour, shift) in self
            .geometry
            .steps_from(class)
            .filter(|&(neighbour, _)| self.active[neighbour].load(Relaxed))
        {
            any = true;
            let frontier = self.frontier[row(neighbour)]
                .iter()
                .map(|word| word.load(Relaxed));
            if shift == 0 {
                gathered
                    .iter_mut()
                    .zip(frontier)
                    .for_each(|(gathered, word)| *gathered |= word);
                continue;
            }
            // A byte for each order, since bits set one by one would wait on each other.
            for (word, orders) in frontier.zip(
                self.geometry
                    .orders
                    .shift(self.inverse[shift].into())
                    .chunks(64),
            ) {
                members(word).for_each(|bit| flags[usize::from(orders[bit])] = 1);
            }
        }
        if !any {
            return 0;
        }
        let mut found = 0;
        for ((at, gathered), flags) in row(class).zip(gathered).zip(flags.chunks_exact_mut(64)) {
            let shifted = flags.chunks_exact(8).rev().fold(0, |word, eight| {
                word << 8 | u64::from(crate::base::bits::pack(eight))
            });
            flags.fill(0);
            let visited = self.visited[at].load(Relaxed);
            let fresh = (std::mem::take(gathered) | shifted) & !visited;
            self.frontier[at].store(fresh, Relaxed);
            self.visited[at].store(visited | fresh, Relaxed);
            if distance & 2 != 0 {
                self.table[at].store(self.table[at].load(Relaxed) | fresh, Relaxed);
            }
            found += u64::from(fresh.count_ones());
        }
        self.active[class].store(found > 0, Relaxed);
        found
    }
}
