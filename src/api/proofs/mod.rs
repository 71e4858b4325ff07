//! Verifying the proofs that option `proof` has written, about either puzzle.

mod answer;
mod folder;
mod verify;

pub use answer::{ProofAnswer, ProvedClaim};
pub use verify::{ProofRequest, VerifyOptions};
