//! Solving a line at a time: the top row or the left column of what is left, whichever is shorter.
//!
//! What is left always keeps two whole lines besides the one in hand. So the blank can always go round a tile,
//! and only a line's last two tiles need care.

use crate::npuzzle::Move;
use crate::npuzzle::position::{Position, inverse};
use crate::{Budget, Stop};
use rustc_hash::FxHashMap;
use std::collections::VecDeque;

struct Builder {
    position: Position,
    /// By home: where its tile is.
    cell_of: Vec<u16>,
    locked: Vec<bool>,
    moves: Vec<Move>,
    /// For each cell, the last route that reached it and from where.
    reached: Vec<(u32, usize)>,
    routes: u32,
}

/// A solution, and how many of its moves come before only `corner` cells are left.
pub fn solve(start: &Position, corner: usize, budget: &Budget) -> Result<(Vec<Move>, usize), Stop> {
    // Solve for the goal with its blank pushed to the last cell, then take those pushes back.
    let (shape, mut goal) = (start.shape, Position::solved(start.shape, start.blank_home));
    let mut pushes = Vec::new();
    while let Some((step, source)) = shape
        .moves(goal.blank)
        .find(|&(_, source)| source > goal.blank)
    {
        goal.shift(source);
        pushes.push(step);
    }
    let renamed = inverse(&goal.homes);
    let homes: Vec<u16> = start
        .homes
        .iter()
        .map(|&home| renamed[usize::from(home)])
        .collect();
    let mut builder = Builder {
        cell_of: inverse(&homes),
        position: Position {
            homes,
            blank_home: goal.blank,
            ..*start
        },
        locked: vec![false; shape.cells()],
        moves: Vec::new(),
        reached: vec![(0, 0); shape.cells()],
        routes: 0,
    };
    let (mut done, mut before_corner) = ([0, 0], None);
    loop {
        budget.check()?;
        let left = [shape.height - done[0], shape.width - done[1]];
        if left[0] * left[1] <= corner {
            before_corner.get_or_insert(builder.moves.len());
        }
        if left == [2, 2] {
            break;
        }
        let axis = usize::from(left[1] > left[0]);
        let line = |depth: usize| {
            shape
                .line(axis, done[axis] + depth)
                .skip(done[1 - axis])
                .collect::<Vec<_>>()
        };
        builder.finish_line([line(0), line(1), line(2)]);
        done[axis] += 1;
    }
    let last = shape.cells() - 1;
    builder.separate_stop(
        &[last - shape.width - 1, last - shape.width, last - 1, last],
        &[last - shape.width - 1, last - shape.width, last - 1],
    );
    let before_corner = before_corner.unwrap_or(0);
    let mut moves = builder.moves;
    moves.extend(pushes.into_iter().rev().map(Move::opposite));
    let corner_moves = without_undoing(moves.split_off(before_corner));
    let mut moves = without_undoing(moves);
    let before_corner = moves.len();
    moves.extend(corner_moves);
    Ok((moves, before_corner))
}

fn without_undoing(moves: Vec<Move>) -> Vec<Move> {
    let mut kept: Vec<Move> = Vec::with_capacity(moves.len());
    for step in moves {
        if kept.pop_if(|last| *last == step.opposite()).is_none() {
            kept.push(step);
        }
    }
    kept
}

impl Builder {
    /// Brings home the tiles of the first of three neighbouring lines.
    fn finish_line(&mut self, lines: [Vec<usize>; 3]) {
        let [ordinary @ .., second_last, last] = &lines[0][..] else {
            return;
        };
        for &home in ordinary {
            self.bring(home, &|cell| cell == home, home);
        }
        let window: Vec<usize> = lines
            .iter()
            .flat_map(|line| &line[line.len() - 2..])
            .copied()
            .collect();
        if [*second_last, *last]
            .iter()
            .any(|&home| usize::from(self.cell_of[home]) != home)
        {
            self.bring(*second_last, &|cell| cell == *last, *last);
            self.bring(*last, &|cell| window.contains(&cell), window[3]);
            self.route(&|cell| window.contains(&cell), window[5]);
            window.iter().for_each(|&cell| self.locked[cell] = false);
            self.separate_stop(&window, &[*second_last, *last]);
        }
        (self.locked[*second_last], self.locked[*last]) = (true, true);
    }

    /// Slides a tile towards `target` until it has `arrived`, and locks it there.
    fn bring(&mut self, home: usize, arrived: &dyn Fn(usize) -> bool, target: usize) {
        let shape = self.position.shape;
        loop {
            let cell = usize::from(self.cell_of[home]);
            self.locked[cell] = true;
            // Taking the step nearest to the blank makes the tile zigzag, at three moves a step instead of five.
            let nearer = shape.neighbours(cell).filter(|&next| {
                !self.locked[next] && shape.distance(next, target) < shape.distance(cell, target)
            });
            let Some(next) = nearer
                .min_by_key(|&next| shape.distance(next, self.position.blank))
                .filter(|_| !arrived(cell))
            else {
                return;
            };
            if !self.route(&|cell| cell == next, next) {
                return;
            }
            self.locked[cell] = false;
            self.shift(cell);
        }
    }

    /// Moves the blank towards `target` through unlocked cells until it has `arrived`; false if it cannot.
    fn route(&mut self, arrived: &dyn Fn(usize) -> bool, target: usize) -> bool {
        let shape = self.position.shape;
        // From afar, walk straight; a search is needed only to get round something.
        while shape.distance(self.position.blank, target) > 3 && !arrived(self.position.blank) {
            let nearer = |&next: &usize| {
                !self.locked[next]
                    && shape.distance(next, target) < shape.distance(self.position.blank, target)
            };
            let Some(next) = shape.neighbours(self.position.blank).find(nearer) else {
                break;
            };
            self.shift(next);
        }
        self.routes += 1;
        self.reached[self.position.blank].0 = self.routes;
        let mut queue = VecDeque::from([self.position.blank]);
        while let Some(cell) = queue.pop_front() {
            if arrived(cell) {
                let back = std::iter::successors(Some(cell), |&cell| Some(self.reached[cell].1));
                let way: Vec<usize> = back
                    .take_while(|&cell| cell != self.position.blank)
                    .collect();
                way.into_iter().rev().for_each(|cell| self.shift(cell));
                return true;
            }
            for next in shape.neighbours(cell) {
                if !self.locked[next] && self.reached[next].0 != self.routes {
                    self.reached[next] = (self.routes, cell);
                    queue.push_back(next);
                }
            }
        }
        false
    }

    /// Brings a few tiles home in the fewest moves within a small window, which holds them and the blank.
    fn separate_stop(&mut self, window: &[usize], homes: &[usize]) {
        let shape = self.position.shape;
        let start = (
            self.position.blank,
            homes
                .iter()
                .map(|&home| usize::from(self.cell_of[home]))
                .collect::<Vec<_>>(),
        );
        let mut ways = FxHashMap::from_iter([(start.clone(), Vec::new())]);
        let mut queue = VecDeque::from([start]);
        while let Some(state) = queue.pop_front() {
            let (way, (blank, cells)) = (ways[&state].clone(), state);
            if cells == homes {
                return way.into_iter().for_each(|cell| self.shift(cell));
            }
            for source in shape
                .neighbours(blank)
                .filter(|source| window.contains(source))
            {
                let next = (
                    source,
                    cells
                        .iter()
                        .map(|&cell| if cell == source { blank } else { cell })
                        .collect(),
                );
                ways.entry(next).or_insert_with_key(|next| {
                    queue.push_back(next.clone());
                    [&way[..], &[source]].concat()
                });
            }
        }
    }

    fn shift(&mut self, source: usize) {
        let blank = self.position.blank;
        self.moves
            .extend(self.position.shape.move_between(blank, source));
        self.cell_of[usize::from(self.position.homes[source])] = blank as u16;
        self.position.shift(source);
    }
}
