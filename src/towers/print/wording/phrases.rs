//! Wording an expression: a truth value as a clause, and a number or an array as a noun phrase.
//!
//! A part that could be read as reaching further than it does is put in brackets.

use super::constants::Constants;
use super::names::{self, bracketed};
use crate::towers::constraints::syntax::{Expr, Form, Function, Generator, Operator};
use crate::towers::rules::Side;

/// A constraint on a grid of this size, in words.
pub fn sentence(constraint: &Expr, size: usize) -> Option<String> {
    let mut text = Constants::new(size).clause(constraint)?;
    // A cell keeps its spelling at the start of a sentence.
    let first_word = text.split(' ').next()?;
    if first_word.bytes().all(|byte| byte.is_ascii_lowercase()) {
        text.get_mut(..1)?.make_ascii_uppercase();
    }
    Some(text + ".")
}

/// The two sides of `a OPERATOR b`.
fn sides(expr: &Expr, wanted: Operator) -> Option<(&Expr, &Expr)> {
    match &expr.form {
        Form::Chain(left, rest) => match &rest[..] {
            [(operator, right)] if *operator == wanted => Some((left, right)),
            _ => None,
        },
        _ => None,
    }
}

/// The argument of a call that has one.
fn argument(expr: &Expr, wanted: Function) -> Option<&Expr> {
    match &expr.form {
        Form::Call(function, arguments) if *function == wanted && arguments.len() == 1 => {
            arguments.first()
        }
        _ => None,
    }
}

// Truth values.
impl<'a> Constants<'a> {
    fn clause(&self, expr: &'a Expr) -> Option<String> {
        match &expr.form {
            Form::Chain(first, rest) => match &rest[..] {
                [(Operator::And, _), ..] => self.connected(first, rest, "and"),
                [(Operator::Or, _)] => Some(self.connected(first, rest, "or")? + ", or both"),
                [(Operator::Or, _), ..] => {
                    Some(self.connected(first, rest, "or")? + ", or several of these")
                }
                [(Operator::Implies, then)] => {
                    let condition = self.subclause(first)?;
                    Some(format!("if {condition}, then {}", self.subclause(then)?))
                }
                [(Operator::Equivalent, other)] => {
                    let one = self.subclause(first)?;
                    Some(format!("{one} if, and only if, {}", self.subclause(other)?))
                }
                [(Operator::In, collection)] => Some(format!(
                    "{} is {}",
                    self.noun(first)?,
                    self.choices(collection)?
                )),
                [(operator, right)] => self.comparison(first, *operator, right),
                _ => None,
            },
            Form::Not(inner) => Some(format!("it is not true that {}", self.subclause(inner)?)),
            Form::Call(function, arguments) => match (function, &arguments[..]) {
                (Function::AllDifferent, [array]) => {
                    Some(format!("{} are all different", self.members(array)?))
                }
                (Function::Forall, [array]) => self.quantified("each", array),
                (Function::Exists, [array]) => self
                    .height_is_seen(array)
                    .or_else(|| self.quantified("some", array)),
                (Function::Visible, _) => {
                    let (line, cell) = self.sighting(expr)?;
                    let sight = names::sight(&line, self.size)?;
                    Some(format!("a tower in {} is seen {sight}", names::cell(cell)))
                }
                _ => None,
            },
            _ => None,
        }
    }

    /// A clause inside another.
    fn subclause(&self, expr: &'a Expr) -> Option<String> {
        let is_simple = match &expr.form {
            Form::Chain(_, rest) => rest[0].0.is_comparison() || rest[0].0 == Operator::In,
            Form::Call(function, _) => !matches!(function, Function::Forall | Function::Exists),
            _ => false,
        };
        let clause = self.clause(expr)?;
        Some(if is_simple { clause } else { bracketed(clause) })
    }

    fn connected(
        &self,
        first: &'a Expr,
        rest: &'a [(Operator, Expr)],
        word: &str,
    ) -> Option<String> {
        let mut text = self.subclause(first)?;
        for (_, next) in rest {
            text += &format!(", {word} {}", self.subclause(next)?);
        }
        Some(text)
    }

    fn comparison(&self, left: &'a Expr, operator: Operator, right: &'a Expr) -> Option<String> {
        if operator == Operator::Equal
            && let Some(value) = self.number(right)
        {
            if let Some((dividend, parity)) = self.parity(left, value) {
                return Some(format!("{} is {parity}", self.noun(dividend)?));
            }
            if let Some(difference) = argument(left, Function::Abs)
                && let Some((one, other)) = sides(difference, Operator::Minus)
            {
                let (one, other) = (self.noun(one)?, self.noun(other)?);
                return Some(format!("{one} differs from {other} by {value}"));
            }
        }
        let verb = names::comparison(operator)?;
        Some(format!("{} {verb} {}", self.noun(left)?, self.noun(right)?))
    }

    /// The `x` of `x mod 2`, and the word for its having this remainder. A negative odd number
    /// leaves -1, so only a cell or a count is called odd.
    fn parity(&self, expr: &'a Expr, remainder: i64) -> Option<(&'a Expr, &'static str)> {
        let (dividend, divisor) = sides(expr, Operator::Mod)?;
        let is_natural = match &dividend.form {
            Form::Index(array, _) => matches!(array.form, Form::Grid | Form::Counts(_)),
            form => matches!(form, Form::Cell(..)),
        };
        match (self.number(divisor)?, remainder) {
            (2, 0) => Some((dividend, "even")),
            (2, 1) if is_natural => Some((dividend, "odd")),
            _ => None,
        }
    }

    /// `exists(p in 1..n)(line[p] = h /\ visible(line, p))`.
    fn height_is_seen(&self, array: &'a Expr) -> Option<String> {
        let Form::Comprehension(body, generators) = &array.form else {
            return None;
        };
        let (equation, visible) = sides(body, Operator::And)?;
        let (cell, height) = sides(equation, Operator::Equal)?;
        let height = self.inside(generators).number(height)?;
        let sight = names::sight(&self.walked_line(generators, visible, cell)?, self.size)?;
        Some(format!("a tower of height {height} is seen {sight}"))
    }

    fn quantified(&self, quantifier: &str, array: &'a Expr) -> Option<String> {
        let Form::Comprehension(body, generators) = &array.form else {
            return None;
        };
        let loops = self.loops(quantifier, generators)?;
        Some(format!(
            "{loops}, {}",
            self.inside(generators).clause(body)?
        ))
    }

    /// Such as "for each i and j from 1 to 5 where i is less than j".
    fn loops(&self, quantifier: &str, generators: &'a [Generator]) -> Option<String> {
        let mut parts = Vec::new();
        for (index, generator) in generators.iter().enumerate() {
            let variables = names::list(&generator.names, "and")?;
            let values = self
                .inside(&generators[..index])
                .choices(&generator.source)?;
            let mut part = match generator.source.form {
                Form::Range(..) => format!("for {quantifier} {variables} {values}"),
                _ => format!("for {quantifier} {variables} of {values}"),
            };
            if let Some(condition) = &generator.condition {
                let condition = self.inside(&generators[..=index]).subclause(condition)?;
                part += &format!(" where {condition}");
            }
            parts.push(part);
        }
        Some(parts.join(" and "))
    }
}

// Numbers.
impl<'a> Constants<'a> {
    fn noun(&self, expr: &'a Expr) -> Option<String> {
        if let Some(number) = self.number(expr) {
            return Some(number.to_string());
        }
        if let Some(cell) = self.cell(expr) {
            return Some(names::cell(cell));
        }
        match &expr.form {
            Form::Variable(name) => Some(name.clone()),
            Form::Index(array, indices) => match (&array.form, &indices[..]) {
                (Form::Grid, [row, column]) => {
                    let (row, column) = (self.term(row)?, self.term(column)?);
                    Some(format!("the height in row {row} and column {column}"))
                }
                (Form::Counts(side), [index]) => Some(format!(
                    "the count {}",
                    names::edge(*side, &self.term(index)?)
                )),
                _ => None,
            },
            Form::Chain(first, rest) => self.arithmetic(first, rest),
            Form::Call(function, arguments) => self.call(*function, arguments),
            _ => None,
        }
    }

    /// A number inside another.
    fn term(&self, expr: &'a Expr) -> Option<String> {
        self.noun(expr).map(bracketed)
    }

    fn arithmetic(&self, first: &'a Expr, rest: &'a [(Operator, Expr)]) -> Option<String> {
        let mut text = self.term(first)?;
        for (operator, operand) in rest {
            let sign = match operator {
                Operator::Plus => '+',
                Operator::Minus => '−',
                Operator::Times => '×',
                _ => return None,
            };
            text += &format!(" {sign} {}", self.term(operand)?);
        }
        Some(text)
    }

    fn call(&self, function: Function, arguments: &'a [Expr]) -> Option<String> {
        match (function, arguments) {
            (Function::Abs, [difference]) => {
                let (one, other) = sides(difference, Operator::Minus)?;
                let (one, other) = (self.term(one)?, self.term(other)?);
                Some(format!("the difference between {one} and {other}"))
            }
            (Function::Min, [array]) => Some(format!("the least of {}", self.members(array)?)),
            (Function::Max, [array]) => Some(format!("the greatest of {}", self.members(array)?)),
            (Function::Min, _) => Some(format!("the lesser of {}", self.listed(arguments, "and")?)),
            (Function::Max, _) => {
                Some(format!("the greater of {}", self.listed(arguments, "and")?))
            }
            (Function::Sum, [array]) => self.tally(array).or_else(|| self.total("sum", 0, array)),
            (Function::Product, [array]) => self.total("product", 1, array),
            (Function::Seen, [line]) => {
                Some(format!("the number of towers seen {}", self.sight(line)?))
            }
            _ => None,
        }
    }

    /// A sum of truth values.
    fn tally(&self, array: &'a Expr) -> Option<String> {
        let Form::Comprehension(body, generators) = &array.form else {
            return None;
        };
        let clause = self.inside(generators).subclause(body)?;
        let loops = self.loops("each", generators)?;
        Some(format!("the number of times that {clause} ({loops})"))
    }

    /// A sum or a product, which its `neutral` number leaves as it is.
    fn total(&self, name: &str, neutral: i64, array: &'a Expr) -> Option<String> {
        let members = self
            .heights_seen(array, neutral)
            .or_else(|| self.members(array))?;
        Some(format!("the {name} of {members}"))
    }
}

// Arrays.
impl<'a> Constants<'a> {
    /// All the members, in any order.
    fn members(&self, array: &'a Expr) -> Option<String> {
        match &array.form {
            Form::Grid => Some("all the heights".to_owned()),
            Form::Counts(side) => Some(format!("the {side} counts")),
            Form::Array(members) => self.listed(members, "and"),
            Form::Call(function, arguments) => match (function, &arguments[..]) {
                (Function::Row, [_, row]) => {
                    Some(format!("the heights in row {}", self.term(row)?))
                }
                (Function::Col, [_, column]) => {
                    Some(format!("the heights in column {}", self.term(column)?))
                }
                (Function::Reverse, [inner]) => self.members(inner),
                _ => None,
            },
            Form::Comprehension(..) => {
                let cells: Vec<String> = self.cells(array)?.into_iter().map(names::cell).collect();
                names::list(&cells, "and")
            }
            _ => None,
        }
    }

    /// Any one of the members.
    fn choices(&self, collection: &'a Expr) -> Option<String> {
        match &collection.form {
            Form::Range(low, high) => {
                Some(format!("from {} to {}", self.term(low)?, self.term(high)?))
            }
            Form::Set(members) => self.listed(members, "or"),
            _ => None,
        }
    }

    fn listed(&self, members: &'a [Expr], conjunction: &str) -> Option<String> {
        let terms: Option<Vec<String>> = members.iter().map(|member| self.term(member)).collect();
        names::list(&terms?, conjunction)
    }

    /// `[if visible(line, p) then line[p] else neutral endif | p in 1..n]`.
    fn heights_seen(&self, array: &'a Expr, neutral: i64) -> Option<String> {
        let Form::Comprehension(body, generators) = &array.form else {
            return None;
        };
        let Form::If(branches, otherwise) = &body.form else {
            return None;
        };
        let [(visible, height)] = &branches[..] else {
            return None;
        };
        if self.inside(generators).number(otherwise)? != neutral {
            return None;
        }
        let sight = names::sight(&self.walked_line(generators, visible, height)?, self.size)?;
        Some(format!("the heights seen {sight}"))
    }

    /// The words after "seen". The number of a row or a column may be a loop's variable.
    fn sight(&self, line: &'a Expr) -> Option<String> {
        if let Some(cells) = self.cells(line) {
            return names::sight(&cells, self.size);
        }
        let reversed = argument(line, Function::Reverse);
        let Form::Call(function, arguments) = &reversed.unwrap_or(line).form else {
            return None;
        };
        let side = match (function, reversed) {
            (Function::Row, None) => Side::Left,
            (Function::Row, Some(_)) => Side::Right,
            (Function::Col, None) => Side::Top,
            (Function::Col, Some(_)) => Side::Bottom,
            _ => return None,
        };
        Some(names::viewpoint(side, &self.term(arguments.last()?)?))
    }
}
