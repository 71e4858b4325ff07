//! When tables are built, and how the searches of a process share them.
//!
//! A goal starts with no tables. Larger ones replace those that it has once its searches, over all
//! boards, have taken about as long as the build will. So neither one easy board nor many hard ones
//! cost much more than they would with the best choice of tables.

use super::colourings;
use super::lookups::{LookupPlan, LookupSet};
use super::target::SearchTarget;
use crate::base::locks::lock;
use crate::host::parallel;
use crate::npuzzle::best_known::BestKnown;
use crate::{Budget, Stop};
use std::sync::{Arc, Mutex, TryLockError};
use std::time::Duration;

/// A node of the search pays for this many entries.
const ENTRIES_PER_NODE: u64 = 4;
/// About how long one thread takes to build an entry.
const TIME_PER_ENTRY: Duration = Duration::from_nanos(60);
/// The memory allowed for an entry: its byte, its marks during the build, the graph, and the
/// smaller tables that are in use meanwhile.
const BYTES_PER_ENTRY: u64 = 2;
/// An iteration of fewer nodes does not wait for tables that another thread is building.
const MIN_NODES_TO_WAIT: u64 = 100_000;
const MAX_GOALS: usize = 64;

/// The goals that have been searched, with the latest last.
static RECENT_GOALS: Mutex<Vec<Arc<GoalTables>>> = Mutex::new(Vec::new());

/// The tables of one goal and metric.
pub struct GoalTables {
    target: SearchTarget,
    /// From the smallest to the largest.
    plans: Vec<LookupPlan>,
    account: Mutex<TableAccount>,
    /// Held during a build, so that threads do not repeat the work.
    building: Mutex<()>,
}

#[derive(Default)]
struct TableAccount {
    current: Arc<LookupSet>,
    /// The nodes that searches have generated since the last build began.
    nodes: u64,
}

impl GoalTables {
    pub fn shared(target: &SearchTarget) -> Arc<Self> {
        let mut goals = lock(&RECENT_GOALS);
        let tables = match goals.iter().position(|known| known.target == *target) {
            Some(at) => goals.remove(at),
            None => Arc::new(Self::new(target)),
        };
        if goals.len() == MAX_GOALS {
            goals.remove(0);
        }
        goals.push(Arc::clone(&tables));
        tables
    }

    fn new(target: &SearchTarget) -> Self {
        Self {
            target: target.clone(),
            plans: colourings::plans(target),
            account: Mutex::default(),
            building: Mutex::default(),
        }
    }

    /// Counts the nodes of an iteration towards larger tables.
    pub fn add_work(&self, nodes: u64) {
        lock(&self.account).nodes += nodes;
    }

    /// The tables for an iteration that would generate about `nodes` with the present ones.
    pub fn for_iteration(
        &self,
        nodes: u64,
        best: &mut BestKnown,
        budget: &Budget,
    ) -> Result<Arc<LookupSet>, Stop> {
        if let Some(plan) = self.plan_that_is_due(nodes, budget) {
            best.before_tables(build_time(plan, budget), budget)?;
            self.build_or_wait(nodes, budget)?;
        }
        Ok(Arc::clone(&lock(&self.account).current))
    }

    /// The largest tables that are paid for and fit the budget, if they are not yet built.
    fn plan_that_is_due(&self, nodes: u64, budget: &Budget) -> Option<&LookupPlan> {
        let account = lock(&self.account);
        // The iteration may be the last, which on average ends halfway.
        let paid_entries = (account.nodes + nodes / 2).saturating_mul(ENTRIES_PER_NODE);
        let time_left = budget.time_left().unwrap_or(Duration::MAX);
        self.plans.iter().rfind(|plan| {
            let is_larger = plan.entries() > account.current.entries;
            let is_paid_for = plan.entries() <= paid_entries;
            let fits_memory = plan.entries() * BYTES_PER_ENTRY <= budget.bytes() as u64;
            let fits_time = build_time(plan, budget) <= time_left / 2;
            is_larger && is_paid_for && fits_memory && fits_time
        })
    }

    fn build_or_wait(&self, nodes: u64, budget: &Budget) -> Result<(), Stop> {
        // A poisoned lock is held like any other.
        let building = self.building.try_lock();
        if !matches!(building, Err(TryLockError::WouldBlock)) {
            return self.build(nodes, budget);
        }
        if nodes >= MIN_NODES_TO_WAIT {
            // A thread that blocked on the lock could neither keep to its budget nor help to build.
            while matches!(self.building.try_lock(), Err(TryLockError::WouldBlock)) {
                budget.check()?;
                parallel::help_or_sleep();
            }
        }
        Ok(())
    }

    fn build(&self, nodes: u64, budget: &Budget) -> Result<(), Stop> {
        let Some(plan) = self.plan_that_is_due(nodes, budget) else {
            return Ok(());
        };
        // If the build is stopped, the next boards search for as long again before they retry it.
        lock(&self.account).nodes = 0;
        self.forget_other_goals(budget.bytes() - (plan.entries() * BYTES_PER_ENTRY) as usize);
        let set = plan.build(budget)?;
        lock(&self.account).current = Arc::new(set);
        Ok(())
    }

    /// Keeps of the other goals only the latest, as far as their tables fit `spare_bytes`.
    fn forget_other_goals(&self, mut spare_bytes: usize) {
        let mut goals = lock(&RECENT_GOALS);
        for at in (0..goals.len()).rev() {
            if goals[at].target == self.target {
                continue;
            }
            let bytes = lock(&goals[at].account).current.bytes;
            if bytes <= spare_bytes {
                spare_bytes -= bytes;
            } else {
                goals.remove(at);
            }
        }
    }
}

fn build_time(plan: &LookupPlan, budget: &Budget) -> Duration {
    TIME_PER_ENTRY.mul_f64(plan.entries() as f64 / budget.thread_count() as f64)
}
