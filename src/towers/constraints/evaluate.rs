//! The checker's reading of an expression: its value in one filled grid, straight from the syntax.
//!
//! It uses nothing of the unrolled tree. A truth value is 0 or 1. Sums and products wrap, which
//! changes no result, because unrolling has shown that each result is far within range.

use super::syntax::{Expr, Form, Function, Generator, Operator};
use crate::towers::rules::Side;
use itertools::{Itertools, iproduct};

/// What an expression can ask of a filled grid. Positions run from 0.
pub trait FilledGrid {
    fn size(&self) -> usize;
    fn height(&self, row: usize, column: usize) -> Option<usize>;
    fn count(&self, side: Side, index: usize) -> Option<usize>;
}

/// The value of a number or a truth value; `None` if it needs a cell that is empty or missing.
pub fn scalar(expr: &Expr, grid: &dyn FilledGrid) -> Option<i64> {
    let mut evaluator = Evaluator {
        grid,
        variables: Vec::new(),
    };
    evaluator.scalar(expr)
}

struct Evaluator<'a> {
    grid: &'a dyn FilledGrid,
    /// The variables of the enclosing loops, innermost last.
    variables: Vec<(&'a str, i64)>,
}

/// An index that counts from 1, counted from 0.
fn position(index: i64) -> Option<usize> {
    usize::try_from(index).ok()?.checked_sub(1)
}

fn is_visible(line: &[i64], at: usize) -> bool {
    line[at] > 0 && line[..at].iter().all(|&in_front| in_front < line[at])
}

impl<'a> Evaluator<'a> {
    fn size(&self) -> i64 {
        self.grid.size() as i64
    }

    fn cell(&self, row: i64, column: i64) -> Option<i64> {
        Some(self.grid.height(position(row)?, position(column)?)? as i64)
    }

    fn count(&self, side: Side, index: i64) -> Option<i64> {
        Some(self.grid.count(side, position(index)?)? as i64)
    }

    fn scalar(&mut self, expr: &'a Expr) -> Option<i64> {
        match &expr.form {
            Form::Number(number) => Some(*number),
            Form::Truth(holds) => Some(i64::from(*holds)),
            Form::Size => Some(self.size()),
            Form::Cell(row, column) => self.cell(*row, *column),
            Form::Variable(name) => {
                let bound = self.variables.iter().rev().find(|(bound, _)| bound == name);
                Some(bound?.1)
            }
            Form::Index(array, indices) => {
                let index = self.scalar(&indices[0])?;
                match array.form {
                    Form::Grid => {
                        let column = self.scalar(&indices[1])?;
                        self.cell(index, column)
                    }
                    Form::Counts(side) => self.count(side, index),
                    _ => self.array(array)?.get(position(index)?).copied(),
                }
            }
            Form::Negate(operand) => Some(self.scalar(operand)?.wrapping_neg()),
            Form::Not(operand) => Some(1 - self.scalar(operand)?),
            Form::Chain(first, rest) => {
                let mut value = self.scalar(first)?;
                for (operator, operand) in rest {
                    // The limit on steps does not count the operands after the deciding one.
                    if matches!((operator, value), (Operator::And, 0) | (Operator::Or, 1)) {
                        break;
                    }
                    value = self.binary(value, *operator, operand)?;
                }
                Some(value)
            }
            Form::If(cases, otherwise) => {
                for (condition, value) in cases {
                    if self.scalar(condition)? == 1 {
                        return self.scalar(value);
                    }
                }
                self.scalar(otherwise)
            }
            Form::Call(function, arguments) => self.call(*function, arguments),
            _ => None,
        }
    }

    fn binary(&mut self, left: i64, operator: Operator, right: &'a Expr) -> Option<i64> {
        let holds = match operator {
            Operator::Plus => return Some(left.wrapping_add(self.scalar(right)?)),
            Operator::Minus => return Some(left.wrapping_sub(self.scalar(right)?)),
            Operator::Times => return Some(left.wrapping_mul(self.scalar(right)?)),
            Operator::Div => return left.checked_div(self.scalar(right)?),
            Operator::Mod => return left.checked_rem(self.scalar(right)?),
            Operator::And => left == 1 && self.scalar(right)? == 1,
            Operator::Or => left == 1 || self.scalar(right)? == 1,
            Operator::Implies => left == 0 || self.scalar(right)? == 1,
            Operator::Equivalent | Operator::Equal => left == self.scalar(right)?,
            Operator::NotEqual => left != self.scalar(right)?,
            Operator::Less => left < self.scalar(right)?,
            Operator::AtMost => left <= self.scalar(right)?,
            Operator::Greater => left > self.scalar(right)?,
            Operator::AtLeast => left >= self.scalar(right)?,
            Operator::In => match &right.form {
                Form::Range(low, high) => self.scalar(low)? <= left && left <= self.scalar(high)?,
                _ => self.array(right)?.contains(&left),
            },
        };
        Some(i64::from(holds))
    }

    fn call(&mut self, function: Function, arguments: &'a [Expr]) -> Option<i64> {
        let values = match function {
            Function::Abs | Function::BoolToInt => self.scalars(arguments)?,
            Function::Min | Function::Max if arguments.len() == 2 => self.scalars(arguments)?,
            _ => self.array(&arguments[0])?,
        };
        let positions = 0..values.len();
        match function {
            Function::Abs => Some(values[0].wrapping_abs()),
            Function::BoolToInt => Some(values[0]),
            Function::Min => values.into_iter().min(),
            Function::Max => values.into_iter().max(),
            Function::Sum => Some(values.into_iter().fold(0, i64::wrapping_add)),
            Function::Product => Some(values.into_iter().fold(1, i64::wrapping_mul)),
            Function::Forall => Some(i64::from(!values.contains(&0))),
            Function::Exists => Some(i64::from(values.contains(&1))),
            Function::AllDifferent => {
                let mut repeats = positions.filter(|&at| values[..at].contains(&values[at]));
                Some(i64::from(repeats.next().is_none()))
            }
            Function::Seen => {
                let mut tallest = 0;
                let mut seen = 0;
                for height in values {
                    if height > tallest {
                        tallest = height;
                        seen += 1;
                    }
                }
                Some(seen)
            }
            Function::Visible => {
                let at = position(self.scalar(&arguments[1])?)?;
                Some(i64::from(
                    positions.contains(&at) && is_visible(&values, at),
                ))
            }
            Function::Row | Function::Col | Function::Reverse => None,
        }
    }

    fn scalars(&mut self, exprs: &'a [Expr]) -> Option<Vec<i64>> {
        exprs.iter().map(|expr| self.scalar(expr)).collect()
    }

    fn array(&mut self, expr: &'a Expr) -> Option<Vec<i64>> {
        let lines = 1..=self.size();
        match &expr.form {
            Form::Grid => iproduct!(lines.clone(), lines)
                .map(|(row, column)| self.cell(row, column))
                .collect(),
            Form::Counts(side) => lines.map(|index| self.count(*side, index)).collect(),
            Form::Array(members) => self.scalars(members),
            Form::Set(members) => {
                let mut members = self.scalars(members)?;
                members.sort_unstable();
                members.dedup();
                Some(members)
            }
            Form::Range(low, high) => Some((self.scalar(low)?..=self.scalar(high)?).collect()),
            Form::Concatenation(parts) => {
                let mut members = Vec::new();
                for part in parts {
                    members.extend(self.array(part)?);
                }
                Some(members)
            }
            Form::Call(Function::Row, arguments) => {
                let row = self.scalar(&arguments[1])?;
                lines.map(|column| self.cell(row, column)).collect()
            }
            Form::Call(Function::Col, arguments) => {
                let column = self.scalar(&arguments[1])?;
                lines.map(|row| self.cell(row, column)).collect()
            }
            Form::Call(Function::Reverse, arguments) => {
                Some(self.array(&arguments[0])?.into_iter().rev().collect())
            }
            Form::Comprehension(body, generators) => {
                let mut members = Vec::new();
                self.comprehend(body, generators, &mut members)?;
                Some(members)
            }
            _ => None,
        }
    }

    fn comprehend(
        &mut self,
        body: &'a Expr,
        generators: &'a [Generator],
        members: &mut Vec<i64>,
    ) -> Option<()> {
        let Some((generator, inner)) = generators.split_first() else {
            members.push(self.scalar(body)?);
            return Some(());
        };
        let values = self.array(&generator.source)?;
        let enclosing = self.variables.len();
        let choices = generator.names.iter().map(|_| values.iter().copied());
        for chosen in choices.multi_cartesian_product() {
            let names = generator.names.iter().map(String::as_str);
            self.variables.extend(names.zip(chosen));
            let is_kept = match &generator.condition {
                Some(condition) => self.scalar(condition)? == 1,
                None => true,
            };
            if is_kept {
                self.comprehend(body, inner, members)?;
            }
            self.variables.truncate(enclosing);
        }
        Some(())
    }
}
