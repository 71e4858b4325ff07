//! `bench report`.

use super::log::{self, Answers, Run};
use super::plots::{Plot, Series};
use crate::cli::batch::Batch;
use crate::cli::context::Context;
use crate::cli::record::rounded;
use crate::cli::{Exit, counted, make_folder, table, usage, write_file};
use clap::Args;
use indexmap::IndexMap;
use itertools::Itertools;
use std::path::PathBuf;
use ziggusat::{Id, Result};

#[derive(Args)]
pub struct Report {
    /// Files that `bench run` wrote, such as those of all the shards
    #[arg(value_name = "RUNS", required = true)]
    files: Vec<PathBuf>,
    /// Where report.md and the plots go
    #[arg(long, value_name = "DIR", default_value = "report")]
    out_dir: PathBuf,
}

/// One contestant's runs on one suite.
struct Standing<'a> {
    name: &'a str,
    runs: Vec<&'a Run>,
}

impl Report {
    pub fn run(&self, context: &Context) -> Result<Exit> {
        let runs: Vec<Run> = self
            .files
            .iter()
            .map(|path| log::read(path).map(|(runs, _)| runs))
            .flatten_ok()
            .try_collect()?;
        let runs = runs
            .into_iter()
            .unique_by(|run| run.job.key(&run.id))
            .collect_vec();
        if runs.is_empty() {
            return Err(usage("the files hold no runs"));
        }
        let mut answers = Answers::default();
        runs.iter().try_for_each(|run| answers.check(run))?;
        make_folder(&self.out_dir)?;
        let heading = |run: &Run| {
            format!(
                "{}, {}, {} s{}",
                run.job.suite,
                run.job.query,
                run.job.timeout,
                if run.job.shuffle.is_some() {
                    ", shuffled"
                } else {
                    ""
                }
            )
        };
        Ok(Batch::new(context).once(|reply| {
            let mut page = vec![INTRODUCTION.to_owned()];
            for (heading, runs) in grouped(runs.iter(), |run| heading(run)) {
                let by_name = grouped(runs.iter().copied(), |run| run.job.contestant.as_str()).into_iter();
                let standings = by_name
                    .map(|(name, runs)| Standing { name, runs })
                    .sorted_by(|a, b| a.par2().total_cmp(&b.par2()))
                    .collect_vec();
                let stem =
                    heading.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty()).join("-");
                for (kind, plot) in
                    [("cactus", cactus(&heading, &standings)), ("scaling", scaling(&heading, &standings, &runs))]
                {
                    let picture = plot.svg()?;
                    write_file(&self.out_dir.join(format!("{stem}-{kind}.svg")), |file| {
                        file.write_all(picture.as_bytes())
                    })?;
                }
                let puzzles =
                    counted(runs.iter().unique_by(|run| (&run.id, run.job.puzzle.to_string())).count(), "puzzle");
                let section = format!("## {heading}\n\n{puzzles}.\n\n{}", ranking(&standings));
                reply.label.id = Id::Text(heading);
                for standing in &standings {
                    reply.record("reported", |record| {
                        record
                            .field("contestant", standing.name)
                            .field("runs", &standing.runs.len())
                            .field("solved", &standing.solved().count());
                        record
                            .field("par2", &rounded(standing.par2()))
                            .field("median_seconds", &median_time(&standing.runs));
                    });
                }
                page.push(format!(
                    "{section}\n\n![cactus plot]({stem}-cactus.svg)\n![scaling plot]({stem}-scaling.svg)"
                ));
                reply.text(|| section);
            }
            write_file(&self.out_dir.join("report.md"), |file| writeln!(file, "{}", page.join("\n\n")))?;
            context.console.note(&format!("the report and its plots are in {}", self.out_dir.display()));
            Ok(())
        }))
    }
}

const INTRODUCTION: &str = "# Benchmark report

Made by `ziggusat bench report`. Each heading gives the suite, the question and the timeout. Times are wall-clock
seconds, encoding included. PAR-2 is the mean time with each unsolved run counted as twice the timeout. The median
is over all runs, and is left out where half or more are unsolved. Variables and clauses are medians.";

/// Groups in the order in which they first appear.
fn grouped<T, K: Eq + std::hash::Hash>(
    items: impl Iterator<Item = T>,
    key: impl Fn(&T) -> K,
) -> IndexMap<K, Vec<T>> {
    items.fold(IndexMap::new(), |mut groups, item| {
        groups.entry(key(&item)).or_default().push(item);
        groups
    })
}

fn median(values: impl Iterator<Item = f64>) -> Option<f64> {
    let values = values.sorted_by(f64::total_cmp).collect_vec();
    Some(
        values
            .get(values.len() / 2)?
            .midpoint(values[(values.len() - 1) / 2]),
    )
    .filter(|median| median.is_finite())
}

fn median_time(runs: &[&Run]) -> Option<f64> {
    median(runs.iter().map(|run| {
        if run.is_decided() {
            run.seconds
        } else {
            f64::INFINITY
        }
    }))
}

impl Standing<'_> {
    fn solved(&self) -> impl Iterator<Item = f64> {
        self.runs
            .iter()
            .filter(|run| run.is_decided())
            .map(|run| run.seconds)
    }

    fn par2(&self) -> f64 {
        self.runs
            .iter()
            .map(|run| {
                if run.is_decided() {
                    run.seconds
                } else {
                    2.0 * run.job.timeout
                }
            })
            .sum::<f64>()
            / self.runs.len() as f64
    }
}

fn ranking(standings: &[Standing<'_>]) -> String {
    let row = |standing: &Standing<'_>| {
        let size = |of: fn(&Run) -> u64| {
            median(
                standing
                    .runs
                    .iter()
                    .map(|run| of(run) as f64)
                    .filter(|&size| size > 0.0),
            )
            .map_or(String::new(), |size| format!("{size:.0}"))
        };
        vec![
            standing.name.to_owned(),
            standing
                .runs
                .iter()
                .filter_map(|run| run.solver_version.as_ref())
                .unique()
                .join(", "),
            format!("{} of {}", standing.solved().count(), standing.runs.len()),
            three_digits(standing.par2()),
            median_time(&standing.runs).map_or(String::new(), three_digits),
            size(|run| run.variables),
            size(|run| run.clauses),
        ]
    };
    let header = table::header(&[
        "contestant",
        "solver version",
        "solved",
        "PAR-2",
        "median",
        "variables",
        "clauses",
    ]);
    table::markdown(
        &[header]
            .into_iter()
            .chain(standings.iter().map(row))
            .collect_vec(),
        2,
    )
}

fn cactus(heading: &str, standings: &[Standing<'_>]) -> Plot {
    let series = |standing: &Standing<'_>| Series {
        name: standing.name.to_owned(),
        points: (1..)
            .zip(standing.solved().sorted_by(f64::total_cmp))
            .collect(),
    };
    Plot {
        title: heading.to_owned(),
        across: "runs solved",
        up: "seconds for a run",
        series: standings.iter().map(series).collect(),
    }
}

/// The median time by size. A board's size is its optimal length, which any contestant may have found.
fn scaling(heading: &str, standings: &[Standing<'_>], runs: &[&Run]) -> Plot {
    let sizes: IndexMap<&str, usize> = runs
        .iter()
        .filter_map(|run| Some((&*run.id, run.size?)))
        .collect();
    let series = |standing: &Standing<'_>| {
        let by_size = grouped(standing.runs.iter().copied(), |run| {
            sizes.get(&*run.id).copied()
        });
        let points = by_size
            .into_iter()
            .filter_map(|(size, runs)| Some((size?, median_time(&runs)?)));
        Series {
            name: standing.name.to_owned(),
            points: points.sorted_by_key(|point| point.0).collect(),
        }
    };
    let across = if runs.iter().any(|run| run.job.puzzle.get("tiles").is_some()) {
        "moves of the shortest solution"
    } else {
        "grid size"
    };
    Plot {
        title: heading.to_owned(),
        across,
        up: "median seconds",
        series: standings.iter().map(series).collect(),
    }
}

/// Seconds to three significant digits, but no finer than the microsecond that runs are recorded in.
fn three_digits(seconds: f64) -> String {
    format!(
        "{seconds:.*}",
        (2.0 - seconds.log10().floor()).clamp(0.0, 6.0) as usize
    )
}
