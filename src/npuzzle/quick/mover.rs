//! Moving one tile, or the blank, across a board without disturbing the cells that are locked.
//!
//! The caller locks cells so that there is always a way round them.

use crate::npuzzle::moves::Move;
use crate::npuzzle::position::{Position, inverse};
use rustc_hash::FxHashSet;
use std::collections::VecDeque;

/// The blank walks straight until it is this near its target, and only then searches for a way.
const SEARCH_DISTANCE: usize = 3;

pub struct TileMover {
    position: Position,
    /// By home, the cell where its tile is. The blank's entry is not kept up to date.
    cell_of: Vec<u16>,
    locked: Vec<bool>,
    moves: Vec<Move>,
    /// By cell. An entry counts only if its `search` is `searches`, so none is ever cleared.
    reached: Vec<Reached>,
    /// How many searches for the blank's way there have been.
    searches: u32,
}

/// Which search last reached a cell, and from which neighbour.
#[derive(Clone, Copy, Default)]
struct Reached {
    search: u32,
    from: usize,
}

/// The cells of the blank and of the tiles that a search within a window follows.
#[derive(Clone, PartialEq, Eq, Hash)]
struct WindowState {
    blank: usize,
    tiles: Vec<usize>,
}

impl TileMover {
    pub fn new(position: Position) -> Self {
        let cells = position.shape.cells();
        Self {
            cell_of: inverse(&position.homes),
            position,
            locked: vec![false; cells],
            moves: Vec::new(),
            reached: vec![Reached::default(); cells],
            searches: 0,
        }
    }

    /// The home of the tile in a cell.
    pub fn home_at(&self, cell: usize) -> usize {
        self.position.homes[cell].into()
    }

    pub fn into_moves(self) -> Vec<Move> {
        self.moves
    }

    pub fn is_home(&self, home: usize) -> bool {
        self.cell_of(home) == home
    }

    pub fn lock(&mut self, cell: usize) {
        self.locked[cell] = true;
    }

    pub fn unlock(&mut self, cell: usize) {
        self.locked[cell] = false;
    }

    /// Slides the tile of a home towards `target` until it is in one of the `destinations`, and
    /// locks it there.
    pub fn bring_tile(&mut self, home: usize, destinations: &[usize], target: usize) {
        let shape = self.position.shape;
        loop {
            let cell = self.cell_of(home);
            self.lock(cell);
            if destinations.contains(&cell) {
                return;
            }
            // Taking the step nearest to the blank makes the tile zigzag, at three moves a step
            // instead of five.
            let next = self
                .steps_towards(cell, target)
                .min_by_key(|&next| shape.distance(next, self.position.blank))
                .expect("locked lines never stand between a tile and its target");
            self.bring_blank(&[next], next);
            self.unlock(cell);
            self.shift(cell);
        }
    }

    /// Moves the blank towards `target` until it is in one of the `destinations`.
    pub fn bring_blank(&mut self, destinations: &[usize], target: usize) {
        let shape = self.position.shape;
        while shape.distance(self.position.blank, target) > SEARCH_DISTANCE
            && !destinations.contains(&self.position.blank)
        {
            let Some(next) = self.steps_towards(self.position.blank, target).next() else {
                break;
            };
            self.shift(next);
        }
        let mut cell = self
            .nearest_reachable(destinations)
            .expect("the blank can always go round the locked cells");
        let mut way_back = Vec::new();
        while cell != self.position.blank {
            way_back.push(cell);
            cell = self.reached[cell].from;
        }
        for &cell in way_back.iter().rev() {
            self.shift(cell);
        }
    }

    /// Brings the tiles of a few homes there in the fewest moves, by breadth-first search within a
    /// small window of cells that holds those tiles and the blank.
    pub fn solve_window(&mut self, window: &[usize], homes: &[usize]) {
        let start = WindowState {
            blank: self.position.blank,
            tiles: homes.iter().map(|&home| self.cell_of(home)).collect(),
        };
        debug_assert!(window.contains(&start.blank));
        debug_assert!(start.tiles.iter().all(|cell| window.contains(cell)));
        let mut seen = FxHashSet::from_iter([start.clone()]);
        // Each state, with the cells that the blank goes through to reach it.
        let mut queue = VecDeque::from([(start, Vec::new())]);
        while let Some((state, way)) = queue.pop_front() {
            if state.tiles == homes {
                for cell in way {
                    self.shift(cell);
                }
                return;
            }
            for source in self.position.shape.neighbours(state.blank) {
                if !window.contains(&source) {
                    continue;
                }
                let next = state.after_shift(source);
                if seen.insert(next.clone()) {
                    queue.push_back((next, [&way[..], &[source]].concat()));
                }
            }
        }
        unreachable!("on a solvable board, the tiles can be placed within the window");
    }

    fn cell_of(&self, home: usize) -> usize {
        usize::from(self.cell_of[home])
    }

    /// The neighbours of a cell that are unlocked and nearer to the target.
    fn steps_towards(&self, cell: usize, target: usize) -> impl Iterator<Item = usize> {
        let shape = self.position.shape;
        let distance = shape.distance(cell, target);
        shape
            .neighbours(cell)
            .filter(move |&next| !self.locked[next] && shape.distance(next, target) < distance)
    }

    /// The destination that the blank can reach soonest, by breadth-first search. The way there is
    /// left in `reached`.
    fn nearest_reachable(&mut self, destinations: &[usize]) -> Option<usize> {
        self.searches += 1;
        let search = self.searches;
        self.reached[self.position.blank].search = search;
        let mut queue = VecDeque::from([self.position.blank]);
        while let Some(cell) = queue.pop_front() {
            if destinations.contains(&cell) {
                return Some(cell);
            }
            for next in self.position.shape.neighbours(cell) {
                if !self.locked[next] && self.reached[next].search != search {
                    self.reached[next] = Reached { search, from: cell };
                    queue.push_back(next);
                }
            }
        }
        None
    }

    /// Slides the tile in a cell next to the blank, and records the move.
    fn shift(&mut self, source: usize) {
        debug_assert!(!self.locked[source]);
        let blank = self.position.blank;
        let step = self.position.shape.move_between(blank, source);
        self.moves
            .push(step.expect("the cell is next to the blank"));
        self.cell_of[usize::from(self.position.homes[source])] = blank as u16;
        self.position.shift(source);
    }
}

impl WindowState {
    fn after_shift(&self, source: usize) -> Self {
        let mut tiles = self.tiles.clone();
        for cell in &mut tiles {
            if *cell == source {
                *cell = self.blank;
            }
        }
        Self {
            blank: source,
            tiles,
        }
    }
}
