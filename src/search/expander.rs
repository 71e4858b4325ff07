//! Expanding states. Every search does it here, so that all count nodes and obey the budget alike.

use super::expanded_node::ExpandedNode;
use super::report::{Path, Report};
use super::space::Space;
use crate::{Budget, Outcome, Stop};
use std::ops::ControlFlow;

/// An action, the state that it leads to, and its cost.
pub type Successor<S> = (<S as Space>::Action, <S as Space>::State, u64);

/// A path, `None` if no goal can be reached, or why the search stopped.
pub type PathResult<A> = Result<Option<Path<A>>, Stop>;

pub type Observer<'a, S> = &'a mut dyn FnMut(
    &ExpandedNode<'_, <S as Space>::State, <S as Space>::Action>,
) -> ControlFlow<()>;

pub struct Expander<'a, S: Space> {
    pub space: &'a S,
    pub budget: Budget,
    observer: Option<Observer<'a, S>>,
    expanded: u64,
    generated: u64,
    bound: u64,
}

impl<'a, S: Space> Expander<'a, S> {
    /// Starts the budget's clock.
    pub fn new(space: &'a S, budget: &Budget, observer: Option<Observer<'a, S>>) -> Self {
        Self {
            space,
            budget: budget.started(),
            observer,
            expanded: 0,
            generated: 0,
            bound: 0,
        }
    }

    /// Records that no path costs less, if the heuristic is admissible.
    pub fn raise_bound(&mut self, bound: u64) {
        if bound > self.bound {
            self.bound = bound;
            self.space.on_bound(bound);
        }
    }

    /// Fills the empty buffer `successors` with those of `state`, other than its `parent`.
    pub fn expand(
        &mut self,
        state: &S::State,
        parent: Option<&S::State>,
        successors: &mut Vec<Successor<S>>,
    ) -> Result<(), Stop> {
        debug_assert!(successors.is_empty());
        self.budget.check()?;
        let all = self.space.successors(state);
        successors.extend(all.filter(|(_, next, _)| Some(next) != parent));
        self.expanded += 1;
        self.generated += successors.len() as u64;
        Ok(())
    }

    /// How many states have been expanded, which is also the number of the next expansion.
    pub fn expanded(&self) -> u64 {
        self.expanded
    }

    /// Whether each call of [`expand`](Self::expand) must be followed by one of
    /// [`notify`](Self::notify).
    pub fn is_observed(&self) -> bool {
        self.observer.is_some()
    }

    pub fn notify(&mut self, node: &ExpandedNode<'_, S::State, S::Action>) -> Result<(), Stop> {
        if let Some(observer) = &mut self.observer
            && observer(node).is_break()
        {
            return Err(Stop::Interrupt);
        }
        Ok(())
    }

    pub fn into_report(self, result: PathResult<S::Action>) -> Report<S::Action> {
        let outcome = match result {
            Ok(Some(path)) => Outcome::Found(path),
            Ok(None) => Outcome::Impossible,
            Err(why) => Outcome::Unknown(why),
        };
        Report {
            outcome,
            expanded: self.expanded,
            generated: self.generated,
            bound: self.bound,
        }
    }
}
