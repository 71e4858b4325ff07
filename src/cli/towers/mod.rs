//! `ziggusat towers`: its flags, and the requests that they make.

mod command;
mod exploring;
mod export;
mod input;
mod method;
mod playing;
mod setting;
mod solving;

pub use command::TowersCommand;
