//! Making the runs of a benchmark, one on each thread, and recording them in order.

use super::planned::PlannedTrial;
use super::trial::Trial;
use crate::api::memory::with_memory_share;
use crate::host::parallel;
use crate::host::sequencer::Sequencer;
use crate::{Budget, Progress, Result, Threads};
use std::ops::ControlFlow;
use std::sync::Mutex;

/// About how many bytes the record of a run owns on the heap.
const TRIAL_BYTES: usize = 4096;

/// Makes each run that is still wanted when its turn comes, and gives them to `keep` in order,
/// until that breaks or anything fails.
pub(super) fn run_all(
    plan: Vec<PlannedTrial<'_>>,
    budget: &Budget,
    is_wanted: &(dyn Fn(&PlannedTrial<'_>) -> Result<bool> + Sync),
    keep: &mut (dyn FnMut(Trial) -> Result<ControlFlow<()>> + Send),
) -> Result<()> {
    let mut ended = Ok(());
    let mut consumer = |trial: Result<Trial>| {
        trial.and_then(&mut *keep).unwrap_or_else(|error| {
            ended = Err(error);
            ControlFlow::Break(())
        })
    };
    let sequencer = Sequencer::new(&mut consumer, |_| TRIAL_BYTES);
    let run_budget = with_memory_share(budget, budget.thread_count())
        .threads(Threads::new(1))
        .stop_when(sequencer.closed_test());
    let total = plan.len() as u64;
    let queue = Mutex::new(plan.into_iter().zip(0..));
    let next = || {
        let mut queue = parallel::lock_or_help(&queue);
        if run_budget.is_interrupted() {
            return None;
        }
        Some((queue.next()?, sequencer.take_turn()))
    };
    parallel::on_every_thread(budget, &|| {
        while let Some(((planned, done), turn)) = next() {
            match is_wanted(&planned) {
                Ok(true) => {}
                Ok(false) => continue,
                Err(error) => return turn.send(Err(error)),
            }
            let task = planned.description();
            budget.report(Progress::Working {
                task: &task,
                done,
                total,
            });
            if let Some(trial) = planned.run(&run_budget).transpose() {
                turn.send(trial);
            }
        }
    });
    budget.report(Progress::Working {
        task: "",
        done: total,
        total,
    });
    drop(sequencer);
    ended
}
