//! What the plots of a section show.

use super::palette::{MAX_LINES, Palette};
use super::plot::{LinePlot, Series};
use super::results::{ContestantRuns, median_cost, time_up_to_timeout};
use super::scatter::{ScatterPlot, ScatterPoint};
use super::section::Section;
use super::statistics::mean;
use crate::Result;
use crate::lab::trial::Trial;
use itertools::Itertools;
use std::collections::BTreeMap;

pub(super) struct Figures<'s, 'a> {
    section: &'s Section<'a>,
    /// The contestants that get a line: the best ones.
    pub lines: &'s [ContestantRuns<'a>],
    /// Those of the scatter plot.
    pair: Option<[&'s ContestantRuns<'a>; 2]>,
}

impl<'s, 'a> Figures<'s, 'a> {
    /// The scatter plot is of the named pair if both took part, and otherwise of the best two.
    pub fn new(section: &'s Section<'a>, named_pair: Option<&[String; 2]>) -> Self {
        let everyone = || section.ranked.iter().chain(&section.disqualified);
        let find = |name: &str| everyone().find(|runs| runs.name == name);
        let named = named_pair.and_then(|[one, other]| Some([find(one)?, find(other)?]));
        Self {
            section,
            lines: &section.ranked[..section.ranked.len().min(MAX_LINES)],
            pair: named.or(section.ranked.iter().next_array()),
        }
    }

    /// The contestants that are drawn together: as lines, and in the scatter plot.
    pub fn names(&self) -> [Vec<&'a str>; 2] {
        [
            self.lines.iter().map(|runs| runs.name).collect(),
            self.pair.iter().flatten().map(|runs| runs.name).collect(),
        ]
    }

    /// The kind and the SVG of each plot.
    pub fn draw(&self, palette: &Palette<'_>) -> Result<Vec<(&'static str, String)>> {
        let mut pictures = vec![("cactus", self.cactus(palette).svg()?)];
        if self
            .section
            .puzzles
            .iter()
            .any(|puzzle| puzzle.size.is_some())
        {
            pictures.push(("scaling", self.scaling(palette).svg()?));
        }
        if let Some(pair) = self.pair {
            pictures.push(("scatter", self.scatter(pair, palette).svg()?));
        }
        Ok(pictures)
    }

    fn cactus(&self, palette: &Palette<'_>) -> LinePlot<'_> {
        let points = |runs: &ContestantRuns<'_>| {
            let solved = runs
                .trials()
                .filter(|run| run.seconds_to_decide().is_some());
            let times = solved.map(time_up_to_timeout).sorted_by(f64::total_cmp);
            (1..).zip(times).collect()
        };
        let mut series = self.series(palette, points);
        if self.lines.len() > 1 {
            let best = &self.section.virtual_best;
            let virtual_best = Series {
                name: best.name,
                look: None,
                points: points(best),
            };
            series.insert(0, virtual_best);
        }
        LinePlot {
            title: &self.section.heading,
            x_label: "runs solved",
            y_label: "seconds for a run",
            timeout: self.section.timeout,
            series,
        }
    }

    /// The median time by size. Where half or more of the runs are unsolved, it is at the timeout.
    fn scaling(&self, palette: &Palette<'_>) -> LinePlot<'_> {
        let section = self.section;
        let points = |runs: &ContestantRuns<'_>| {
            let mut by_size: BTreeMap<usize, Vec<&Trial>> = BTreeMap::new();
            for (&puzzle, repeats) in &runs.by_puzzle {
                if let Some(size) = section.puzzles[puzzle].size {
                    by_size.entry(size).or_default().extend(repeats);
                }
            }
            let mut points = Vec::new();
            for (size, trials) in by_size {
                let median = median_cost(trials, |run| Some(time_up_to_timeout(run)));
                points.push((size, median.unwrap_or(section.timeout)));
            }
            points
        };
        LinePlot {
            title: &section.heading,
            x_label: section.size_label,
            y_label: "median seconds",
            timeout: section.timeout,
            series: self.series(palette, points),
        }
    }

    fn series(
        &self,
        palette: &Palette<'_>,
        points: impl Fn(&ContestantRuns<'_>) -> Vec<(usize, f64)>,
    ) -> Vec<Series<'a>> {
        let of_contestant = |runs: &ContestantRuns<'a>| Series {
            name: runs.name,
            look: Some(palette.look(runs.name)),
            points: points(runs),
        };
        self.lines.iter().map(of_contestant).collect()
    }

    /// The mean time on each puzzle, with an unsolved run at the timeout.
    fn scatter(&self, pair: [&ContestantRuns<'a>; 2], palette: &Palette<'_>) -> ScatterPlot<'_> {
        let mean_time = |repeats: &[&Trial]| {
            mean(
                &repeats
                    .iter()
                    .copied()
                    .map(time_up_to_timeout)
                    .collect_vec(),
            )
        };
        let mut points = Vec::new();
        for (puzzle, across, up) in pair[0].paired_with(pair[1]) {
            points.push(ScatterPoint {
                seconds: (mean_time(across), mean_time(up)),
                is_satisfiable: self.section.puzzles[puzzle].is_satisfiable,
            });
        }
        ScatterPlot {
            title: &self.section.heading,
            timeout: self.section.timeout,
            contestants: pair.map(|runs| (runs.name, palette.look(runs.name).colour)),
            points,
        }
    }
}
