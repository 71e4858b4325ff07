//! Reading the runs, and writing the report's page and plots.

use super::figures::Figures;
use super::palette::Palette;
use super::ranking::ranking;
use super::section::Section;
use super::standing::Standing;
use super::statistics::RESAMPLES;
use crate::host::files;
use crate::host::sequencer::Consumer;
use crate::lab::judge::Judge;
use crate::lab::log;
use crate::lab::record::LabRecord;
use crate::lab::trial::Trial;
use crate::{Budget, Error, Progress, Result};
use itertools::Itertools;
use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};
use std::path::{Path, PathBuf};

const DEFAULT_FOLDER: &str = "report";
const MAX_STEM_LENGTH: usize = 100;

/// The options of `report`. If any run is wrong, the report is written and then the call fails.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct ReportOptions {
    /// Files that `run` wrote, such as those of all the shards.
    pub files: Vec<PathBuf>,
    /// Where `report.md` and the plots go. The default is `report`.
    pub out_dir: Option<PathBuf>,
    /// Two contestants for the scatter plot of each suite that both ran. The default is the best
    /// two.
    pub pair: Option<[String; 2]>,
}

impl ReportOptions {
    pub(in crate::lab) fn run(&self, budget: &Budget, emit: Consumer<'_, LabRecord>) -> Result<()> {
        let mut trials = self.read_trials()?;
        self.check_pair(&trials)?;
        let judge = Judge::of(&trials);
        for trial in &mut trials {
            judge.mark(trial);
        }
        judge.check_agreement(&trials)?;
        let folder = self.out_dir.as_deref().unwrap_or(Path::new(DEFAULT_FOLDER));
        for standing in self.write(&Section::all(&trials, &judge), folder)? {
            if emit(LabRecord::Standing(standing)).is_break() {
                break;
            }
        }
        let note = format!("the report and its plots are in {}", folder.display());
        budget.report(Progress::Note(&note));
        judge.check_answers(&trials)
    }

    /// Each run of the files once.
    fn read_trials(&self) -> Result<Vec<Trial>> {
        let mut trials = Vec::new();
        for path in &self.files {
            trials.extend(log::read(path)?);
        }
        if trials.is_empty() {
            return Err(Error::input("the files hold no runs"));
        }
        Ok(trials.into_iter().unique_by(Trial::key).collect())
    }

    fn check_pair(&self, trials: &[Trial]) -> Result<()> {
        let names = || trials.iter().map(|trial| &trial.setup.contestant).unique();
        for name in self.pair.iter().flatten() {
            if !names().contains(name) {
                return Err(
                    Error::input(format!("there is no contestant called \"{name}\""))
                        .with_hint(format!("choose from \"{}\"", names().join("\", \""))),
                );
            }
        }
        Ok(())
    }

    /// Writes the page and the plots, and gives the standings.
    fn write(&self, sections: &[Section<'_>], folder: &Path) -> Result<Vec<Standing>> {
        files::make_folder(folder)?;
        let all_figures = sections
            .iter()
            .map(|section| Figures::new(section, self.pair.as_ref()))
            .collect_vec();
        let palette = Palette::new(&all_figures.iter().flat_map(Figures::names).collect_vec());
        let mut page = vec![introduction()];
        let mut all_standings = Vec::new();
        let mut stems = FxHashSet::default();
        for (section, figures) in sections.iter().zip(&all_figures) {
            let standings = Standing::all(section);
            page.push(ranking(&standings));
            let (drawn, all) = (figures.lines.len(), standings.len());
            if drawn < all {
                page.push(format!(
                    "The lines are those of the best {drawn} of the {all}."
                ));
            }
            let stem = unused_stem(&section.heading, &mut stems);
            let mut links = Vec::new();
            for (kind, picture) in figures.draw(&palette)? {
                let name = format!("{stem}-{kind}.svg");
                files::write_file(&folder.join(&name), |out| out.write_all(picture.as_bytes()))?;
                links.push(format!("![{kind} plot]({name})"));
            }
            page.push(links.join("\n"));
            all_standings.extend(standings);
        }
        files::write_file(&folder.join("report.md"), |out| {
            writeln!(out, "{}", page.join("\n\n"))
        })?;
        Ok(all_standings)
    }
}

/// The start of the names of a section's plots. Some file systems ignore letter case.
fn unused_stem(heading: &str, used: &mut FxHashSet<String>) -> String {
    let words = heading.split(|c: char| !c.is_ascii_alphanumeric());
    let mut plain = words.filter(|word| !word.is_empty()).join("-");
    plain.truncate(MAX_STEM_LENGTH);
    let mut stem = plain.clone();
    let mut number = 1;
    while !used.insert(stem.to_ascii_lowercase()) {
        number += 1;
        stem = format!("{plain}-{number}");
    }
    stem
}

fn introduction() -> String {
    format!(
        "# Benchmark report

Made by `ziggusat bench report`. Each heading gives the suite, the question and the timeout. Times
are wall-clock seconds, encoding included. **PAR-2** counts a run without a right answer as twice
the timeout, and is the mean over puzzles of the mean over repeats. Intervals are 95% percentile
bootstrap intervals from {RESAMPLES} seeded resamples of the puzzles. **Over the best** is the
ratio to the first contestant's PAR-2 on the same puzzles, and **p** is from a two-sided paired
permutation test. There is a **winner** only if every other contestant's interval lies above 1 and
its p is below 0.05, which takes six puzzles or more. One wrong answer disqualifies.

The **virtual best** takes the best contestant for each puzzle, so it also gains from luck.
**Spread** is the slowest repeat over the fastest, as a median over puzzles; an unsolved repeat
counts as the timeout there and in the scatter plots. The median time, CPU time and conflicts count
unsolved runs as the dearest, and are left out where half or more are unsolved. Peak memory is the
highest that is known. Variables and clauses are medians."
    )
}
