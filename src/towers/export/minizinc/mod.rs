//! A puzzle as a MiniZinc model, which shares nothing with our own encodings.

mod expression;
mod model;
