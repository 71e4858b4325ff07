//! Deciding which runs are wrong.
//!
//! The best evidence is a witness: grids, moves or a model that a run has found and that passed
//! their check. Next comes the expected answer. Runs that differ where there is neither are in a
//! dispute that nothing here can settle.

use super::finding::Finding;
use super::trial::{Trial, TrialStatus};
use super::words::counted;
use crate::api::BuiltInSolver;
use crate::{Error, ErrorKind, Result};
use rustc_hash::FxHashMap;

/// What is known of one question about one puzzle.
#[derive(Default)]
struct Evidence {
    expected: Option<Finding>,
    /// The answer whose witness proves the most.
    witnessed: Option<Finding>,
}

impl Evidence {
    /// The expected answer, unless a witness refutes it.
    fn trusted(&self) -> Option<Finding> {
        let expected = self.expected?;
        match self.witnessed {
            Some(witnessed) if witnessed.refutes(expected) => None,
            _ => Some(expected),
        }
    }

    /// The better answer, if this one is wrong.
    fn correction(&self, answer: Finding) -> Option<Finding> {
        match (self.trusted(), self.witnessed) {
            (Some(expected), _) if expected != answer => Some(expected),
            (None, Some(witnessed)) if witnessed.refutes(answer) => Some(witnessed),
            _ => None,
        }
    }
}

#[derive(Default)]
pub(super) struct Judge(FxHashMap<String, Evidence>);

impl Judge {
    pub fn of<'a>(trials: impl IntoIterator<Item = &'a Trial>) -> Self {
        let mut judge = Self::default();
        for trial in trials {
            judge.hear(trial);
        }
        judge
    }

    /// Adds what the run shows to the evidence.
    pub fn hear(&mut self, trial: &Trial) {
        let evidence = self.0.entry(question(trial)).or_default();
        evidence.expected = trial.expected_finding().or(evidence.expected);
        // A model of a user's encoding says nothing about the puzzle.
        if let Some(answer) = trial.finding()
            && answer.is_satisfiable()
            && trial.encoder.is_none()
            && evidence.witnessed.is_none_or(|known| answer.refutes(known))
        {
            evidence.witnessed = Some(answer);
        }
    }

    /// Sets the status of a run that has been heard, by all the evidence so far.
    pub fn mark(&self, trial: &mut Trial) {
        let Some(answer) = trial.finding() else {
            return;
        };
        if let Some(better) = self.0[&question(trial)].correction(answer) {
            trial.status = TrialStatus::Wrong;
            trial.reason = Some(format!("it says {answer}, and the answer is {better}"));
        } else {
            trial.status = TrialStatus::of(Some(answer));
            trial.reason = None;
        }
    }

    /// Whether the puzzle of a run that has been heard is known to have an answer.
    pub fn is_satisfiable(&self, trial: &Trial) -> Option<bool> {
        let evidence = &self.0[&question(trial)];
        let best = evidence.trusted().or(evidence.witnessed);
        best.or(trial.finding()).map(Finding::is_satisfiable)
    }

    /// It is an error if one of these marked runs is wrong, or shows that its expected answer is.
    pub fn check_answers(&self, trials: &[Trial]) -> Result<()> {
        let wrong = trials
            .iter()
            .filter(|trial| trial.status == TrialStatus::Wrong);
        if let Some(first) = wrong.clone().next() {
            let message = format!(
                "{} with the right answer, first that of {} on {} of {}: {}",
                match wrong.count() {
                    1 => "1 run disagrees".to_owned(),
                    count => format!("{} disagree", counted(count, "run")),
                },
                first.setup.contestant,
                first.id,
                first.setup.suite,
                first.reason.as_deref().unwrap_or_default()
            );
            return Err(Error::new(ErrorKind::SelfCheck, message).with_hint(suspicion(&[first])));
        }
        for trial in trials {
            let evidence = &self.0[&question(trial)];
            if let (Some(expected), Some(witnessed)) = (evidence.expected, evidence.witnessed)
                && witnessed.refutes(expected)
            {
                let message = format!(
                    "{} of {} is expected to be {expected}, but a checked answer says {witnessed}",
                    trial.id, trial.setup.suite
                );
                return Err(
                    Error::new(ErrorKind::SelfCheck, message).with_hint(suspicion(&[trial]))
                );
            }
        }
        Ok(())
    }

    /// It is an error if two of these marked runs differ, and neither is known to be wrong.
    pub fn check_agreement(&self, trials: &[Trial]) -> Result<()> {
        let mut first_answers: FxHashMap<String, (&Trial, &str)> = FxHashMap::default();
        for trial in trials {
            let (Some(answer), Some(_)) = (&trial.answer, trial.seconds_to_decide()) else {
                continue;
            };
            let (first, first_answer) = *first_answers
                .entry(question(trial))
                .or_insert((trial, answer));
            if first_answer != answer {
                let error = Error::disagreement(format!(
                    "on {} of {}, {} says {first_answer} and {} says {answer}",
                    trial.id, trial.setup.suite, first.setup.contestant, trial.setup.contestant
                ));
                return Err(error.with_hint(suspicion(&[trial, first])));
            }
        }
        Ok(())
    }
}

fn question(trial: &Trial) -> String {
    format!("{} {}", trial.setup.query, trial.setup.puzzle)
}

/// A hint that names what is most likely at fault in these runs.
fn suspicion(trials: &[&Trial]) -> String {
    let is_ours = |solver: &str| solver == "z3" || solver.parse::<BuiltInSolver>().is_ok();
    for trial in trials {
        let mut suspects = Vec::new();
        if let Some(encoder) = &trial.encoder {
            suspects.push(format!("the encoder `{encoder}`"));
        }
        if let Some(solver) = &trial.solver
            && (!is_ours(solver) || trial.setup.contestant.contains("(outside)"))
        {
            suspects.push(format!("the solver `{solver}`"));
        }
        if !suspects.is_empty() {
            return format!("{} is probably wrong", suspects.join(" or "));
        }
    }
    if trials[0].expected_from.as_deref() == Some("file") {
        "check the answer that the suite's file gives".to_owned()
    } else {
        "this is a bug in ziggusat; please report it with the input".to_owned()
    }
}
