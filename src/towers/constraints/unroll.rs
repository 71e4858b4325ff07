//! From a well-typed expression to terms: loops are unrolled, and indices worked out.
//!
//! An operand that a constant before it has made irrelevant is skipped, so
//! `r > 1 -> grid[r - 1, c] > 2` is sound in the first row. Any other index outside its array is an
//! error.

use super::fault::{Checked, Fault};
use super::sight::Layout;
use super::syntax::{Expr, Form, Function, Generator, Operator};
use super::tree::{Term, Tree};
use crate::limits;
use crate::towers::rules::Side;

pub struct Unroller<'a> {
    layout: Layout,
    tree: &'a mut Tree,
    /// The variables of the enclosing loops, innermost last.
    variables: Vec<(&'a str, Term)>,
}

/// A comprehension that is being unrolled.
struct Loops<'a> {
    body: &'a Expr,
    /// What stands for a member that a condition on the grid leaves out. Without it, conditions
    /// must be constant.
    neutral: Option<i64>,
    /// The conditions of the loops so far.
    conditions: Vec<Term>,
    members: Vec<Term>,
}

impl<'a> Unroller<'a> {
    pub fn new(layout: Layout, tree: &'a mut Tree) -> Self {
        Self {
            layout,
            tree,
            variables: Vec::new(),
        }
    }

    /// Counts a step for each byte of a text that is about to be parsed. Syntax takes many times
    /// the memory of its text, so one that is too long must be refused first.
    pub fn admit(&mut self, text: &str) -> Checked<()> {
        let admitted = self.spend(0, text.len());
        admitted.map_err(|fault| fault.with_hint("each byte of their text is a step too"))
    }

    /// Counts steps that are about to be taken, and refuses a tree that is past a limit.
    fn spend(&mut self, at: usize, steps: usize) -> Checked<()> {
        self.tree.add_steps(steps);
        if self.tree.steps() > limits::CONSTRAINT_STEPS {
            let limit = limits::CONSTRAINT_STEPS;
            let message = format!("the constraints unroll to more than the limit of {limit} steps");
            return Err(Fault::new(at, message).with_hint("use fewer or shorter loops"));
        }
        if self.tree.magnitude() > limits::CONSTRAINT_VALUE {
            let limit = limits::CONSTRAINT_VALUE;
            let message = format!("the value here could pass the limit of {limit}");
            return Err(Fault::new(at, message));
        }
        Ok(())
    }

    /// A number or a truth value.
    pub fn scalar(&mut self, expr: &'a Expr) -> Checked<Term> {
        let size = self.layout.size;
        let term = match &expr.form {
            Form::Number(number) => self.tree.constant(*number),
            Form::Truth(holds) => self.tree.truth(*holds),
            Form::Size => self.tree.constant(size as i64),
            Form::Cell(row, column) => {
                let row = position(expr.at, "row", *row, size)?;
                let column = position(expr.at, "column", *column, size)?;
                self.layout.cell(self.tree, row * size + column)
            }
            Form::Variable(name) => {
                let bound = self.variables.iter().rev().find(|(bound, _)| bound == name);
                bound.expect("names are checked before unrolling").1
            }
            Form::Index(array, indices) => self.member(array, indices)?,
            Form::Negate(operand) => {
                let operand = self.scalar(operand)?;
                self.tree.negate(operand)
            }
            Form::Not(operand) => {
                let operand = self.scalar(operand)?;
                self.tree.not(operand)
            }
            Form::Chain(first, rest) => self.chain(first, rest)?,
            Form::If(cases, otherwise) => self.cases(cases, otherwise)?,
            Form::Call(function, arguments) => self.call(*function, arguments)?,
            _ => unreachable!("types are checked before unrolling"),
        };
        self.spend(expr.at, 1)?;
        Ok(term)
    }

    fn constant(&mut self, expr: &'a Expr, what: &str) -> Checked<i64> {
        let term = self.scalar(expr)?;
        self.tree.value(term).ok_or_else(|| {
            Fault::new(expr.at, format!("{what} must not depend on the grid"))
                .with_hint("loop over its values, as in exists(i in 1..n)(r1c1 = i /\\ top[i] = 2)")
        })
    }

    /// An index into `length` things, counted from 0.
    fn index(&mut self, expr: &'a Expr, what: &str, length: usize) -> Checked<usize> {
        let index = self.constant(expr, "an index")?;
        position(expr.at, what, index, length)
    }

    fn member(&mut self, array: &'a Expr, indices: &'a [Expr]) -> Checked<Term> {
        let size = self.layout.size;
        match array.form {
            Form::Grid => {
                let row = self.index(&indices[0], "row", size)?;
                let column = self.index(&indices[1], "column", size)?;
                Ok(self.layout.cell(self.tree, row * size + column))
            }
            Form::Counts(side) => {
                let index = self.index(&indices[0], side.line(), size)?;
                Ok(self.layout.count(self.tree, side, index))
            }
            _ => {
                let members = self.array(array)?;
                Ok(members[self.index(&indices[0], "index", members.len())?])
            }
        }
    }

    fn chain(&mut self, first: &'a Expr, rest: &'a [(Operator, Expr)]) -> Checked<Term> {
        let mut terms = vec![self.scalar(first)?];
        match rest[0].0 {
            Operator::Plus | Operator::Minus => {
                for (operator, operand) in rest {
                    let mut term = self.scalar(operand)?;
                    if *operator == Operator::Minus {
                        term = self.tree.negate(term);
                    }
                    terms.push(term);
                }
                Ok(self.tree.sum(&terms))
            }
            connective @ (Operator::And | Operator::Or) => {
                let deciding = Some(i64::from(connective == Operator::Or));
                for (_, operand) in rest {
                    if self.tree.value(terms[terms.len() - 1]) == deciding {
                        break;
                    }
                    terms.push(self.scalar(operand)?);
                }
                if connective == Operator::Or {
                    Ok(self.tree.any(&terms))
                } else {
                    Ok(self.tree.all(&terms))
                }
            }
            _ => {
                let mut left = terms[0];
                for (operator, right) in rest {
                    left = self.binary(left, *operator, right)?;
                    self.spend(right.at, 0)?;
                }
                Ok(left)
            }
        }
    }

    fn binary(&mut self, left: Term, operator: Operator, right: &'a Expr) -> Checked<Term> {
        match operator {
            Operator::In => return self.membership(left, right),
            Operator::Div | Operator::Mod => return self.division(left, operator, right),
            Operator::Implies if self.tree.value(left) == Some(0) => {
                return Ok(self.tree.truth(true));
            }
            _ => {}
        }
        let right = self.scalar(right)?;
        Ok(match operator {
            Operator::Implies => self.tree.implies(left, right),
            Operator::Equivalent | Operator::Equal => self.tree.equal(left, right),
            Operator::NotEqual => self.tree.differ(left, right),
            Operator::Less => self.tree.less(left, right),
            Operator::Greater => self.tree.less(right, left),
            Operator::AtMost => self.tree.at_most(left, right),
            Operator::AtLeast => self.tree.at_most(right, left),
            Operator::Times => self.tree.times(left, right),
            _ => unreachable!("the other operators are unrolled elsewhere"),
        })
    }

    fn membership(&mut self, member: Term, set: &'a Expr) -> Checked<Term> {
        let members = match &set.form {
            Form::Range(low, high) => {
                let low = self.scalar(low)?;
                let high = self.scalar(high)?;
                let ends = [
                    self.tree.at_most(low, member),
                    self.tree.at_most(member, high),
                ];
                return Ok(self.tree.all(&ends));
            }
            Form::Set(members) => self.scalars(members)?,
            _ => self.array(set)?,
        };
        Ok(self.tree.is_among(member, &members))
    }

    fn division(&mut self, dividend: Term, operator: Operator, by: &'a Expr) -> Checked<Term> {
        let divisor = self.constant(by, "a divisor")?;
        if divisor == 0 {
            return Err(Fault::new(by.at, "the divisor is 0"));
        }
        if operator == Operator::Div {
            Ok(self.tree.quotient(dividend, divisor))
        } else {
            Ok(self.tree.remainder(dividend, divisor))
        }
    }

    fn cases(&mut self, cases: &'a [(Expr, Expr)], otherwise: &'a Expr) -> Checked<Term> {
        let mut undecided = Vec::new();
        let mut last = otherwise;
        for (condition, value) in cases {
            let condition = self.scalar(condition)?;
            match self.tree.value(condition) {
                Some(0) => {}
                Some(_) => {
                    last = value;
                    break;
                }
                None => undecided.push((condition, self.scalar(value)?)),
            }
        }
        let mut term = self.scalar(last)?;
        for (condition, value) in undecided.into_iter().rev() {
            term = self.tree.choose(condition, value, term);
        }
        Ok(term)
    }

    fn call(&mut self, function: Function, arguments: &'a [Expr]) -> Checked<Term> {
        let first = &arguments[0];
        let terms = match function {
            Function::Abs | Function::BoolToInt => self.scalars(arguments)?,
            Function::Min | Function::Max if arguments.len() == 2 => self.scalars(arguments)?,
            Function::Sum | Function::Exists => self.array_padded(first, Some(0))?,
            Function::Product | Function::Forall => self.array_padded(first, Some(1))?,
            _ => self.array(first)?,
        };
        let empty = || Fault::new(first.at, "an empty array has no least or greatest member");
        Ok(match function {
            Function::Abs => self.tree.abs(terms[0]),
            Function::BoolToInt => terms[0],
            Function::Min => self.tree.reduce(&terms, Tree::min).ok_or_else(empty)?,
            Function::Max => self.tree.reduce(&terms, Tree::max).ok_or_else(empty)?,
            Function::Sum => self.tree.sum(&terms),
            Function::Product => self.tree.product(&terms),
            Function::Forall => self.tree.all(&terms),
            Function::Exists => self.tree.any(&terms),
            Function::AllDifferent => {
                self.spend(first.at, terms.len().saturating_mul(terms.len()))?;
                self.tree.all_different(&terms)
            }
            Function::Seen => self.layout.seen(self.tree, &terms),
            Function::Visible => {
                let position = self.index(&arguments[1], "position", terms.len())?;
                self.layout.visibility(self.tree, &terms[..=position])[position]
            }
            Function::Row | Function::Col | Function::Reverse => {
                unreachable!("types are checked before unrolling")
            }
        })
    }

    fn scalars(&mut self, exprs: &'a [Expr]) -> Checked<Vec<Term>> {
        exprs.iter().map(|expr| self.scalar(expr)).collect()
    }

    pub fn array(&mut self, expr: &'a Expr) -> Checked<Vec<Term>> {
        self.array_padded(expr, None)
    }

    /// An array in which `neutral` may stand for the members that a comprehension leaves out.
    fn array_padded(&mut self, expr: &'a Expr, neutral: Option<i64>) -> Checked<Vec<Term>> {
        let layout = self.layout;
        let members = match &expr.form {
            Form::Grid => (0..layout.size * layout.size)
                .map(|cell| layout.cell(self.tree, cell))
                .collect(),
            Form::Counts(side) => (0..layout.size)
                .map(|index| layout.count(self.tree, *side, index))
                .collect(),
            Form::Array(members) => self.scalars(members)?,
            Form::Set(members) => self.set(members)?,
            Form::Range(low, high) => {
                let low = self.constant(low, "the end of a range")?;
                let high = self.constant(high, "the end of a range")?;
                let length = usize::try_from((high - low + 1).max(0));
                self.spend(expr.at, length.unwrap_or(usize::MAX))?;
                (low..=high).map(|at| self.tree.constant(at)).collect()
            }
            Form::Concatenation(parts) => {
                let mut members = Vec::new();
                for part in parts {
                    members.extend(self.array(part)?);
                }
                members
            }
            Form::Call(Function::Reverse, arguments) => {
                let mut members = self.array(&arguments[0])?;
                members.reverse();
                members
            }
            Form::Call(function, arguments) => {
                let side = match function {
                    Function::Row => Side::Left,
                    _ => Side::Top,
                };
                let index = self.index(&arguments[1], side.line(), layout.size)?;
                layout.line(self.tree, side, index)
            }
            Form::Comprehension(body, generators) => {
                let mut loops = Loops {
                    body,
                    neutral,
                    conditions: Vec::new(),
                    members: Vec::new(),
                };
                self.run_generators(generators, &mut loops)?;
                loops.members
            }
            _ => unreachable!("types are checked before unrolling"),
        };
        self.spend(expr.at, members.len())?;
        Ok(members)
    }

    fn set(&mut self, members: &'a [Expr]) -> Checked<Vec<Term>> {
        let mut numbers = Vec::new();
        for member in members {
            numbers.push(self.constant(member, "a member of this set")?);
        }
        numbers.sort_unstable();
        numbers.dedup();
        Ok(numbers.iter().map(|&at| self.tree.constant(at)).collect())
    }

    fn run_generators(
        &mut self,
        generators: &'a [Generator],
        loops: &mut Loops<'a>,
    ) -> Checked<()> {
        if let Some(first) = generators.first() {
            let values = self.array(&first.source)?;
            return self.bind(&first.names, &values, generators, loops);
        }
        let mut member = self.scalar(loops.body)?;
        if let Some(neutral) = loops.neutral
            && !loops.conditions.is_empty()
        {
            let is_kept = self.tree.all(&loops.conditions);
            let neutral = self.tree.constant(neutral);
            member = self.tree.choose(is_kept, member, neutral);
        }
        loops.members.push(member);
        Ok(())
    }

    /// Gives the names that the first generator has left each of its values, and runs the rest.
    fn bind(
        &mut self,
        names: &'a [String],
        values: &[Term],
        generators: &'a [Generator],
        loops: &mut Loops<'a>,
    ) -> Checked<()> {
        let Some((name, others)) = names.split_first() else {
            return self.run_if_kept(generators, loops);
        };
        self.spend(generators[0].source.at, values.len())?;
        for &value in values {
            self.variables.push((name, value));
            self.bind(others, values, generators, loops)?;
            self.variables.pop();
        }
        Ok(())
    }

    /// Runs the generators after the first, as far as the first one's condition allows.
    fn run_if_kept(&mut self, generators: &'a [Generator], loops: &mut Loops<'a>) -> Checked<()> {
        let inner = &generators[1..];
        let Some(condition) = &generators[0].condition else {
            return self.run_generators(inner, loops);
        };
        let is_kept = self.scalar(condition)?;
        match self.tree.value(is_kept) {
            Some(0) => Ok(()),
            Some(_) => self.run_generators(inner, loops),
            None if loops.neutral.is_some() => {
                loops.conditions.push(is_kept);
                self.run_generators(inner, loops)?;
                loops.conditions.pop();
                Ok(())
            }
            None => {
                let fault = Fault::new(condition.at, "this `where` must not depend on the grid");
                Err(fault.with_hint("only those of sum, product, forall and exists may"))
            }
        }
    }
}

/// An index that counts from 1, counted from 0.
fn position(at: usize, what: &str, index: i64, length: usize) -> Checked<usize> {
    if !(1..=length as i64).contains(&index) {
        let fault = Fault::new(at, format!("there is no {what} {index}"));
        return Err(fault.with_hint(format!("there are {length}, counted from 1")));
    }
    Ok(index as usize - 1)
}
