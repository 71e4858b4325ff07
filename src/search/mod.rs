//! A* and IDA* over any state space.
//!
//! These are written for clarity, and are the oracle for the tuned N-puzzle search. A state is
//! **expanded** when its successors are asked for. Each successor is **generated**, unless it is
//! the state just left.
//!
//! ```
//! use ziggusat::search::{self, Space};
//!
//! struct CountTo(u32);
//!
//! impl Space for CountTo {
//!     type State = u32;
//!     type Action = u32;
//!
//!     fn start(&self) -> u32 { 0 }
//!     fn is_goal(&self, &count: &u32) -> bool { count == self.0 }
//!     fn successors(&self, &count: &u32) -> impl Iterator<Item = (u32, u32, u64)> {
//!         [1, 2].into_iter().map(move |step| (step, count + step, 1))
//!     }
//! }
//!
//! let report = search::astar(&CountTo(15), &ziggusat::Budget::default());
//! assert_eq!(report.outcome.found().map(|path| path.cost), Some(8));
//! ```

mod best_first;
mod expander;
mod idastar;
mod nodes;
mod report;
mod space;

pub use best_first::{astar, astar_path};
pub use idastar::idastar;
pub use report::{Path, Report};
pub use space::Space;
