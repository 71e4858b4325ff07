//! `bench report`: a table and two plots for each suite.

use super::judge::Judge;
use super::log;
use super::plot::{Plot, Series};
use super::record::LabRecord;
use super::standing::{Standing, median_seconds, ranking};
use super::trial::Trial;
use crate::host::files;
use crate::host::sequencer::Consumer;
use crate::{Budget, Error, Progress, Result};
use indexmap::IndexMap;
use itertools::Itertools;
use serde::{Deserialize, Serialize};
use std::hash::Hash;
use std::path::{Path, PathBuf};

const DEFAULT_FOLDER: &str = "report";

const INTRODUCTION: &str = "# Benchmark report

Made by `ziggusat bench report`. Each heading gives the suite, the question and the timeout. Times
are wall-clock seconds, encoding included. PAR-2 is the mean time with each unsolved run counted as
twice the timeout. The median is over all runs, and is left out where half or more are unsolved.
Variables and clauses are medians.";

/// The options of `report`.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct ReportOptions {
    /// Files that `run` wrote, such as those of all the shards.
    pub files: Vec<PathBuf>,
    /// Where `report.md` and the plots go. The default is `report`.
    pub out_dir: Option<PathBuf>,
}

impl ReportOptions {
    pub(super) fn run(&self, budget: &Budget, emit: Consumer<'_, LabRecord>) -> Result<()> {
        let trials = self.read_trials()?;
        let folder = self.out_dir.as_deref().unwrap_or(Path::new(DEFAULT_FOLDER));
        files::make_folder(folder)?;
        let mut page = vec![INTRODUCTION.to_owned()];
        let mut standings = Vec::new();
        for (heading, trials) in grouped(&trials, heading) {
            let section = Section::new(heading, &trials);
            page.push(ranking(&section.standings));
            page.push(section.write_plots(folder)?);
            standings.extend(section.standings);
        }
        files::write_file(&folder.join("report.md"), |out| {
            writeln!(out, "{}", page.join("\n\n"))
        })?;
        for standing in standings {
            if emit(LabRecord::Standing(standing)).is_break() {
                break;
            }
        }
        let note = format!("the report and its plots are in {}", folder.display());
        budget.report(Progress::Note(&note));
        Ok(())
    }

    /// Each run of the files once. It is an error if two contradict each other.
    fn read_trials(&self) -> Result<Vec<Trial>> {
        let mut trials = Vec::new();
        for path in &self.files {
            trials.extend(log::read(path)?);
        }
        let mut trials = trials.into_iter().unique_by(Trial::key).collect_vec();
        if trials.is_empty() {
            return Err(Error::input("the files hold no runs"));
        }
        let judge = Judge::of(&trials);
        for trial in &mut trials {
            judge.mark(trial);
        }
        judge.check_answers(&trials)?;
        judge.check_agreement(&trials)?;
        Ok(trials)
    }
}

fn heading(trial: &Trial) -> String {
    let setup = &trial.setup;
    let shuffled = if setup.shuffle.is_some() {
        ", shuffled"
    } else {
        ""
    };
    format!(
        "{}, {}, {} s{shuffled}",
        setup.suite, setup.query, setup.timeout
    )
}

/// The runs in groups, in the order in which those first appear.
fn grouped<'a, K: Eq + Hash>(
    trials: impl IntoIterator<Item = &'a Trial>,
    key: impl Fn(&'a Trial) -> K,
) -> IndexMap<K, Vec<&'a Trial>> {
    let mut groups: IndexMap<K, Vec<&Trial>> = IndexMap::new();
    for trial in trials {
        groups.entry(key(trial)).or_default().push(trial);
    }
    groups
}

/// The runs under one heading.
struct Section<'a> {
    heading: String,
    by_contestant: IndexMap<&'a str, Vec<&'a Trial>>,
    /// The best first.
    standings: Vec<Standing>,
}

impl<'a> Section<'a> {
    fn new(heading: String, trials: &[&'a Trial]) -> Self {
        let puzzles = trials
            .iter()
            .unique_by(|trial| (&trial.id, trial.setup.puzzle.to_string()))
            .count();
        let by_contestant = grouped(trials.iter().copied(), |trial| {
            trial.setup.contestant.as_str()
        });
        let standings = by_contestant
            .values()
            .map(|trials| Standing::new(&heading, puzzles, trials))
            .sorted_by(|one, other| one.par2.total_cmp(&other.par2))
            .collect();
        Self {
            heading,
            by_contestant,
            standings,
        }
    }

    /// Writes the plots, and gives the Markdown that shows them.
    fn write_plots(&self, folder: &Path) -> Result<String> {
        let words = self.heading.split(|c: char| !c.is_ascii_alphanumeric());
        let stem = words.filter(|word| !word.is_empty()).join("-");
        let mut links = Vec::new();
        for (kind, plot) in [("cactus", self.cactus()), ("scaling", self.scaling())] {
            let name = format!("{stem}-{kind}.svg");
            let picture = plot.svg()?;
            files::write_file(&folder.join(&name), |out| out.write_all(picture.as_bytes()))?;
            links.push(format!("![{kind} plot]({name})"));
        }
        Ok(links.join("\n"))
    }

    /// A series for each contestant, the best first.
    fn series(&self, points: impl Fn(&[&'a Trial]) -> Vec<(usize, f64)>) -> Vec<Series> {
        let of_contestant = |standing: &Standing| Series {
            name: standing.contestant.clone(),
            points: points(&self.by_contestant[standing.contestant.as_str()]),
        };
        self.standings.iter().map(of_contestant).collect()
    }

    fn cactus(&self) -> Plot {
        let series = self.series(|trials| {
            let times = trials.iter().filter_map(|trial| trial.seconds_to_decide());
            (1..).zip(times.sorted_by(f64::total_cmp)).collect()
        });
        Plot {
            title: self.heading.clone(),
            x_label: "runs solved",
            y_label: "seconds for a run",
            series,
        }
    }

    /// The median time by size. A board's size is its optimal length, which any contestant may have
    /// found.
    fn scaling(&self) -> Plot {
        let all = || self.by_contestant.values().flatten();
        let sizes: IndexMap<&str, usize> = all()
            .filter_map(|trial| Some((&*trial.id, trial.size?)))
            .collect();
        let series = self.series(|trials| {
            let by_size = grouped(trials.iter().copied(), |trial| {
                sizes.get(&*trial.id).copied()
            });
            let points = by_size
                .into_iter()
                .filter_map(|(size, trials)| Some((size?, median_seconds(&trials)?)));
            points.sorted_by_key(|&(size, _)| size).collect()
        });
        let has_boards = all().any(|trial| trial.setup.puzzle.get("tiles").is_some());
        Plot {
            title: self.heading.clone(),
            x_label: if has_boards {
                "moves of the shortest solution"
            } else {
                "grid size"
            },
            y_label: "median seconds",
            series,
        }
    }
}
