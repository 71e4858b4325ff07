//! From the engines' homes back to the tiles that a user knows.

use super::board::Board;
use super::position::Position;

pub(super) struct TileNames<'a> {
    /// Gives the shape and the goal.
    board: &'a Board,
    /// By home, the number of its tile.
    tile_of_home: Vec<u16>,
    /// By home, whether it belongs to a free tile other than the blank.
    is_free_tile: Vec<bool>,
    /// The numbers of those tiles, in rising order.
    free_tiles: Vec<u16>,
}

impl<'a> TileNames<'a> {
    /// For states whose homes are those of `position`, which is the board's.
    pub fn new(board: &'a Board, position: &Position) -> Self {
        let mut is_free_tile = position.free.clone();
        is_free_tile[position.blank_home] = false;
        let mut tile_of_home = vec![0; board.tiles.len()];
        let mut free_tiles = Vec::new();
        for (&home, &tile) in position.homes.iter().zip(&board.tiles) {
            tile_of_home[usize::from(home)] = tile;
            if is_free_tile[usize::from(home)] {
                free_tiles.push(tile);
            }
        }
        free_tiles.sort_unstable();
        Self {
            board,
            tile_of_home,
            is_free_tile,
            free_tiles,
        }
    }

    /// The board with a permutation of the homes.
    pub fn board(&self, homes: &[u16]) -> Board {
        let tile = |&home: &u16| self.tile_of_home[usize::from(home)];
        self.with_tiles(homes.iter().map(tile).collect())
    }

    /// One of the boards that a state stands for if its free tiles are alike: the one that has them
    /// in rising order.
    pub fn representative(&self, homes: &[u16]) -> Board {
        let mut tiles = Vec::with_capacity(homes.len());
        let mut free_placed = 0;
        for home in homes.iter().map(|&home| usize::from(home)) {
            if self.is_free_tile[home] {
                tiles.push(self.free_tiles[free_placed]);
                free_placed += 1;
            } else {
                tiles.push(self.tile_of_home[home]);
            }
        }
        self.with_tiles(tiles)
    }

    /// By cell, the tile's number, or `None` for a free tile. The blank is always 0.
    pub fn without_free_tiles(&self, homes: &[u16]) -> Vec<Option<usize>> {
        let mut tiles = vec![None; homes.len()];
        for (tile, &home) in tiles.iter_mut().zip(homes) {
            if !self.is_free_tile[usize::from(home)] {
                *tile = Some(self.tile_of_home[usize::from(home)].into());
            }
        }
        tiles
    }

    fn with_tiles(&self, tiles: Vec<u16>) -> Board {
        Board {
            shape: self.board.shape,
            tiles,
            goal: self.board.goal.clone(),
        }
    }
}
