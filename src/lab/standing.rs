//! How one contestant did on one suite, and the table of all of them.

use super::trial::Trial;
use super::words::three_digits;
use crate::api::Table;
use crate::api::wire::to_microseconds;
use crate::base::schema::SCHEMA;
use itertools::Itertools;
use serde::Serialize;

/// How one contestant did on one suite.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Standing {
    schema: u32,
    /// The heading that the standings of one table share: the suite, the question and the timeout.
    pub id: String,
    status: &'static str,
    /// The contestant's name.
    pub contestant: String,
    /// The versions of its solver.
    pub solver_versions: Vec<String>,
    /// The different puzzles under the heading.
    pub puzzles: usize,
    /// The contestant's runs.
    pub runs: usize,
    /// Those that answered their question.
    pub solved: usize,
    /// The mean time, with each unsolved run counted as twice the timeout.
    pub par2: f64,
    /// The median time over all runs, unless half or more are unsolved.
    pub median_seconds: Option<f64>,
    /// The median number of variables of its formulas.
    pub variables: Option<u64>,
    /// The median number of clauses of its formulas.
    pub clauses: Option<u64>,
    /// Sentences about what was passed over.
    pub warnings: Vec<String>,
}

impl Standing {
    /// The standing of the one contestant that made these runs, of which there must be some.
    pub(super) fn new(heading: &str, puzzles: usize, trials: &[&Trial]) -> Self {
        let penalized = |trial: &&Trial| {
            trial
                .seconds_to_decide()
                .unwrap_or(2.0 * trial.setup.timeout)
        };
        let median_size = |size: fn(&Trial) -> u64| {
            let sizes = trials
                .iter()
                .map(|trial| size(trial))
                .filter(|&size| size > 0);
            median(sizes.map(|size| size as f64)).map(|median| median.round() as u64)
        };
        let versions = trials
            .iter()
            .filter_map(|trial| trial.solver_version.clone());
        Self {
            schema: SCHEMA,
            id: heading.to_owned(),
            status: "reported",
            contestant: trials[0].setup.contestant.clone(),
            solver_versions: versions.unique().collect(),
            puzzles,
            runs: trials.len(),
            solved: trials
                .iter()
                .filter_map(|trial| trial.seconds_to_decide())
                .count(),
            par2: to_microseconds(trials.iter().map(penalized).sum::<f64>() / trials.len() as f64),
            median_seconds: median_seconds(trials).map(to_microseconds),
            variables: median_size(|trial| trial.variables),
            clauses: median_size(|trial| trial.clauses),
            warnings: Vec::new(),
        }
    }
}

/// The median time over all the runs, unless half or more are unsolved.
pub(super) fn median_seconds(trials: &[&Trial]) -> Option<f64> {
    let times = trials
        .iter()
        .map(|trial| trial.seconds_to_decide().unwrap_or(f64::INFINITY));
    median(times).filter(|median| median.is_finite())
}

fn median(values: impl Iterator<Item = f64>) -> Option<f64> {
    let values = values.sorted_by(f64::total_cmp).collect_vec();
    let upper = *values.get(values.len() / 2)?;
    let lower = values[(values.len() - 1) / 2];
    Some(upper.midpoint(lower))
}

/// The Markdown section for standings that share a heading, as the report has it.
pub fn ranking(standings: &[Standing]) -> String {
    let Some(first) = standings.first() else {
        return String::new();
    };
    let header = [
        "contestant",
        "solver version",
        "solved",
        "PAR-2",
        "median",
        "variables",
        "clauses",
    ];
    let mut table = Table::new(&header, 2);
    let whole = |size: Option<u64>| size.map(|size| size.to_string()).unwrap_or_default();
    for standing in standings {
        table.push(vec![
            standing.contestant.clone(),
            standing.solver_versions.join(", "),
            format!("{} of {}", standing.solved, standing.runs),
            three_digits(standing.par2),
            standing
                .median_seconds
                .map(three_digits)
                .unwrap_or_default(),
            whole(standing.variables),
            whole(standing.clauses),
        ]);
    }
    let puzzles = if first.puzzles == 1 {
        "puzzle"
    } else {
        "puzzles"
    };
    format!("## {}\n\n{} {puzzles}.\n\n{table}", first.id, first.puzzles)
}
