//! Panels laid out on A4 pages, each scaled to a slot of its own.

use super::font::fitting_size;
use super::panel::Panel;
use crate::base::drawing::{canvas, label};
use svg::Node;
use svg::node::element::Group;

const PAGE_WIDTH: f64 = 794.0;
const PAGE_HEIGHT: f64 = 1123.0;
const PAGE_WIDTH_MM: usize = 210;
const PAGE_HEIGHT_MM: usize = 297;
const MARGIN: f64 = 50.0;
const HEADING_HEIGHT: f64 = 30.0;
const HEADING_FONT: f64 = 24.0;
/// The share of its slot's width that a panel may fill, so that neighbours do not touch.
const PANEL_SHARE: f64 = 0.96;
/// Grids larger than this get fewer panels on a page.
const LARGEST_SMALL_GRID: usize = 9;

/// Pages of puzzles, followed by pages of their answers.
#[derive(Clone, Debug)]
pub struct Sheet {
    pages: Vec<Page>,
}

#[derive(Clone, Debug)]
struct Page {
    heading: String,
    layout: PageLayout,
    panels: Vec<Panel>,
}

/// How many panels fit on a page.
#[derive(Clone, Copy, Debug)]
struct PageLayout {
    across: usize,
    down: usize,
}

const TWO_A_PAGE: PageLayout = PageLayout { across: 1, down: 2 };
const SIX_A_PAGE: PageLayout = PageLayout { across: 2, down: 3 };
const TWELVE_A_PAGE: PageLayout = PageLayout { across: 3, down: 4 };

impl Sheet {
    /// Lays the panels out on A4 pages: first without their solutions, then smaller and with them.
    pub fn new(heading: &str, panels: &[Panel]) -> Self {
        let has_large_grid = panels
            .iter()
            .any(|panel| panel.grid_size() > LARGEST_SMALL_GRID);
        let (puzzle_layout, answer_layout) = if has_large_grid {
            (TWO_A_PAGE, SIX_A_PAGE)
        } else {
            (SIX_A_PAGE, TWELVE_A_PAGE)
        };
        let puzzles: Vec<Panel> = panels.iter().map(Panel::without_solution).collect();
        let mut sheet = Self { pages: Vec::new() };
        sheet.add_pages(heading, puzzle_layout, &puzzles);
        sheet.add_pages(&format!("{heading}: answers"), answer_layout, panels);
        sheet
    }

    /// An SVG file for each page.
    pub fn pages(&self) -> impl Iterator<Item = String> {
        self.pages.chunks(1).map(stack)
    }

    /// One tall SVG file, with the pages one under the other.
    pub fn svg(&self) -> String {
        stack(&self.pages)
    }

    /// Whether a file opens with the very tag that each of our pages does.
    pub(crate) fn is_page(file: &[u8]) -> bool {
        let blank = Page {
            heading: String::new(),
            layout: SIX_A_PAGE,
            panels: Vec::new(),
        };
        let page = stack(&[blank]);
        let opening_tag = page.lines().next().unwrap_or_default();
        file.starts_with(opening_tag.as_bytes())
    }

    fn add_pages(&mut self, heading: &str, layout: PageLayout, panels: &[Panel]) {
        for panels in panels.chunks(layout.across * layout.down) {
            self.pages.push(Page {
                heading: heading.to_owned(),
                layout,
                panels: panels.to_vec(),
            });
        }
    }
}

/// An SVG file with these pages one under the other.
fn stack(pages: &[Page]) -> String {
    let mut document = canvas(PAGE_WIDTH, PAGE_HEIGHT * pages.len() as f64)
        .set("width", format!("{PAGE_WIDTH_MM}mm"))
        .set("height", format!("{}mm", PAGE_HEIGHT_MM * pages.len()));
    for (index, page) in pages.iter().enumerate() {
        let top = PAGE_HEIGHT * index as f64;
        document.append(page.draw().set("transform", format!("translate(0 {top})")));
    }
    document.to_string()
}

impl Page {
    fn draw(&self) -> Group {
        let usable_width = PAGE_WIDTH - 2.0 * MARGIN;
        let font = fitting_size(&self.heading, usable_width, HEADING_FONT);
        let heading = label(&self.heading, PAGE_WIDTH / 2.0, MARGIN, font);
        let mut page = Group::new().add(heading.set("font-weight", "bold"));

        let PageLayout { across, down } = self.layout;
        let top = MARGIN + HEADING_HEIGHT;
        let slot_width = usable_width / across as f64;
        let slot_height = (PAGE_HEIGHT - top - MARGIN) / down as f64;
        for (index, panel) in self.panels.iter().enumerate() {
            let (width, height) = panel.extent();
            let scale = (PANEL_SHARE * slot_width / width).min(slot_height / height);
            let slot_left = MARGIN + (index % across) as f64 * slot_width;
            let x = slot_left + (slot_width - scale * width) / 2.0;
            let y = top + (index / across) as f64 * slot_height;
            let transform = format!("translate({x:.1} {y:.1}) scale({scale:.3})");
            page.append(panel.draw().set("transform", transform));
        }
        page
    }
}
