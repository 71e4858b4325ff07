//! One puzzle or answer as a booklet has it: a heading, the grid, a caption, and the constraints.

use super::font::{Face, Font};
use super::grid::{COUNT_ROOM, GridPicture};
use super::panel::Panel;
use super::scene::{Anchor, Lettering, Point, Scene};
use super::setup::Ink;
use super::{instructions, wording, wrap};

/// The height of the heading, which is closed by a line.
const HEADING: f64 = 25.0;
const HEADING_STROKE: f64 = 0.5;
/// The room between the number, the title and the level.
const WORD_GAP: f64 = 10.0;
const ABOVE_GRID: f64 = 4.0;
/// The side of a cell is at most 2 cm, however much room there is.
const LARGEST_CELL: f64 = 76.0;
/// The share of a block's height that its constraints may take from the grid.
const CONSTRAINTS_SHARE: f64 = 0.42;
/// The share within which they leave a grid that is easy to write in.
const SMALL_CONSTRAINTS_SHARE: f64 = 0.3;
const ABOVE_CAPTION: f64 = 3.0;
const ABOVE_CONSTRAINTS: f64 = 4.0;
const BULLET_WIDTH: f64 = 10.0;

const NUMBER_FONT: Font = Face::Bold.at(15.0);
const TITLE_FONT: Font = Face::Regular.at(14.0);
const SMALLEST_TITLE: f64 = 9.0;
const LEVEL_FONT: Font = Face::Regular.at(12.0);
const CAPTION_FONT: Font = Face::Regular.at(11.0);
const SENTENCE_FONT: Font = Face::Regular.at(11.0);
const FORMULA_FONT: Font = Face::Monospace.at(10.0);

/// The half of a booklet that a block is in.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum BookletPart {
    Puzzles,
    Answers,
}

/// A line of the list of constraints.
pub(super) struct ConstraintLine {
    text: String,
    font: Font,
    has_bullet: bool,
}

impl ConstraintLine {
    pub const HEIGHT: f64 = 14.0;

    pub fn draw(&self, scene: &mut Scene, (left, top): Point) {
        let middle = top + Self::HEIGHT / 2.0;
        if self.has_bullet {
            let lettering = Lettering::black(SENTENCE_FONT, Anchor::Start);
            scene.text("•", (left, middle), lettering);
        }
        let lettering = Lettering::black(self.font, Anchor::Start);
        scene.text(&self.text, (left + BULLET_WIDTH, middle), lettering);
    }
}

/// A panel whose text has been broken into lines of one width.
pub(super) struct PanelBlock<'a> {
    panel: &'a Panel,
    part: BookletPart,
    width: f64,
    pub constraints: Vec<ConstraintLine>,
}

impl<'a> PanelBlock<'a> {
    pub fn new(panel: &'a Panel, part: BookletPart, width: f64) -> Self {
        let constraints = match part {
            BookletPart::Puzzles => constraint_lines(panel, width - BULLET_WIDTH),
            BookletPart::Answers => Vec::new(),
        };
        Self {
            panel,
            part,
            width,
            constraints,
        }
    }

    fn constraints_height(&self) -> f64 {
        self.constraints.len() as f64 * ConstraintLine::HEIGHT
    }

    /// Whether the constraints leave enough of this height for the grid.
    pub fn fits(&self, height: f64) -> bool {
        self.constraints_height() <= CONSTRAINTS_SHARE * height
    }

    /// Whether they also leave it large enough to write in with ease.
    pub fn fits_well(&self, height: f64) -> bool {
        self.constraints_height() <= SMALL_CONSTRAINTS_SHARE * height
    }

    /// Draws all but the constraints, and gives the top of their list. If the block
    /// [fits](Self::fits) the height, the list ends within it.
    pub fn draw(&self, scene: &mut Scene, (left, top): Point, height: f64, ink: Ink) -> f64 {
        self.draw_heading(scene, (left, top), ink);

        let puzzle = &self.panel.puzzle;
        let (solution, caption) = match self.part {
            BookletPart::Puzzles => (None, vec![instructions::caption(puzzle)]),
            BookletPart::Answers => (self.panel.solution.as_ref(), Vec::new()),
        };
        let grid_top = top + HEADING + ABOVE_GRID;
        let below_grid = ABOVE_CAPTION
            + caption.len() as f64 * CAPTION_FONT.line_height()
            + ABOVE_CONSTRAINTS
            + self.constraints_height().min(CONSTRAINTS_SHARE * height);
        let room = self.width.min(top + height - below_grid - grid_top);
        let cells = puzzle.size() as f64 + 2.0 * COUNT_ROOM;
        let cell = (room / cells).min(LARGEST_CELL);
        let centre = left + self.width / 2.0;
        let frame_left = centre - cell * puzzle.size() as f64 / 2.0;
        let grid = GridPicture {
            puzzle,
            solution,
            ink,
            corner: (frame_left, grid_top + COUNT_ROOM * cell),
            cell,
        };
        grid.draw(scene);

        let font = CAPTION_FONT.shrunk_to(&caption.concat(), self.width);
        let lettering = Lettering::black(font, Anchor::Middle).coloured(ink.captions());
        let caption_top = grid_top + cells * cell + ABOVE_CAPTION;
        scene.paragraph(&caption, (centre, caption_top), lettering) + ABOVE_CONSTRAINTS
    }

    /// The number, the title and the level. An answer needs only what tells whose it is.
    fn draw_heading(&self, scene: &mut Scene, (left, top): Point, ink: Ink) {
        let right = left + self.width;
        let middle = top + HEADING / 2.0;
        scene.line(
            (left, top + HEADING),
            (right, top + HEADING),
            HEADING_STROKE,
        );

        let mut title_left = left;
        if let Some(number) = self.panel.number {
            let number = format!("No. {number}");
            let lettering = Lettering::black(NUMBER_FONT, Anchor::Start);
            scene.text(&number, (left, middle), lettering);
            if self.part == BookletPart::Answers {
                return;
            }
            title_left += NUMBER_FONT.width(&number) + WORD_GAP;
        }

        let mut title_right = right;
        if let Some(level) = self.panel.level {
            let lettering = Lettering::black(LEVEL_FONT, Anchor::End).coloured(ink.captions());
            scene.text(level.name(), (right, middle), lettering);
            title_right -= LEVEL_FONT.width(level.name()) + WORD_GAP;
        }

        let room = (title_right - title_left, HEADING);
        let (lines, font) = wrap::fit(&self.panel.title, TITLE_FONT, SMALLEST_TITLE, room);
        let title_top = middle - lines.len() as f64 * font.line_height() / 2.0;
        let lettering = Lettering::black(font, Anchor::Start);
        scene.paragraph(&lines, (title_left, title_top), lettering);
    }
}

/// Each constraint as a sentence, or else as it was written.
fn constraint_lines(panel: &Panel, width: f64) -> Vec<ConstraintLine> {
    let Some(constraints) = panel.puzzle.compiled() else {
        return Vec::new();
    };
    let mut lines = Vec::new();
    for constraint in constraints.list() {
        let (text, font) = match wording::sentence(&constraint.parsed, panel.puzzle.size()) {
            Some(sentence) => (sentence, SENTENCE_FONT),
            None => (constraint.text.to_string(), FORMULA_FONT),
        };
        for (index, text) in wrap::lines(&text, font, width).into_iter().enumerate() {
            lines.push(ConstraintLine {
                text,
                font,
                has_bullet: index == 0,
            });
        }
    }
    lines
}
