//! What a proof about a puzzle claims, and how such a claim is written and verified.
//!
//! A claim has two halves. Its *witnesses* are grids, which the checker shows to be answers. Its
//! formula asks for a further or a better answer, and the refutation shows that there is none.

mod claim;
mod verify;

pub(crate) use claim::{Evidence, TowersClaim};
