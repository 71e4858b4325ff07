//! The records about Towers as text.

mod answer;
mod candidates;
mod framed;
mod picture;
mod player;
mod rivals;
mod setter;

pub use answer::layout;
