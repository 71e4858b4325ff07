//! A booklet: how many puzzles and answers go on a page, and the files that it is written as.

use super::block::BookletPart;
use super::pages::Pages;
use super::panel::Panel;
use super::pdf::{self, Pdf};
use super::scene::Scene;
use super::setup::{PageSetup, Paper};
use super::svg;
use crate::Result;

/// Grids larger than this get fewer places on a page, and those larger than the next fewer still.
const LARGEST_SMALL_GRID: usize = 9;
const LARGEST_MEDIUM_GRID: usize = 16;

/// A booklet: its rules and pages of puzzles, followed by pages of their answers.
#[derive(Clone, Debug)]
pub struct Sheet {
    heading: String,
    paper: Paper,
    pages: Vec<Scene>,
}

impl Sheet {
    /// Lays the panels out on A4 pages: first without their solutions, then smaller and with them.
    pub fn new(heading: &str, panels: &[Panel]) -> Self {
        Self::lay_out(heading, panels, PageSetup::default())
    }

    /// The same with a choice of paper, ink and puzzles to a page. It is an error if that number is
    /// out of range.
    pub fn with_setup(heading: &str, panels: &[Panel], setup: PageSetup) -> Result<Self> {
        setup.validate()?;
        Ok(Self::lay_out(heading, panels, setup))
    }

    /// An SVG file for each page.
    pub fn pages(&self) -> impl Iterator<Item = String> {
        let pages = self.pages.chunks(1);
        pages.map(|page| svg::pages(page, self.paper))
    }

    /// One tall SVG file, with the pages one under the other.
    pub fn svg(&self) -> String {
        svg::pages(&self.pages, self.paper)
    }

    /// The pages as a PDF file. A sheet without panels gives one blank page.
    pub fn pdf(&self) -> Pdf {
        if self.pages.is_empty() {
            return pdf::write(&self.heading, &[Scene::default()], self.paper);
        }
        pdf::write(&self.heading, &self.pages, self.paper)
    }

    /// Whether a file opens with the very tag that each of our pages on some paper does.
    pub(crate) fn is_page(file: &[u8]) -> bool {
        Paper::ALL.iter().any(|&paper| {
            let page = svg::pages(&[Scene::default()], paper);
            let opening_tag = page.lines().next().unwrap_or_default();
            file.starts_with(opening_tag.as_bytes())
        })
    }

    fn lay_out(heading: &str, panels: &[Panel], setup: PageSetup) -> Self {
        Self {
            heading: heading.to_owned(),
            paper: setup.paper,
            pages: fill_pages(heading, panels, setup),
        }
    }
}

fn fill_pages(heading: &str, panels: &[Panel], setup: PageSetup) -> Vec<Scene> {
    let Some(largest_grid) = panels.iter().map(|panel| panel.puzzle.size()).max() else {
        return Vec::new();
    };
    let mut pages = Pages::new(heading, panels, setup);
    let per_page = match setup.per_page {
        Some(chosen) => chosen,
        None => puzzles_per_page(panels, largest_grid, &pages),
    };
    for panel in panels {
        pages.add(panel, BookletPart::Puzzles, per_page);
    }
    pages.start_answers();
    for panel in panels {
        pages.add(panel, BookletPart::Answers, answers_per_page(largest_grid));
    }
    pages.finish()
}

/// The number where none is chosen. Puzzles too few to fill a page are spread over it.
fn puzzles_per_page(panels: &[Panel], largest_grid: usize, pages: &Pages<'_>) -> usize {
    if largest_grid <= LARGEST_SMALL_GRID {
        for most in [6, 4] {
            let per_page = panels.len().min(most);
            if panels
                .iter()
                .all(|panel| pages.has_room_for(panel, per_page))
            {
                return per_page;
            }
        }
    }
    panels.len().min(2)
}

fn answers_per_page(largest_grid: usize) -> usize {
    if largest_grid <= LARGEST_SMALL_GRID {
        12
    } else if largest_grid <= LARGEST_MEDIUM_GRID {
        6
    } else {
        2
    }
}
