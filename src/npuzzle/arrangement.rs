//! Tiles in cells, row by row: the arrangements that have names, and the checks on all others.
//!
//! A *whole* arrangement has each of `0..cells` once, with 0 for the blank. A *partial* one has
//! each at most once, and `None` in the cells that may hold anything.

use super::moves::Move;
use super::shape::Shape;
use crate::base::words::counted;
use crate::{Error, Result};

/// `1 2 3/4 5 6/7 8 0`.
pub(super) fn blank_last(shape: Shape) -> Vec<u16> {
    let cells = shape.cells();
    (1..=cells).map(|tile| (tile % cells) as u16).collect()
}

/// The tiles of [`blank_last`] in the cells whose row and column `is_kept` accepts.
pub(super) fn part_of_blank_last(
    shape: Shape,
    is_kept: impl Fn([usize; 2]) -> bool,
) -> Vec<Option<u16>> {
    let mut part = vec![None; shape.cells()];
    for (cell, tile) in blank_last(shape).into_iter().enumerate() {
        if is_kept(shape.place(cell)) {
            part[cell] = Some(tile);
        }
    }
    part
}

/// Fills the open cells with the missing tiles in rising order, and with the blank last.
pub(super) fn filled(partial: &[Option<u16>]) -> Vec<u16> {
    let mut is_placed = vec![false; partial.len()];
    for &tile in partial.iter().flatten() {
        is_placed[usize::from(tile)] = true;
    }
    let blank_last = (1..partial.len()).chain([0]);
    let mut missing = blank_last.filter(|&tile| !is_placed[tile]);
    let mut whole = Vec::with_capacity(partial.len());
    for &entry in partial {
        whole.push(match entry {
            Some(tile) => tile,
            None => missing
                .next()
                .expect("a tile is missing for each open cell") as u16,
        });
    }
    whole
}

/// Numbers the cells clockwise from the top left, turning at an edge or at a numbered cell.
pub(super) fn snail(shape: Shape) -> Vec<u16> {
    // The moves that take the blank right, down, left and up. The first is the current heading.
    let mut headings = [Move::Left, Move::Up, Move::Right, Move::Down];
    let mut tiles = vec![0; shape.cells()];
    let mut cell = 0;
    for tile in 1..shape.cells() {
        tiles[cell] = tile as u16;
        let ahead = shape.source(cell, headings[0]);
        if ahead.is_none_or(|next| tiles[next] != 0) {
            headings.rotate_left(1);
        }
        cell = cell.wrapping_add_signed(shape.offset(headings[0]));
    }
    tiles
}

/// Where the first tile stands that is out of range or repeated, and what is wrong with it.
pub(super) fn first_fault(tiles: &[usize]) -> Option<(usize, String)> {
    let mut seen = vec![false; tiles.len()];
    let mut first_bad = None;
    for (at, &tile) in tiles.iter().enumerate() {
        if tile < tiles.len() && !seen[tile] {
            seen[tile] = true;
        } else if first_bad.is_none() {
            first_bad = Some(at);
        }
    }
    // There are as many tiles as numbers, so one is bad exactly when one is missing.
    let at = first_bad?;
    let missing = tile_name(seen.iter().position(|&is_seen| !is_seen)?);
    let bad = tile_name(tiles[at]);
    let fault = if tiles[at] < tiles.len() {
        format!("has {bad} twice, and lacks {missing}")
    } else {
        let largest = tiles.len() - 1;
        format!("has {bad} though its tiles run to {largest}, and lacks {missing}")
    };
    Some((at, fault))
}

fn tile_name(tile: usize) -> String {
    if tile == 0 {
        "the blank".to_owned()
    } else {
        format!("tile {tile}")
    }
}

/// The tiles as they are stored, if they fill the shape once each. Errors call them `what`.
pub(super) fn permutation(what: &str, shape: Shape, tiles: &[usize]) -> Result<Vec<u16>> {
    check_length(what, shape, tiles.len())?;
    match first_fault(tiles) {
        Some((_, fault)) => Err(Error::input(format!("{what} {fault}"))),
        None => Ok(tiles.iter().map(|&tile| tile as u16).collect()),
    }
}

/// A goal as it is stored, if it fills the shape and has no tile twice.
pub(super) fn partial(shape: Shape, entries: &[Option<usize>]) -> Result<Vec<Option<u16>>> {
    check_length("the goal", shape, entries.len())?;
    let mut seen = vec![false; entries.len()];
    for &tile in entries.iter().flatten() {
        if tile >= entries.len() {
            return Err(Error::input(format!(
                "the goal has tile {tile} though its tiles run to {}",
                entries.len() - 1
            )));
        }
        if seen[tile] {
            let message = format!("the goal has {} twice", tile_name(tile));
            return Err(Error::input(message).with_hint("write * where any tile may stand"));
        }
        seen[tile] = true;
    }
    let narrow = |entry: &Option<usize>| entry.map(|tile| tile as u16);
    Ok(entries.iter().map(narrow).collect())
}

/// The same goal, made whole if it has one open cell, since that can hold only the missing tile.
pub(super) fn with_lone_gap_filled(goal: Vec<Option<u16>>) -> Vec<Option<u16>> {
    let open_cells = goal.iter().filter(|entry| entry.is_none()).count();
    if open_cells == 1 {
        return as_goal(&filled(&goal));
    }
    goal
}

/// The goal that wants each of these tiles where it stands.
pub(super) fn as_goal(tiles: &[u16]) -> Vec<Option<u16>> {
    tiles.iter().copied().map(Some).collect()
}

fn check_length(what: &str, shape: Shape, length: usize) -> Result<()> {
    if length != shape.cells() {
        return Err(Error::input(format!(
            "{what} has {}, but {shape} takes {}, the blank included",
            counted(length, "tile"),
            shape.cells()
        )));
    }
    Ok(())
}
