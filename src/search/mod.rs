//! Breadth-first search, greedy search, A* and IDA* over any state space.
//!
//! These are written for clarity, and are the oracle for the tuned N-puzzle search. A state is
//! **expanded** when its successors are asked for. Each successor is **generated**, unless it is
//! the state just left. [`Strategy::observe`] shows each expansion as it happens.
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
mod expanded_node;
mod expander;
mod history;
mod idastar;
mod nodes;
mod order;
mod report;
mod space;
mod strategy;
mod weight;

pub use expanded_node::{ChildNode, ExpandedNode};
pub use report::{Path, Report};
pub use space::Space;
pub use strategy::{Strategy, astar, astar_path, breadth_first, greedy, idastar, weighted_astar};
pub use weight::Weight;
