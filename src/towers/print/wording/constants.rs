//! The parts of a constraint that do not depend on the grid: which numbers and cells it names.
//!
//! Each function gives `None` for what is not constant, or not of a form that it knows.

use crate::towers::constraints::syntax::{Expr, Form, Function, Generator, Operator};

/// A row and a column, from 1.
pub(super) type CellName = (i64, i64);

/// The size of the grid, and the loop variables whose values are known.
#[derive(Clone)]
pub(super) struct Constants<'a> {
    pub size: i64,
    variables: Vec<(&'a str, i64)>,
}

impl<'a> Constants<'a> {
    pub fn new(size: usize) -> Self {
        Self {
            size: size as i64,
            variables: Vec::new(),
        }
    }

    /// The constants inside these loops, whose variables hide any others of their names.
    pub fn inside(&self, generators: &[Generator]) -> Self {
        let mut inner = self.clone();
        for hidden in generators.iter().flat_map(|generator| &generator.names) {
            inner.variables.retain(|(name, _)| name != hidden);
        }
        inner
    }

    /// The constants in each turn of a single loop over a range that is no longer than a line.
    pub fn turns(&self, generators: &'a [Generator]) -> Option<Vec<Self>> {
        let [generator] = generators else {
            return None;
        };
        let ([name], None) = (&generator.names[..], &generator.condition) else {
            return None;
        };
        let Form::Range(low, high) = &generator.source.form else {
            return None;
        };
        let (low, high) = (self.number(low)?, self.number(high)?);
        if high.checked_sub(low)? >= self.size {
            return None;
        }
        let mut turns = Vec::new();
        for value in low..=high {
            let mut turn = self.inside(generators);
            turn.variables.push((name, value));
            turns.push(turn);
        }
        Some(turns)
    }

    pub fn number(&self, expr: &Expr) -> Option<i64> {
        match &expr.form {
            Form::Number(number) => Some(*number),
            Form::Size => Some(self.size),
            Form::Variable(wanted) => {
                let (_, value) = self.variables.iter().find(|(name, _)| name == wanted)?;
                Some(*value)
            }
            Form::Negate(inner) => self.number(inner)?.checked_neg(),
            Form::Chain(first, rest) => {
                let mut value = self.number(first)?;
                for (operator, operand) in rest {
                    let operand = self.number(operand)?;
                    value = match operator {
                        Operator::Plus => value.checked_add(operand)?,
                        Operator::Minus => value.checked_sub(operand)?,
                        Operator::Times => value.checked_mul(operand)?,
                        Operator::Div => value.checked_div(operand)?,
                        Operator::Mod => value.checked_rem(operand)?,
                        _ => return None,
                    };
                }
                Some(value)
            }
            _ => None,
        }
    }

    pub fn cell(&self, expr: &Expr) -> Option<CellName> {
        match &expr.form {
            Form::Cell(row, column) => Some((*row, *column)),
            Form::Index(array, indices) => match (&array.form, &indices[..]) {
                (Form::Grid, [row, column]) => Some((self.number(row)?, self.number(column)?)),
                _ => None,
            },
            _ => None,
        }
    }

    /// The cell at a position of a line, from 1.
    fn cell_at(&self, line: &[CellName], position: &Expr) -> Option<CellName> {
        let index = usize::try_from(self.number(position)?).ok()?;
        line.get(index.checked_sub(1)?).copied()
    }

    /// The members of an array of cells.
    pub fn cells(&self, array: &'a Expr) -> Option<Vec<CellName>> {
        match &array.form {
            Form::Array(members) => members.iter().map(|member| self.cell(member)).collect(),
            Form::Comprehension(body, generators) => {
                let turns = self.turns(generators)?;
                turns.iter().map(|turn| turn.cell(body)).collect()
            }
            Form::Call(function, arguments) => match (function, &arguments[..]) {
                (Function::Row, [_, row]) => {
                    let row = self.number(row)?;
                    Some((1..=self.size).map(|column| (row, column)).collect())
                }
                (Function::Col, [_, column]) => {
                    let column = self.number(column)?;
                    Some((1..=self.size).map(|row| (row, column)).collect())
                }
                (Function::Reverse, [inner]) => {
                    Some(self.cells(inner)?.into_iter().rev().collect())
                }
                _ => None,
            },
            _ => None,
        }
    }

    /// The line and the cell that `visible(line, position)` speaks of.
    pub fn sighting(&self, expr: &'a Expr) -> Option<(Vec<CellName>, CellName)> {
        let Form::Call(Function::Visible, arguments) = &expr.form else {
            return None;
        };
        let [line, position] = &arguments[..] else {
            return None;
        };
        let line = self.cells(line)?;
        let cell = self.cell_at(&line, position)?;
        Some((line, cell))
    }

    /// The line along which a loop walks: in each turn, `visible` asks about its next cell, and
    /// `height` is that same cell.
    pub fn walked_line(
        &self,
        generators: &'a [Generator],
        visible: &'a Expr,
        height: &'a Expr,
    ) -> Option<Vec<CellName>> {
        let turns = self.turns(generators)?;
        let walked: Option<Vec<CellName>> = turns.iter().map(|turn| turn.cell(height)).collect();
        let walked = walked?;
        for (turn, &cell) in turns.iter().zip(&walked) {
            let (line, seen_cell) = turn.sighting(visible)?;
            if line != walked || seen_cell != cell {
                return None;
            }
        }
        Some(walked)
    }
}
