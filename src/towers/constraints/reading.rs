//! What the grammar does with the pieces that it has matched.
//!
//! A rule of the grammar can only fail with a fixed word, so a fault with more to say is kept here.
//! The first one ends the parse, and is the one reported.

use super::fault::Fault;
use super::syntax::{Expr, Form, Function, Generator, Operator};
use crate::limits;
use crate::towers::rules::Side;
use std::cell::{Cell, OnceCell};

/// How a rule of the grammar ends.
type Matched<T> = Result<T, &'static str>;

/// What a failed action tells the grammar that it expected.
const A_VALUE: &str = "a value";

/// One of the things between a call's brackets: an argument, or a part of a loop's head.
pub struct Item {
    pub value: Expr,
    pub condition: Option<Expr>,
}

/// The state of one parse.
pub struct Reading {
    nesting: Cell<usize>,
    fault: OnceCell<Fault>,
}

/// The operand alone, or a chain if operators follow it.
pub fn chain(first: Expr, rest: Vec<(Operator, Expr)>) -> Expr {
    if rest.is_empty() {
        return first;
    }
    Expr {
        at: first.at,
        form: Form::Chain(first.into(), rest),
    }
}

impl Reading {
    pub fn new(nesting: usize) -> Self {
        Self {
            nesting: Cell::new(nesting),
            fault: OnceCell::new(),
        }
    }

    pub fn into_fault(self) -> Option<Fault> {
        self.fault.into_inner()
    }

    fn fail<T>(&self, fault: Fault) -> Matched<T> {
        self.fault.get_or_init(|| fault);
        Err(A_VALUE)
    }

    pub fn enter(&self, at: usize) -> Matched<()> {
        if self.nesting.get() >= limits::CONSTRAINT_NESTING {
            let limit = limits::CONSTRAINT_NESTING;
            let message = format!("the expression is nested past the limit of {limit} levels");
            return self.fail(Fault::new(at, message));
        }
        self.nesting.set(self.nesting.get() + 1);
        Ok(())
    }

    /// Undoes [`enter`](Self::enter), whether or not the inner rule has matched.
    pub fn leave<T>(&self, inner: Option<T>) -> Matched<T> {
        self.nesting.set(self.nesting.get() - 1);
        inner.ok_or(A_VALUE)
    }

    pub fn number(&self, at: usize, digits: &str) -> Matched<Form> {
        match digits.parse() {
            Ok(number) if number <= limits::CONSTRAINT_VALUE => Ok(Form::Number(number)),
            _ => {
                let limit = limits::CONSTRAINT_VALUE;
                let message = format!("the number is past the limit of {limit}");
                self.fail(Fault::new(at, message))
            }
        }
    }

    pub fn single_comparison(&self, compared: Expr) -> Matched<Expr> {
        if let Form::Chain(_, rest) = &compared.form
            && let [(operator, _), (_, third), ..] = &rest[..]
            && operator.is_comparison()
        {
            let fault = Fault::new(third.at, "comparisons do not chain");
            return self.fail(fault.with_hint("write a < b /\\ b < c"));
        }
        Ok(compared)
    }

    pub fn indexed(&self, array: Expr, mut subscripts: Vec<Vec<Expr>>) -> Matched<Expr> {
        if let Some(second) = subscripts.get(1) {
            let fault = Fault::new(second[0].at, "an array takes one pair of brackets");
            return self.fail(fault.with_hint("write a cell as grid[r, c]"));
        }
        let Some(indices) = subscripts.pop() else {
            return Ok(array);
        };
        Ok(Expr {
            at: array.at,
            form: Form::Index(array.into(), indices),
        })
    }

    pub fn array(&self, at: usize, members: Vec<Expr>, head: Option<Vec<Item>>) -> Matched<Form> {
        let Some(head) = head else {
            return Ok(Form::Array(members));
        };
        let Ok([body]) = <[Expr; 1]>::try_from(members) else {
            let message = "a comprehension has one expression before its `|`";
            return self.fail(Fault::new(at, message));
        };
        Ok(Form::Comprehension(body.into(), self.generators(head)?))
    }

    /// A name alone, a call, or a call over a loop, which has a body after its brackets.
    pub fn named(
        &self,
        at: usize,
        name: &str,
        call: Option<(Vec<Item>, Option<Expr>)>,
    ) -> Matched<Form> {
        let Some((items, body)) = call else {
            return Ok(meaning(name));
        };
        let spellings = Function::SPELLINGS;
        let Some(&(_, function)) = spellings.iter().find(|(known, _)| *known == name) else {
            let known = spellings.map(|(known, _)| known);
            return self.fail(Fault::unknown_name(at, "function", name, &known));
        };
        if let Some(body) = body {
            let looped = Expr {
                at: body.at,
                form: Form::Comprehension(body.into(), self.generators(items)?),
            };
            return Ok(Form::Call(function, vec![looped]));
        }
        let mut arguments = Vec::new();
        for item in items {
            if let Some(condition) = item.condition {
                let fault = Fault::new(condition.at, "`where` belongs to a loop, with a body");
                return self.fail(fault.with_hint(format!("write {name}(i in 1..n where …)(…)")));
            }
            arguments.push(item.value);
        }
        Ok(Form::Call(function, arguments))
    }

    /// Reads `i, j in 1..n where i < j, k in 1..i` from its three items.
    fn generators(&self, head: Vec<Item>) -> Matched<Vec<Generator>> {
        let malformed = |at| {
            Fault::new(at, "a loop needs a name of its own and a range")
                .with_hint("write i in 1..n, or i, j in 1..n where i < j")
        };
        let mut generators = Vec::new();
        let mut names = Vec::new();
        let mut last = 0;
        for Item { value, condition } in head {
            last = value.at;
            match value.form {
                Form::Variable(name) if condition.is_none() => names.push(name),
                Form::Chain(member, mut rest) => {
                    let (Form::Variable(name), Some((Operator::In, source))) =
                        (member.form, rest.pop())
                    else {
                        return self.fail(malformed(last));
                    };
                    names.push(name);
                    generators.push(Generator {
                        names: std::mem::take(&mut names),
                        source,
                        condition,
                    });
                }
                _ => return self.fail(malformed(last)),
            }
        }
        if !names.is_empty() {
            return self.fail(malformed(last));
        }
        Ok(generators)
    }
}

/// What a name stands for. One that the language lacks must be a loop's.
fn meaning(name: &str) -> Form {
    if let Some(&side) = Side::ALL.iter().find(|side| side.name() == name) {
        return Form::Counts(side);
    }
    match name {
        "n" => Form::Size,
        "grid" => Form::Grid,
        "true" => Form::Truth(true),
        "false" => Form::Truth(false),
        _ => cell(name).unwrap_or_else(|| Form::Variable(name.to_owned())),
    }
}

/// The cell that a name such as `r2c3` stands for.
pub fn cell(name: &str) -> Option<Form> {
    let (row, column) = name.strip_prefix('r')?.split_once('c')?;
    Some(Form::Cell(row.parse().ok()?, column.parse().ok()?))
}
