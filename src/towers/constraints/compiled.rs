//! A puzzle's constraints: each as text, as syntax, and as a term of one shared tree.

use super::fault::Checked;
use super::parse;
use super::sight::Layout;
use super::syntax::Expr;
use super::tree::{Term, Tree};
use super::types::{self, Type};
use super::unroll::Unroller;
use crate::Result;
use itertools::Itertools;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

#[derive(Clone)]
pub struct Constraint {
    pub text: Arc<str>,
    pub parsed: Arc<Expr>,
    /// The truth value that a solution must make true.
    pub root: Term,
}

/// Two lists are equal if their texts are.
#[derive(Clone, Default)]
pub struct Constraints {
    list: Vec<Constraint>,
    tree: Tree,
}

impl Constraints {
    pub fn list(&self) -> &[Constraint] {
        &self.list
    }

    /// It may also hold terms that no constraint needs.
    pub fn tree(&self) -> &Tree {
        &self.tree
    }

    pub fn roots(&self) -> Vec<Term> {
        self.list.iter().map(|constraint| constraint.root).collect()
    }

    /// Adds a constraint. After an error, all is as it was.
    pub fn add(&mut self, layout: Layout, text: &str) -> Result<()> {
        let before = self.tree.mark();
        match self.compile(layout, text) {
            Ok(constraint) => self.list.push(constraint),
            Err(fault) => {
                self.tree.undo_to(before);
                return Err(fault.in_text(text));
            }
        }
        Ok(())
    }

    fn compile(&mut self, layout: Layout, text: &str) -> Checked<Constraint> {
        Unroller::new(layout, &mut self.tree).admit(text)?;
        let parsed = parse::expression(text, 0)?;
        types::expect(&parsed, Type::Truth)?;
        let root = Unroller::new(layout, &mut self.tree).scalar(&parsed)?;
        Ok(Constraint {
            text: on_one_line(text).into(),
            parsed: Arc::new(parsed),
            root,
        })
    }

    /// Whether one of them is this text, apart from its spacing.
    pub fn contains(&self, text: &str) -> bool {
        self.texts().contains(on_one_line(text).as_str())
    }

    fn texts(&self) -> impl Iterator<Item = &str> {
        self.list.iter().map(|constraint| &*constraint.text)
    }
}

/// The text as every file format can hold it: on one line, and without a closing `;`.
fn on_one_line(text: &str) -> String {
    text.trim_end()
        .trim_end_matches(';')
        .split_whitespace()
        .join(" ")
}

impl PartialEq for Constraints {
    fn eq(&self, other: &Self) -> bool {
        self.texts().eq(other.texts())
    }
}

impl Eq for Constraints {}

impl Hash for Constraints {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.list.len().hash(state);
    }
}

impl fmt::Debug for Constraints {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.texts()).finish()
    }
}
