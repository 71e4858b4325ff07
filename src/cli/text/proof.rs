//! The text of what `verify` says.

use super::layout::{Layout, unknown};
use ziggusat::api::proofs::{ProofAnswer, ProvedClaim};

pub fn layout(answer: &ProofAnswer) -> Layout {
    match answer {
        ProofAnswer::Verified { reason, claim, .. } => {
            Layout::prose(format!("verified: {reason}"), subject(claim))
        }
        ProofAnswer::Rejected { reason, .. } => {
            // The reason quotes from files, and from their names.
            let reason = reason.replace(char::is_control, " ");
            Layout::headline(format!("rejected: {reason}"))
        }
        ProofAnswer::Unknown { reason, .. } => Layout::headline(unknown(*reason, None)),
        _ => Layout::Json,
    }
}

/// The puzzle, by which the reader can tell whether the proof is of the one that was meant.
fn subject(claim: &ProvedClaim) -> String {
    match claim {
        ProvedClaim::Solutions { puzzle, .. }
        | ProvedClaim::Values { puzzle, .. }
        | ProvedClaim::Ambiguous { puzzle, .. }
        | ProvedClaim::Minimum { puzzle, .. }
        | ProvedClaim::Maximum { puzzle, .. } => puzzle.to_string(),
        ProvedClaim::Shortest { board, .. } => board.to_string(),
        _ => String::new(),
    }
}
