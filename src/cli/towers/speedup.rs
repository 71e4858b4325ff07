//! `speedup`: the plain backtracker's CPU time over the SAT engine's.

use super::{Input, show};
use crate::cli::batch::Batch;
use crate::cli::context::Context;
use crate::cli::flags::{BuiltIn, Parts, one_of};
use crate::cli::record::Record;
use crate::cli::reply::Reply;
use crate::cli::sources::{self, Items};
use crate::cli::{Exit, counted, disagreement};
use clap::Args;
use cpu_time::ThreadTime;
use std::ops::ControlFlow;
use ziggusat::towers::{Count, Encoding, Engine, Puzzle, Solver};
use ziggusat::{Result, Stop};

/// The puzzle of `towers generate --size 6 --level easy --edges-only --seed 1`.
const BUILT_IN: &str = "6:4/1/2/2/3/3/1/5/2/5/3/3/2/2/3/2/3/1/4/2/1/2/3/4";

/// Each engine runs until it has used this much CPU time.
const ENOUGH_SECONDS: f64 = 1.0;

#[derive(Args)]
pub struct Speedup {
    /// The SAT solver
    #[arg(long, default_value = "varisat")]
    solver: BuiltIn,
    /// The CNF encoding
    #[arg(long, default_value_t, value_parser = one_of(Encoding::ALL))]
    encoding: Encoding,
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    parts: Parts,
}

struct Timing {
    /// The mean CPU time of one run.
    seconds: f64,
    runs: u32,
    solutions: u128,
}

impl Speedup {
    pub fn run(&self, context: &Context) -> Result<Exit> {
        let mut options = self.parts.options();
        options.backend = Some(self.solver.into());
        let sat = Solver::default().encoding(self.encoding).sat(options);
        sat.validate()?;
        let items = if self.input.is_empty() {
            sources::warn_of_unread_input(context);
            Items::one(BUILT_IN.parse())
        } else {
            self.input.items(context)?
        };
        Ok(Batch::new(context).in_turn().run(items, |puzzle, reply| {
            let budget = context.budget.started();
            let (mut sat, mut plain) = (
                sat.clone().budget(budget.clone()),
                Solver::default().engine(Engine::Plain).budget(budget),
            );
            match (time(&mut sat, &puzzle)?, time(&mut plain, &puzzle)?) {
                (Ok(by_sat), Ok(by_plain)) => {
                    return report(&puzzle, &sat, [by_plain, by_sat], reply);
                }
                (Err(why), _) | (_, Err(why)) => {
                    reply.unknown(why, "", |record| _ = record.merge(&show::object(&puzzle)))
                }
            }
            Ok(())
        }))
    }
}

/// Enumerates all solutions again and again, encoding included. A timeout after the first run only ends the repeats.
fn time(solver: &mut Solver, puzzle: &Puzzle) -> Result<Result<Timing, Stop>> {
    let (start, mut timing) = (
        ThreadTime::now(),
        Timing {
            seconds: 0.0,
            runs: 0,
            solutions: 0,
        },
    );
    while timing.seconds * f64::from(timing.runs) < ENOUGH_SECONDS {
        timing.solutions = match solver.solve_all(puzzle, |_, _| ControlFlow::Continue(()))? {
            Count::Exactly(solutions) | Count::AtLeast(solutions) => solutions,
            Count::Unknown(why) if timing.runs == 0 => return Ok(Err(why)),
            Count::Unknown(_) => break,
        };
        timing.runs += 1;
        timing.seconds = start.elapsed().as_secs_f64() / f64::from(timing.runs);
    }
    Ok(Ok(timing))
}

fn report(
    puzzle: &Puzzle,
    solver: &Solver,
    [plain, sat]: [Timing; 2],
    reply: &mut Reply<'_>,
) -> Result<()> {
    if plain.solutions != sat.solutions {
        return Err(disagreement(format!(
            "plain finds {} solutions and SAT finds {}",
            plain.solutions, sat.solutions
        )));
    }
    let (speedup, stats, colour) = (
        plain.seconds / sat.seconds,
        solver.stats(),
        reply.context.colour,
    );
    let fields = |record: &mut Record<'_>| {
        record
            .merge(&show::object(puzzle))
            .field("speedup", &speedup)
            .field("plain_seconds", &plain.seconds)
            .field("sat_seconds", &sat.seconds);
        record
            .field("plain_runs", &plain.runs)
            .field("sat_runs", &sat.runs)
            .field("count", &sat.solutions);
        record
            .optional("solver", stats.solver.as_ref())
            .optional("encoding", stats.encoding);
    };
    let line = |name: &str, timing: &Timing| {
        format!(
            "{name:8}{:.6} s of CPU time, the mean of {}",
            timing.seconds,
            counted(timing.runs, "run")
        )
    };
    let prose = || {
        let (picture, task) = (
            show::paint(&puzzle.to_string(), colour),
            counted(sat.solutions, "solution"),
        );
        (
            String::new(),
            format!(
                "{picture}\n\nEach engine lists the {task}.\n{}\n{}\nspeedup {speedup:.3}",
                line("plain", &plain),
                line("sat", &sat)
            ),
        )
    };
    reply.answer("measured", Exit::Yes, fields, prose);
    Ok(())
}
