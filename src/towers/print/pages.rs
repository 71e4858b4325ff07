//! Filling the pages of a booklet.
//!
//! The first page opens with the title and the rules, and the others with a running head. What is
//! left of a page is cut into equal slots. A puzzle whose constraints do not fit a slot gets a page
//! to itself, and its list runs on over further pages if it must.

use super::block::{BookletPart, ConstraintLine, PanelBlock};
use super::font::{Face, Font};
use super::panel::Panel;
use super::scene::{Anchor, Lettering, Point, Scene};
use super::setup::PageSetup;
use super::{instructions, wrap};
use itertools::Itertools;

/// About 15 mm. The running head and the page number stand in it.
const MARGIN: f64 = 56.0;
/// From the edge of the paper to the middle of the running head or the page number.
const MARGIN_TEXT_INSET: f64 = 36.0;
const COLUMN_GAP: f64 = 32.0;
const ROW_GAP: f64 = 12.0;
const PARAGRAPH_GAP: f64 = 5.0;
/// The width of the names beside the rules.
const RULE_NAME_WIDTH: f64 = 76.0;
const TALLEST_TITLE: f64 = 64.0;
const SMALLEST_TITLE: f64 = 14.0;

const TITLE_FONT: Font = Face::Bold.at(28.0);
const ANSWERS_FONT: Font = Face::Bold.at(22.0);
const RULE_NAME_FONT: Font = Face::Bold.at(12.0);
const RULE_FONT: Font = Face::Regular.at(12.0);
const MARGIN_FONT: Font = Face::Regular.at(11.0);

pub(super) struct Pages<'a> {
    title: &'a str,
    setup: PageSetup,
    finished: Vec<Scene>,
    current: Scene,
    /// Where the slots of the current page start.
    top: f64,
    /// How many of those slots are taken.
    taken: usize,
}

impl<'a> Pages<'a> {
    /// The first page, with the title and the rules of these panels.
    pub fn new(title: &'a str, panels: &[Panel], setup: PageSetup) -> Self {
        let mut pages = Self {
            title,
            setup,
            finished: Vec::new(),
            current: Scene::default(),
            top: MARGIN,
            taken: 0,
        };
        pages.add_title(title, TITLE_FONT);
        pages.add_rules(panels);
        pages
    }

    /// Whether the puzzle fits a slot of the current page well, with so many to a page.
    pub fn has_room_for(&self, panel: &Panel, per_page: usize) -> bool {
        let (width, height) = self.slot_extent(per_page);
        PanelBlock::new(panel, BookletPart::Puzzles, width).fits_well(height)
    }

    pub fn add(&mut self, panel: &Panel, part: BookletPart, per_page: usize) {
        if self.taken == per_page {
            self.turn_page();
        }
        let (width, height) = self.slot_extent(per_page);
        let block = PanelBlock::new(panel, part, width);
        if block.fits(height) {
            let (across, _) = columns_and_rows(per_page);
            let left = MARGIN + (self.taken % across) as f64 * (width + COLUMN_GAP);
            let top = self.top + (self.taken / across) as f64 * (height + ROW_GAP);
            self.draw_block(&block, (left, top), height);
            self.taken += 1;
        } else {
            if self.taken > 0 {
                self.turn_page();
            }
            let (width, height) = self.slot_extent(1);
            let block = PanelBlock::new(panel, part, width);
            self.draw_block(&block, (MARGIN, self.top), height);
            self.taken = per_page;
        }
    }

    pub fn start_answers(&mut self) {
        self.turn_page();
        self.add_title("Answers", ANSWERS_FONT);
    }

    pub fn finish(mut self) -> Vec<Scene> {
        self.turn_page();
        self.finished
    }

    fn text_width(&self) -> f64 {
        self.setup.paper.pixels().0 - 2.0 * MARGIN
    }

    fn bottom(&self) -> f64 {
        self.setup.paper.pixels().1 - MARGIN
    }

    fn slot_extent(&self, per_page: usize) -> (f64, f64) {
        let (across, down) = columns_and_rows(per_page);
        let width = (self.text_width() + COLUMN_GAP) / across as f64 - COLUMN_GAP;
        let height = (self.bottom() - self.top + ROW_GAP) / down as f64 - ROW_GAP;
        (width, height)
    }

    fn add_title(&mut self, title: &str, font: Font) {
        let room = (self.text_width(), TALLEST_TITLE);
        let (lines, font) = wrap::fit(title, font, SMALLEST_TITLE, room);
        let lettering = Lettering::black(font, Anchor::Start);
        self.top = self
            .current
            .paragraph(&lines, (MARGIN, self.top), lettering)
            + PARAGRAPH_GAP;
    }

    fn add_rules(&mut self, panels: &[Panel]) {
        let puzzles = panels.iter().map(|panel| &panel.puzzle).collect_vec();
        for (name, text) in instructions::rules(&puzzles) {
            let lettering = Lettering::black(RULE_NAME_FONT, Anchor::Start);
            self.current
                .paragraph(&[name.to_owned()], (MARGIN, self.top), lettering);

            let lines = wrap::lines(&text, RULE_FONT, self.text_width() - RULE_NAME_WIDTH);
            let corner = (MARGIN + RULE_NAME_WIDTH, self.top);
            let lettering = Lettering::black(RULE_FONT, Anchor::Start);
            self.top = self.current.paragraph(&lines, corner, lettering) + PARAGRAPH_GAP;
        }
        self.top += ROW_GAP;
    }

    fn draw_block(&mut self, block: &PanelBlock<'_>, (left, top): Point, height: f64) {
        let mut y = block.draw(&mut self.current, (left, top), height, self.setup.ink);
        let may_run_over = !block.fits(height);
        for line in &block.constraints {
            if may_run_over && y + ConstraintLine::HEIGHT > self.bottom() {
                self.turn_page();
                y = self.top;
            }
            line.draw(&mut self.current, (left, y));
            y += ConstraintLine::HEIGHT;
        }
    }

    /// Closes the current page with its running head and its number, and starts an empty one.
    fn turn_page(&mut self) {
        let (width, height) = self.setup.paper.pixels();
        let lettering = Lettering::black(MARGIN_FONT, Anchor::Middle);
        let lettering = lettering.coloured(self.setup.ink.captions());
        let number = self.finished.len() + 1;
        let mut page = std::mem::take(&mut self.current);
        if number > 1 {
            let room = (self.text_width(), MARGIN_FONT.line_height());
            let (lines, _) = wrap::fit(self.title, MARGIN_FONT, MARGIN_FONT.size, room);
            page.text(&lines.concat(), (width / 2.0, MARGIN_TEXT_INSET), lettering);
        }
        let foot = (width / 2.0, height - MARGIN_TEXT_INSET);
        page.text(&format!("Page {number}"), foot, lettering);
        self.finished.push(page);
        self.top = MARGIN;
        self.taken = 0;
    }
}

/// The table that gives so many square grids the most room on an upright page.
fn columns_and_rows(per_page: usize) -> (usize, usize) {
    let across = match per_page {
        ..=2 => 1,
        3..=6 => 2,
        _ => 3,
    };
    (across, per_page.div_ceil(across))
}
