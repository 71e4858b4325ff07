//! Independent draws, each exactly uniform over a puzzle's solutions.

mod draws;
mod numbering;
mod turns;
