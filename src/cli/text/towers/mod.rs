//! The records about Towers as text.

mod answer;
mod candidates;
mod framed;
mod game;
mod picture;
mod player;
mod rivals;
mod setter;
mod steps;

pub use answer::layout;
