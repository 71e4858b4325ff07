//! Puzzles as SVG, to hand out.

use super::{PARK, Puzzle, Side, Solution};
use crate::base::drawing::{canvas, label, rectangle};
use crate::{Error, Result};
use svg::node::element::{Circle, Group};

/// One puzzle as it is drawn.
#[derive(Clone, Debug)]
pub struct Panel {
    title: String,
    puzzle: Puzzle,
    solution: Option<Solution>,
}

const CELL: f64 = 40.0;
const CAPTION: f64 = 26.0;

impl Panel {
    /// The puzzle under a title, without its solution.
    pub fn new(title: impl Into<String>, puzzle: Puzzle) -> Self {
        Self {
            title: title.into(),
            puzzle,
            solution: None,
        }
    }

    /// The same with the other cells filled in, in blue. It is an error if the solution is another puzzle's.
    pub fn with_solution(self, solution: &Solution) -> Result<Self> {
        let refusal = || Error::input("the solution does not solve the panel's puzzle");
        let fitting = (solution.as_puzzle().size() == self.puzzle.size())
            .then(|| solution.grid())
            .ok_or_else(refusal)?;
        Ok(Self {
            solution: Some(Solution::checked(&self.puzzle, &fitting).map_err(|_| refusal())?),
            ..self
        })
    }

    /// The panel as an SVG file.
    pub fn svg(&self) -> String {
        let (width, height) = self.extent();
        canvas(width, height).add(self.draw()).to_string()
    }

    fn extent(&self) -> (f64, f64) {
        let width = (self.puzzle.size() + 2) as f64 * CELL;
        (width, width + 2.0 * CAPTION)
    }

    fn draw(&self) -> Group {
        let (width, height) = self.extent();
        let rules = self.puzzle.rules().to_string();
        Group::new()
            .add(
                label(
                    &self.title,
                    width / 2.0,
                    CAPTION * 0.65,
                    fitted(&self.title, width, 16.0),
                )
                .set("font-weight", "bold"),
            )
            .add(
                self.counts(self.cells(self.lines()))
                    .set("transform", format!("translate({CELL} {})", CELL + CAPTION)),
            )
            .add(
                label(
                    &rules,
                    width / 2.0,
                    height - CAPTION * 0.65,
                    fitted(&rules, width, 13.0),
                )
                .set("fill", "#555"),
            )
    }

    fn lines(&self) -> Group {
        let (size, rules) = (self.puzzle.size(), self.puzzle.rules());
        let outline = |cell: usize, (width, height): (usize, usize), thickness: f64| {
            let shape = rectangle(
                (cell % size.max(1)) as f64 * CELL,
                (cell / size.max(1)) as f64 * CELL,
                width as f64 * CELL,
                height as f64 * CELL,
            );
            shape
                .set("fill", "none")
                .set("stroke", "black")
                .set("stroke-width", thickness)
        };
        let shaded = |cell: usize| {
            rules.diagonals && (cell / size == cell % size || cell / size + cell % size == size - 1)
        };
        let cells = (0..size * size).map(|cell| {
            outline(cell, (1, 1), 0.7).set("fill", if shaded(cell) { "#e4e4e4" } else { "none" })
        });
        let corners = |shape: (usize, usize)| {
            (0..size * size)
                .filter(move |cell| cell % size % shape.0 == 0 && cell / size % shape.1 == 0)
                .map(move |cell| (cell, shape))
        };
        let boxes = rules
            .boxes
            .into_iter()
            .flat_map(corners)
            .map(|(cell, shape)| outline(cell, shape, 2.0));
        cells
            .chain(boxes)
            .chain([outline(0, (size, size), 2.5)])
            .fold(Group::new(), Group::add)
    }

    fn cells(&self, mut group: Group) -> Group {
        let size = self.puzzle.size();
        for (cell, height) in self
            .solution
            .as_ref()
            .map_or(&self.puzzle, Solution::as_puzzle)
            .givens()
        {
            let (x, y) = (centre((cell % size) as f64), centre((cell / size) as f64));
            let given = self.puzzle.cell(cell / size, cell % size).is_some();
            let (colour, weight) = if given {
                ("black", "bold")
            } else {
                ("#1f5fbf", "normal")
            };
            group = match height {
                PARK => group.add(
                    Circle::new()
                        .set("cx", x)
                        .set("cy", y)
                        .set("r", 5)
                        .set("fill", colour),
                ),
                _ => group.add(
                    label(&height.to_string(), x, y, 23.0)
                        .set("fill", colour)
                        .set("font-weight", weight),
                ),
            };
        }
        group
    }

    fn counts(&self, group: Group) -> Group {
        let (before, after) = (centre(-0.9), centre(self.puzzle.size() as f64 - 0.1));
        let counts = self.puzzle.places().filter_map(|(side, index)| {
            let along = centre(index as f64);
            let (x, y) = match side {
                Side::Top => (along, before),
                Side::Bottom => (along, after),
                Side::Left => (before, along),
                Side::Right => (after, along),
            };
            Some(label(
                &self.puzzle.count(side, index)?.to_string(),
                x,
                y,
                19.0,
            ))
        });
        counts.fold(group, Group::add)
    }
}

/// The font size, up to `most`, at which the text fits the width.
fn fitted(text: &str, width: f64, most: f64) -> f64 {
    most.min(
        (1.7 * width / text.chars().count().max(1) as f64)
            .floor()
            .max(5.0),
    )
}

fn centre(index: f64) -> f64 {
    ((index + 0.5) * CELL).round()
}

/// A4 in CSS pixels.
const PAGE: (f64, f64) = (794.0, 1123.0);
const MARGIN: f64 = 50.0;

/// Pages of puzzles, followed by pages of their answers.
#[derive(Clone, Debug)]
pub struct Sheet {
    pages: Vec<Page>,
}

#[derive(Clone, Debug)]
struct Page {
    heading: String,
    /// Panels across and down.
    layout: (usize, usize),
    panels: Vec<Panel>,
}

impl Sheet {
    /// Lays the panels out on A4 pages: first without their solutions, then smaller and with them.
    pub fn new(heading: &str, panels: &[Panel]) -> Self {
        let large = panels.iter().any(|panel| panel.puzzle.size() > 9);
        let puzzles: Vec<Panel> = panels
            .iter()
            .map(|panel| Panel {
                solution: None,
                ..panel.clone()
            })
            .collect();
        let paginate = |heading: String, layout: (usize, usize), panels: &[Panel]| -> Vec<Page> {
            panels
                .chunks(layout.0 * layout.1)
                .map(|panels| Page {
                    heading: heading.clone(),
                    layout,
                    panels: panels.to_vec(),
                })
                .collect()
        };
        let mut pages = paginate(
            heading.to_owned(),
            if large { (1, 2) } else { (2, 3) },
            &puzzles,
        );
        pages.extend(paginate(
            format!("{heading}: answers"),
            if large { (2, 3) } else { (3, 4) },
            panels,
        ));
        Self { pages }
    }

    /// An SVG file for each page.
    pub fn pages(&self) -> impl Iterator<Item = String> {
        self.pages.chunks(1).map(stack)
    }

    /// One tall SVG file, with the pages one under the other.
    pub fn svg(&self) -> String {
        stack(&self.pages)
    }
}

fn stack(pages: &[Page]) -> String {
    let paper = canvas(PAGE.0, PAGE.1 * pages.len() as f64)
        .set("width", "210mm")
        .set("height", format!("{}mm", 297 * pages.len()));
    let placed = pages.iter().enumerate().map(|(at, page)| {
        page.draw()
            .set("transform", format!("translate(0 {})", PAGE.1 * at as f64))
    });
    placed.fold(paper, svg::Document::add).to_string()
}

impl Page {
    fn draw(&self) -> Group {
        let (across, down) = self.layout;
        let top = MARGIN + 30.0;
        let slot = (
            (PAGE.0 - 2.0 * MARGIN) / across as f64,
            (PAGE.1 - top - MARGIN) / down as f64,
        );
        let placed = self.panels.iter().enumerate().map(|(at, panel)| {
            let (width, height) = panel.extent();
            let scale = (0.96 * slot.0 / width).min(slot.1 / height);
            let (x, y) = (
                MARGIN + (at % across) as f64 * slot.0 + (slot.0 - scale * width) / 2.0,
                top + (at / across) as f64 * slot.1,
            );
            panel.draw().set(
                "transform",
                format!("translate({x:.1} {y:.1}) scale({scale:.3})"),
            )
        });
        placed.fold(
            Group::new().add(
                label(
                    &self.heading,
                    PAGE.0 / 2.0,
                    MARGIN,
                    fitted(&self.heading, PAGE.0 - 2.0 * MARGIN, 24.0),
                )
                .set("font-weight", "bold"),
            ),
            Group::add,
        )
    }
}
