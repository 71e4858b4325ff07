//! The steps of a hint or an explanation, and the candidates that are shown with them.

use crate::api::reply::Reply;
use crate::api::sat_options::exclusive;
use crate::base::words::counted;
use crate::towers::{CandidateGrid, Step};
use crate::{Error, Result};
use serde::{Deserialize, Serialize};

/// Which steps come with the candidates from which they start.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct CandidateSteps {
    /// All of them.
    pub candidates: bool,
    /// Those with these numbers, from 1.
    pub candidates_at: Vec<usize>,
}

/// A step as a record has it. In JSON the step's fields are its own.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct ListedStep {
    /// The step.
    #[serde(flatten)]
    pub step: Step,
    /// The candidates just before it, if they were asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub candidates: Option<CandidateGrid>,
}

impl CandidateSteps {
    pub(super) fn validate(&self) -> Result<()> {
        if self.candidates && !self.candidates_at.is_empty() {
            return Err(exclusive("candidates", "candidates_at"));
        }
        if self.candidates_at.contains(&0) {
            return Err(Error::input("option `candidates_at` counts steps from 1"));
        }
        Ok(())
    }

    /// The steps, with the candidates that were asked for. A number without a step is warned of.
    pub(super) fn list(&self, steps: Vec<Step>, reply: &mut Reply<'_, '_>) -> Vec<ListedStep> {
        for &number in &self.candidates_at {
            if number > steps.len() {
                reply.warn(format!(
                    "option `candidates_at` names step {number}, but the answer has {}",
                    counted(steps.len(), "step")
                ));
            }
        }
        let mut listed = Vec::new();
        for (step, number) in steps.into_iter().zip(1..) {
            let mut candidates = None;
            if self.candidates || self.candidates_at.contains(&number) {
                candidates = Some(step.candidates.clone());
            }
            listed.push(ListedStep { step, candidates });
        }
        listed
    }
}
