//! The pass under a bound for pattern databases at unit cost: depth first, but a batch of nodes at a time.
//!
//! A search of one node at a time waits on memory and mispredicts at every turn. Here each stage is a short loop
//! over the whole batch, with no branch on the data: entries are prefetched in one stage and read in the next,
//! and only the children that one orientation lets through are looked up in the other.
//! [`Walker`](super::walker::Walker) is the plain twin that tests hold it to.

use super::guides::Patterns;
use super::round::{Exit, Explorer, Round, Tally};
use crate::npuzzle::Move;
use crate::npuzzle::pdb::{Bit, Cursor, Step, Table, prefetch};

/// Parents in a batch. Each has at most three children, or the root four, so a byte numbers the children.
const BATCH: usize = 64;
const CHILDREN: usize = 256;

/// A board of up to `C` cells, with its entries in up to `P` patterns and `V` orientations.
#[derive(Clone, Copy)]
struct Node<const V: usize, const P: usize, const C: usize> {
    cursors: [[Cursor; P]; V],
    homes: [u8; C],
    history: u32,
    sums: [u8; V],
    blank: u8,
    /// The parent's place in the level above, and the move from it.
    parent: u8,
    step: u8,
}

/// What a tile's move does in one orientation.
#[derive(Clone, Copy)]
struct Route<'a> {
    table: Table<'a>,
    pattern: u8,
    tile: u8,
    directions: [u8; 4],
}

/// A child in one orientation, while it is being judged.
#[derive(Clone, Copy)]
struct Candidate<'a> {
    cursor: Cursor,
    step: &'a Step,
    bit: Bit<'a>,
    /// At first without the pattern that has changed.
    sum: u8,
    pattern: u8,
    home: u8,
}

/// By a set of moves: its members, a byte each, and how many they are.
const LISTS: [(u32, usize); 16] = {
    let (mut lists, mut at) = ([(0, 0); 16], 0);
    while at < 64 {
        let (moves, step) = (at / 4, at % 4);
        if moves >> step & 1 == 1 {
            lists[moves] = (
                lists[moves].0 | (step as u32) << (8 * lists[moves].1),
                lists[moves].1 + 1,
            );
        }
        at += 1;
    }
    lists
};

/// The children of one batch, and how many of them have been taken as parents in their turn.
#[derive(Clone)]
struct Level<N> {
    nodes: Box<[N; CHILDREN]>,
    count: usize,
    taken: usize,
}

#[derive(Clone)]
pub struct Wave<'a, const V: usize, const P: usize, const C: usize> {
    round: &'a Round<'a>,
    /// By orientation and home.
    routes: Box<[[Route<'a>; 64]; V]>,
    root: Node<V, P, C>,
    /// By the blank's cell and the move: the cell whose tile makes it.
    sources: [[u8; 4]; 64],
    levels: Vec<Level<Node<V, P, C>>>,
    /// By orientation and ticket: a child's ticket is its parent's place in the batch, times four, plus its move.
    candidates: Box<[[Candidate<'a>; CHILDREN]; V]>,
    tally: Tally,
}

impl<'a, const V: usize, const P: usize, const C: usize> Wave<'a, V, P, C> {
    pub fn new(round: &'a Round<'a>, patterns: Patterns<'a, V>) -> Self {
        let start = round.search.start;
        let root = Node {
            cursors: patterns
                .cursors
                .map(|cursors| std::array::from_fn(|pattern| cursors[pattern])),
            homes: std::array::from_fn(|cell| start.homes.get(cell).map_or(0, |&home| home as u8)),
            history: 0,
            sums: patterns.sums.map(|sum| sum as u8),
            blank: start.blank as u8,
            parent: 0,
            step: 0,
        };
        let source = |blank: usize, step: Move| {
            start
                .shape
                .source(blank, step)
                .filter(|&cell| cell < C)
                .unwrap_or(0) as u8
        };
        let sources = std::array::from_fn(|blank| Move::ALL.map(|step| source(blank, step)));
        let route = |view: usize, home: usize| {
            let (pattern, tile) = patterns.owners[view][home];
            Route {
                table: patterns.tables[usize::from(pattern)],
                pattern,
                tile,
                directions: patterns.directions[view],
            }
        };
        let idle = Candidate {
            cursor: Cursor::default(),
            step: &0,
            bit: Bit::default(),
            sum: 0,
            pattern: 0,
            home: 0,
        };
        let routes = Box::new(std::array::from_fn(|view| {
            std::array::from_fn(|home| route(view, home))
        }));
        Self {
            round,
            routes,
            root,
            sources,
            levels: Vec::new(),
            candidates: Box::new([[idle; CHILDREN]; V]),
            tally: Tally::default(),
        }
    }

    /// Fills the level below `depth` from the next batch of its nodes, making only the moves in `only`.
    /// It gives the place of a child that is the goal, if there is one.
    fn expand(&mut self, depth: usize, only: u8) -> Option<u8> {
        if self.levels.len() < depth + 2 {
            self.levels.push(Level {
                nodes: Box::new([self.root; CHILDREN]),
                count: 0,
                taken: 0,
            });
        }
        let [parents, children] = &mut self.levels[depth..depth + 2] else {
            return None;
        };
        let (first, size) = (parents.taken, BATCH.min(parents.count - parents.taken));
        parents.taken += size;
        let batch = &parents.nodes.as_chunks::<BATCH>().0[first / BATCH];

        let (mut tickets, mut count) = ([0u8; CHILDREN + 4], 0);
        for (parent, node) in (0u32..).zip(&batch[..size]) {
            let (steps, length) = LISTS[usize::from(
                self.round.legal[usize::from(node.blank)]
                    & self.round.automaton.allowed(node.history)
                    & only,
            )];
            tickets[count % CHILDREN..][..4]
                .copy_from_slice(&(steps + parent * 0x0404_0404).to_le_bytes());
            count += length;
        }
        self.tally.expanded += size as u64;
        self.tally.generated += count as u64;

        let room = self
            .round
            .bound
            .saturating_sub(depth as u64 + 1)
            .min(u8::MAX.into()) as u8;
        for view in 0..V {
            locate(
                batch,
                &tickets[..count],
                view,
                &self.sources,
                &self.routes[view],
                &mut self.candidates[view],
            );
            advance(
                &tickets[..count],
                &self.routes[view],
                &mut self.candidates[view],
            );
            count = judge(&mut tickets[..count], room, &mut self.candidates[view]);
        }

        (children.count, children.taken) = (count, 0);
        for (number, (child, &ticket)) in
            children.nodes.iter_mut().zip(&tickets[..count]).enumerate()
        {
            let (ticket, parent, step) = (
                usize::from(ticket),
                &batch[usize::from(ticket / 4)],
                ticket % 4,
            );
            *child = *parent;
            for view in 0..V {
                let candidate = &self.candidates[view][ticket];
                child.cursors[view][usize::from(candidate.pattern).min(P - 1)] = candidate.cursor;
                child.sums[view] = candidate.sum;
            }
            child.homes[usize::from(parent.blank).min(C - 1)] = self.candidates[0][ticket].home;
            child.blank = self.sources[usize::from(parent.blank) % 64][usize::from(step)];
            child.history = self.round.automaton.after(parent.history, step.into());
            (child.parent, child.step) = ((first + ticket / 4) as u8, step);
            if self.candidates[0][ticket].sum == 0 {
                return Some(number as u8);
            }
        }
        None
    }

    /// The moves that lead to a node.
    fn path(&self, depth: usize, mut place: u8) -> Vec<Move> {
        let mut moves = Vec::new();
        for level in self.levels[1..=depth].iter().rev() {
            let node = &level.nodes[usize::from(place)];
            moves.push(Move::ALL[usize::from(node.step)]);
            place = node.parent;
        }
        moves.reverse();
        moves
    }
}

/// Finds the step that each child takes in one orientation, and asks for it.
#[inline(never)]
fn locate<'a, const V: usize, const P: usize, const C: usize>(
    batch: &[Node<V, P, C>; BATCH],
    tickets: &[u8],
    view: usize,
    sources: &[[u8; 4]; 64],
    routes: &[Route<'a>; 64],
    candidates: &mut [Candidate<'a>; CHILDREN],
) {
    for &ticket in tickets {
        let (parent, step) = (&batch[usize::from(ticket / 4)], usize::from(ticket % 4));
        let home = parent.homes[usize::from(sources[usize::from(parent.blank) % 64][step])];
        let route = &routes[usize::from(home) % 64];
        let before = parent.cursors[view % V][usize::from(route.pattern)];
        let candidate = &mut candidates[usize::from(ticket)];
        (candidate.cursor, candidate.pattern, candidate.home) = (before, route.pattern, home);
        candidate.sum = parent.sums[view % V].wrapping_sub(before.distance());
        candidate.step = route.table.step(before, route.tile, route.directions[step]);
        prefetch(candidate.step);
    }
}

/// Takes the steps, and asks for the bits of the entries that they lead to.
#[inline(never)]
fn advance<'a>(
    tickets: &[u8],
    routes: &[Route<'a>; 64],
    candidates: &mut [Candidate<'a>; CHILDREN],
) {
    for &ticket in tickets {
        let candidate = &mut candidates[usize::from(ticket)];
        (candidate.cursor, candidate.bit) = routes[usize::from(candidate.home) % 64]
            .table
            .moved(candidate.cursor, *candidate.step);
        candidate.bit.prefetch();
    }
}

/// Reads the bits, and moves to the front the tickets whose sums fit the room. It gives their number.
#[inline(never)]
fn judge(tickets: &mut [u8], room: u8, candidates: &mut [Candidate<'_>; CHILDREN]) -> usize {
    let mut kept = 0;
    for at in 0..tickets.len() {
        let ticket = tickets[at];
        let candidate = &mut candidates[usize::from(ticket)];
        candidate.cursor = candidate.cursor.with(candidate.bit);
        candidate.sum = candidate.sum.wrapping_add(candidate.cursor.distance());
        tickets[kept] = ticket;
        kept += usize::from(candidate.sum <= room);
    }
    kept
}

impl<const V: usize, const P: usize, const C: usize> Explorer for Wave<'_, V, P, C> {
    fn explore(&mut self, prefix: &[Move]) -> Result<(), Exit> {
        if self.root.sums[0] == 0 {
            return Err(Exit::Solved(Vec::new()));
        }
        if self.levels.is_empty() {
            self.levels.push(Level {
                nodes: Box::new([self.root; CHILDREN]),
                count: 1,
                taken: 0,
            });
        }
        self.levels[0].taken = 0;
        let (mut depth, mut batches) = (0, 0u64);
        loop {
            if self.levels[depth].taken == self.levels[depth].count {
                let Some(above) = depth.checked_sub(1) else {
                    return self.round.look_up(self.tally);
                };
                depth = above;
                continue;
            }
            if let Some(goal) =
                self.expand(depth, prefix.get(depth).map_or(15, |&step| 1 << step as u8))
            {
                return Err(Exit::Solved(self.path(depth + 1, goal)));
            }
            (depth, batches) = (depth + 1, batches + 1);
            if batches % 1024 == 0 {
                self.round.look_up(self.tally)?;
            }
        }
    }

    /// An estimate has the parity of the true distance, so the least that passes the bound does so by two.
    fn take_tally(&mut self) -> Tally {
        Tally {
            least_excess: self.round.bound + 2,
            ..std::mem::take(&mut self.tally)
        }
    }
}
