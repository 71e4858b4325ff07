//! An expression that stands for one number, compiled apart from any constraint.

use super::fault::{Checked, Fault};
use super::parse;
use super::sight::Layout;
use super::syntax::{Expr, Form};
use super::tree::{Bounds, Node, Term, Tree};
use super::types::{self, Type};
use super::unroll::Unroller;
use crate::Result;

/// The levels of nesting that are kept free for the constraints that a question builds around one.
const ENCLOSING: usize = 4;

#[derive(Clone, Debug)]
pub struct Scalar {
    /// It can stand as an operand in a larger expression.
    pub text: String,
    pub parsed: Expr,
    pub bounds: Bounds,
    /// What kind of term it unrolls to. The operands belong to a tree that is gone.
    pub node: Node,
}

impl Scalar {
    pub fn parse(layout: Layout, text: &str) -> Result<Self> {
        let parsed = Self::parse_one(layout, text);
        parsed.map_err(|fault| fault.in_text(text))
    }

    /// Expressions between commas. An array stands for all its members.
    pub fn parse_list(layout: Layout, text: &str) -> Result<Vec<Self>> {
        let parsed = Self::parse_many(layout, text);
        parsed.map_err(|fault| fault.in_text(text))
    }

    pub fn unroll(&self, layout: Layout, tree: &mut Tree) -> Result<Term> {
        let term = Unroller::new(layout, tree).scalar(&self.parsed);
        term.map_err(Fault::without_text)
    }

    fn parse_one(layout: Layout, text: &str) -> Checked<Self> {
        let mut tree = Tree::default();
        Unroller::new(layout, &mut tree).admit(text)?;
        let mut items = parse::list(text, ENCLOSING)?;
        if let Some((second, _)) = items.get(1) {
            return Err(Fault::new(
                second.at,
                "one expression is needed, not a list",
            ));
        }
        let (parsed, text) = items.remove(0);
        types::expect(&parsed, Type::Number)?;
        Self::new(layout, &mut tree, parsed, operand(text))
    }

    fn parse_many(layout: Layout, text: &str) -> Checked<Vec<Self>> {
        // One tree serves them all, so that its limits hold for the whole list.
        let mut tree = Tree::default();
        Unroller::new(layout, &mut tree).admit(text)?;
        let mut scalars = Vec::new();
        for (parsed, text) in parse::list(text, ENCLOSING)? {
            let text = operand(text);
            if !types::of(&parsed)?.is_array() {
                scalars.push(Self::new(layout, &mut tree, parsed, text)?);
                continue;
            }
            let length = Unroller::new(layout, &mut tree).array(&parsed)?.len();
            for position in 0..length {
                // Each member has its own copy of the array.
                tree.add_steps(text.len());
                let (member, text) = member(layout, &parsed, &text, position);
                scalars.push(Self::new(layout, &mut tree, member, text)?);
            }
        }
        Ok(scalars)
    }

    fn new(layout: Layout, tree: &mut Tree, parsed: Expr, text: String) -> Checked<Self> {
        let term = Unroller::new(layout, tree).scalar(&parsed)?;
        Ok(Self {
            text,
            parsed,
            bounds: tree.bounds(term),
            node: tree.node(term).clone(),
        })
    }
}

/// The text, in brackets unless it is one word.
fn operand(text: &str) -> String {
    if text.chars().all(|c| c.is_ascii_alphanumeric()) {
        text.to_owned()
    } else {
        format!("({text})")
    }
}

/// An array's member at a position from 0, as syntax and as text.
fn member(layout: Layout, array: &Expr, text: &str, position: usize) -> (Expr, String) {
    let at = array.at;
    if matches!(array.form, Form::Grid) {
        let (row, column) = (position / layout.size + 1, position % layout.size + 1);
        let form = Form::Cell(row as i64, column as i64);
        return (Expr { at, form }, format!("r{row}c{column}"));
    }
    let index = Expr {
        at,
        form: Form::Number(position as i64 + 1),
    };
    let form = Form::Index(array.clone().into(), vec![index]);
    (Expr { at, form }, format!("{text}[{}]", position + 1))
}
