//! How a beam's boards are laid out, and what a move does to a board and to its score.

use super::features::{BLANK, Code, NEIGHBOURS, REACH, WALL, code_of, offset_from_centre};
use super::score::Scorer;
use super::slots::{SlotMut, Slots};
use crate::npuzzle::moves::Move;
use crate::npuzzle::position::Position;
use xxhash_rust::xxh3::xxh3_64;

/// A row and a column.
pub type Place = [u8; 2];

/// The walls around the codes are this thick, so that the pairs of any move lie within them.
const BORDER: usize = REACH + 1;
const WINDOW_SIDE: usize = 2 * BORDER + 1;

/// What a beam knows of a board without looking at it.
#[derive(Clone, Copy, Default)]
pub struct Summary {
    /// The sum over the tiles of their keys times their cells, less that of the start.
    pub hash: u64,
    /// Only differences between scores mean anything.
    pub score: i32,
    /// The Manhattan distance of the tiles that are not free.
    pub distance: u32,
}

#[derive(Clone, Copy)]
struct Tile {
    /// A random number, less the blank's. Free tiles are alike, and share theirs.
    key: u64,
    /// The tile's entry in `displacements` is this, less the `displacement_index` of its place.
    home_index: u32,
}

/// What a tile with one displacement adds, whatever is around it.
#[derive(Clone, Copy, Default)]
struct Displacement {
    score: i32,
    distance: u16,
    code: Code,
}

/// What the blank in one cell adds.
#[derive(Clone, Copy)]
struct BlankCell {
    score: i32,
    offset_from_centre: f32,
}

/// What all boards of a beam share.
pub struct Layout<'a> {
    scorer: &'a Scorer,
    width: usize,
    /// Between rows of codes. One wall ends a row and begins the next.
    stride: usize,
    /// By home.
    tiles: Vec<Tile>,
    /// Row by row, from the most negative. Zeros follow for the free tiles.
    displacements: Vec<Displacement>,
    /// By cell.
    blank_cells: Vec<BlankCell>,
    /// Where the blank must end, unless it is free.
    blank_home: Option<Place>,
    /// The weight of the blank's offset from the centre, over the squared Manhattan distance.
    centre_weight: f32,
}

/// A board as it is seen from its blank.
pub struct Surroundings<'a> {
    /// The codes of a square whose middle is the blank.
    rows: [&'a [Code; WINDOW_SIDE]; WINDOW_SIDE],
    homes: &'a [u16],
    cell: usize,
    displacement_index: usize,
    /// The board's summary, without the part of its score that is the blank's.
    without_blank: Summary,
}

impl Surroundings<'_> {
    #[inline(always)]
    pub fn allows(&self, step: Move) -> bool {
        self.code(NEIGHBOURS[step as usize]) != WALL
    }

    #[inline(always)]
    fn code(&self, [down, right]: [i32; 2]) -> Code {
        self.rows[(BORDER as i32 + down) as usize][(BORDER as i32 + right) as usize]
    }
}

pub fn place_of(position: &Position, cell: usize) -> Place {
    position.shape.place(cell).map(|index| index as u8)
}

impl<'a> Layout<'a> {
    pub fn new(start: &Position, scorer: &'a Scorer) -> Self {
        let shape = start.shape;
        let width = shape.width as i32;
        let height = shape.height as i32;
        let mut displacements = Vec::new();
        for rows in -height..height {
            for columns in -width..width {
                displacements.push(Displacement {
                    score: scorer.alone([rows, columns]),
                    distance: (rows.abs() + columns.abs()) as u16,
                    code: code_of([rows, columns]),
                });
            }
        }
        let index_of = |[row, column]: [usize; 2]| row * 2 * shape.width + column;
        let no_displacement = index_of([shape.height, shape.width]);
        let free_index = displacements.len() + no_displacement;
        if start.is_partial() {
            displacements.resize(free_index + 1, Displacement::default());
        }

        let is_blank_free = start.free[start.blank_home];
        let blank_key = xxh3_64(b"blank");
        let mut tiles = Vec::new();
        let mut blank_cells = Vec::new();
        for cell in 0..shape.cells() {
            let mut tile = Tile {
                key: blank_key.wrapping_neg(),
                home_index: free_index as u32,
            };
            if !start.free[cell] {
                tile.key = tile.key.wrapping_add(xxh3_64(&(cell as u32).to_le_bytes()));
                tile.home_index = (no_displacement + index_of(shape.place(cell))) as u32;
            }
            tiles.push(tile);
            let distance = shape.distance(cell, start.blank_home) as i32;
            blank_cells.push(BlankCell {
                score: scorer.blank_distance * distance,
                offset_from_centre: offset_from_centre(shape, cell),
            });
        }
        Self {
            scorer,
            width: shape.width,
            stride: shape.width + BORDER,
            tiles,
            displacements,
            blank_cells,
            blank_home: if is_blank_free {
                None
            } else {
                Some(place_of(start, start.blank_home))
            },
            centre_weight: scorer.centre_weight(shape),
        }
    }

    /// Slots of which the first holds the position.
    pub fn slots(&self, start: &Position) -> Slots {
        let rows = start.shape.height + 2 * BORDER;
        let mut codes = vec![WALL; rows * self.stride + BORDER];
        for (cell, home) in start.tiles() {
            let place = place_of(start, cell);
            codes[self.code_index(place)] = self.code(home, place);
        }
        codes[self.code_index(place_of(start, start.blank))] = BLANK;
        Slots::new(codes, start.homes.clone())
    }

    #[inline(always)]
    pub fn is_goal(&self, summary: Summary, blank: Place) -> bool {
        summary.distance == 0 && self.blank_home.is_none_or(|home| home == blank)
    }

    #[inline(always)]
    pub fn surroundings<'b>(
        &self,
        board: &'b SlotMut<'_>,
        summary: Summary,
        blank: Place,
    ) -> Surroundings<'b> {
        let first = self.window_index(blank);
        let mut rows = [&[WALL; WINDOW_SIDE]; WINDOW_SIDE];
        for (index, row) in rows.iter_mut().enumerate() {
            let rest = &board.codes[first + index * self.stride..];
            *row = rest.first_chunk().expect("the border holds the window");
        }
        let cell = self.cell(blank);
        Surroundings {
            rows,
            homes: board.homes,
            cell,
            displacement_index: self.displacement_index(blank),
            without_blank: Summary {
                score: summary.score - self.blank_score(cell, summary.distance),
                ..summary
            },
        }
    }

    /// The summary after a legal move, which is not made.
    #[inline(always)]
    pub fn probe(&self, board: &Surroundings<'_>, step: Move) -> Summary {
        let [down, right] = NEIGHBOURS[step as usize];
        let moved_by = |index: usize, stride: usize| {
            index.wrapping_add_signed(down as isize * stride as isize + right as isize)
        };
        let source = moved_by(board.cell, self.width);
        let tile = self.tiles[usize::from(board.homes[source])];
        let home = tile.home_index as usize;
        let old = self.displacements[home - moved_by(board.displacement_index, 2 * self.width)];
        let new = self.displacements[home - board.displacement_index];

        let old_pairs = self.scorer.pairs_of(old.code);
        let new_pairs = self.scorer.pairs_of(new.code);
        // Among the blank's neighbours the tile still stands in the cell that it leaves.
        let mut change = new.score - old.score - new_pairs.with(step as usize, old.code);
        for (neighbour, &[rows, columns]) in NEIGHBOURS.iter().enumerate() {
            change += new_pairs.with(neighbour, board.code([rows, columns]));
        }
        for (neighbour, &[rows, columns]) in NEIGHBOURS.iter().enumerate() {
            change -= old_pairs.with(neighbour, board.code([rows + down, columns + right]));
        }

        let before = board.without_blank;
        let distance = before.distance + u32::from(new.distance) - u32::from(old.distance);
        let cells_moved = (board.cell as u64).wrapping_sub(source as u64);
        Summary {
            hash: before.hash.wrapping_add(tile.key.wrapping_mul(cells_moved)),
            score: before.score + change + self.blank_score(source, distance),
            distance,
        }
    }

    /// Makes a legal move, and gives the blank's new place.
    #[inline(always)]
    pub fn slide(&self, board: &mut SlotMut<'_>, blank: Place, step: Move) -> Place {
        let [down, right] = NEIGHBOURS[step as usize];
        let source = [
            blank[0].wrapping_add(down as u8),
            blank[1].wrapping_add(right as u8),
        ];
        let home = board.homes[self.cell(source)];
        board.homes[self.cell(blank)] = home;
        board.codes[self.code_index(blank)] = self.code(home.into(), blank);
        board.codes[self.code_index(source)] = BLANK;
        source
    }

    /// Starts to bring the part of a board that is near the blank into the cache.
    #[inline(always)]
    pub fn prefetch(&self, slots: &Slots, slot: u32, blank: Place) {
        let code = self.code_index(blank);
        let reach = REACH * self.stride;
        slots.prefetch(slot, [code - reach, code + reach], self.cell(blank));
    }

    #[inline(always)]
    fn blank_score(&self, cell: usize, distance: u32) -> i32 {
        let blank = self.blank_cells[cell];
        let distance = distance as f32;
        blank.score + (self.centre_weight * distance * distance * blank.offset_from_centre) as i32
    }

    /// The code of a home's tile, if it stood at this place.
    #[inline(always)]
    fn code(&self, home: usize, place: Place) -> Code {
        let home_index = self.tiles[home].home_index as usize;
        self.displacements[home_index - self.displacement_index(place)].code
    }

    #[inline(always)]
    fn cell(&self, [row, column]: Place) -> usize {
        usize::from(row) * self.width + usize::from(column)
    }

    #[inline(always)]
    fn displacement_index(&self, [row, column]: Place) -> usize {
        usize::from(row) * 2 * self.width + usize::from(column)
    }

    /// Where the square of codes around a place begins.
    #[inline(always)]
    fn window_index(&self, [row, column]: Place) -> usize {
        usize::from(row) * self.stride + usize::from(column)
    }

    #[inline(always)]
    fn code_index(&self, place: Place) -> usize {
        self.window_index(place) + BORDER * self.stride + BORDER
    }
}
