//! One puzzle with what is printed about it. As a picture of its own it has a title, the grid, and
//! below that the names of its variants and its constraints as they were written.

use super::font::{Face, Font};
use super::grid::GridPicture;
use super::scene::{Anchor, Lettering, Scene};
use super::setup::Ink;
use super::{svg, wrap};
use crate::base::outcome::separate_stop;
use crate::towers::deduction::{Deducer, Level};
use crate::towers::puzzle::Puzzle;
use crate::towers::solution::Solution;
use crate::{Budget, Error, Result, Stop};

/// The side of a cell.
const CELL: f64 = 40.0;
/// The height of the strips for the title and the variants.
const STRIP: f64 = 26.0;
/// The room on either side of text.
const TEXT_MARGIN: f64 = 8.0;

const TITLE_FONT: Font = Face::Bold.at(16.0);
const SMALLEST_TITLE: f64 = 6.0;
const VARIANTS_FONT: Font = Face::Regular.at(13.0);
const CONSTRAINT_FONT: Font = Face::Monospace.at(10.0);

/// One puzzle as it is drawn.
#[derive(Clone, Debug)]
pub struct Panel {
    pub(super) number: Option<usize>,
    pub(super) title: String,
    pub(super) level: Option<Level>,
    pub(super) puzzle: Puzzle,
    pub(super) solution: Option<Solution>,
}

impl Panel {
    /// The puzzle under a title, without its solution.
    pub fn new(title: impl Into<String>, puzzle: Puzzle) -> Self {
        Self {
            number: None,
            title: title.into(),
            level: None,
            puzzle,
            solution: None,
        }
    }

    /// The same with the other cells filled in, in blue. It is an error if the solution is another
    /// puzzle's.
    pub fn with_solution(mut self, solution: &Solution) -> Result<Self> {
        let Ok(solution) = Solution::checked(&self.puzzle, &solution.grid()) else {
            return Err(Error::input(
                "the solution does not solve the panel's puzzle",
            ));
        };
        self.solution = Some(solution);
        Ok(self)
    }

    /// The same with a number, which a [`Sheet`](super::Sheet) prints before the title and above
    /// the answer.
    #[must_use]
    pub fn with_number(mut self, number: usize) -> Self {
        self.number = Some(number);
        self
    }

    /// The same with a level, which a [`Sheet`](super::Sheet) prints after the title.
    #[must_use]
    pub fn with_level(mut self, level: Level) -> Self {
        self.level = Some(level);
        self
    }

    /// The level of the puzzle, which is known to be unique and has no constraints.
    pub(crate) fn grade(&self, budget: &Budget) -> Result<Result<Level, Stop>> {
        separate_stop(Deducer::new(&self.puzzle).grade(&self.puzzle, budget))
    }

    /// The panel as an SVG file.
    pub fn svg(&self) -> String {
        self.svg_in(Ink::Colour)
    }

    /// The panel as an SVG file, in this ink.
    pub fn svg_in(&self, ink: Ink) -> String {
        // The counts take the room of one cell on each side.
        let width = (self.puzzle.size() + 2) as f64 * CELL;
        let text_width = width - 2.0 * TEXT_MARGIN;
        let mut scene = Scene::default();

        let (lines, font) = wrap::fit(&self.title, TITLE_FONT, SMALLEST_TITLE, (text_width, STRIP));
        let lettering = Lettering::black(font, Anchor::Middle);
        scene.paragraph(&lines, (width / 2.0, TEXT_MARGIN), lettering);

        let grid = GridPicture {
            puzzle: &self.puzzle,
            solution: self.solution.as_ref(),
            ink,
            corner: (CELL, STRIP + CELL),
            cell: CELL,
        };
        grid.draw(&mut scene);
        let below_grid = STRIP + width;

        let variants = self.puzzle.rules().to_string();
        let font = VARIANTS_FONT.shrunk_to(&variants, text_width);
        let lettering = Lettering::black(font, Anchor::Middle).coloured(ink.captions());
        scene.text(
            &variants,
            (width / 2.0, below_grid + TEXT_MARGIN),
            lettering,
        );

        let top = if variants.is_empty() {
            below_grid
        } else {
            below_grid + STRIP
        };
        let mut lines = Vec::new();
        for constraint in self.puzzle.constraints() {
            let closed = format!("{constraint};");
            lines.extend(wrap::lines(&closed, CONSTRAINT_FONT, text_width));
        }
        let lettering = Lettering::black(CONSTRAINT_FONT, Anchor::Start);
        let bottom = scene.paragraph(&lines, (TEXT_MARGIN, top), lettering);

        let height = (bottom + TEXT_MARGIN).max(below_grid + STRIP);
        svg::picture(&scene, (width, height))
    }
}
