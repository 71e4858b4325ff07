//! The check of names and types. It also covers what is never unrolled, such as the body of an
//! empty loop.
//!
//! A truth value may stand for a number, but not the other way round. The grid, a range and a set
//! may each stand for an array of numbers.

use super::fault::{Checked, Fault};
use super::reading;
use super::syntax::{Expr, Form, Function, Generator, Operator};
use crate::limits;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Type {
    Truth,
    Number,
    Truths,
    Numbers,
}

impl Type {
    pub fn is_array(self) -> bool {
        matches!(self, Self::Truths | Self::Numbers)
    }

    fn fits(self, wanted: Self) -> bool {
        self == wanted || wanted == self.as_numbers()
    }

    fn as_numbers(self) -> Self {
        if self.is_array() {
            Self::Numbers
        } else {
            Self::Number
        }
    }

    fn element(self) -> Self {
        match self {
            Self::Truth | Self::Truths => Self::Truth,
            Self::Number | Self::Numbers => Self::Number,
        }
    }

    fn array(self) -> Self {
        match self.element() {
            Self::Truth => Self::Truths,
            _ => Self::Numbers,
        }
    }

    fn in_words(self) -> &'static str {
        match self {
            Self::Truth => "a truth value",
            Self::Number => "a number",
            Self::Truths => "an array of truth values",
            Self::Numbers => "an array of numbers",
        }
    }
}

/// Checks that the expression can stand where the type is wanted.
pub fn expect(expr: &Expr, wanted: Type) -> Checked<()> {
    Scope::default().expect(expr, wanted)?;
    Ok(())
}

pub fn of(expr: &Expr) -> Checked<Type> {
    Scope::default().type_of(expr)
}

/// The variables of the enclosing loops, innermost last.
#[derive(Default)]
struct Scope<'a>(Vec<(&'a str, Type)>);

impl<'a> Scope<'a> {
    /// Gives the expression's own type, which may be narrower than the wanted one.
    fn expect(&mut self, expr: &'a Expr, wanted: Type) -> Checked<Type> {
        let found = self.type_of(expr)?;
        if found.fits(wanted) {
            return Ok(found);
        }
        let (is, needed) = (found.in_words(), wanted.in_words());
        let fault = Fault::new(expr.at, format!("this is {is}, where {needed} is needed"));
        Err(match (found, wanted) {
            (Type::Number, Type::Truth) => fault.with_hint("compare it, as in r1c1 + 1 = 3"),
            (Type::Truths, Type::Truth) => fault.with_hint("put it in forall(…) or exists(…)"),
            (_, Type::Truth | Type::Number) => fault.with_hint("pick a member, as in top[1]"),
            _ if !found.is_array() => fault.with_hint("write an array as [a, b]"),
            _ => fault,
        })
    }

    /// Checks that each fits the wanted type, and gives the narrowest that they all fit.
    fn expect_each(
        &mut self,
        exprs: impl IntoIterator<Item = &'a Expr>,
        wanted: Type,
    ) -> Checked<Type> {
        let mut has_numbers = false;
        for expr in exprs {
            has_numbers |= self.expect(expr, wanted)?.element() == Type::Number;
        }
        Ok(match (has_numbers, wanted.is_array()) {
            (true, _) => wanted,
            (false, true) => Type::Truths,
            (false, false) => Type::Truth,
        })
    }

    fn type_of(&mut self, expr: &'a Expr) -> Checked<Type> {
        match &expr.form {
            Form::Truth(_) => Ok(Type::Truth),
            Form::Number(_) | Form::Size | Form::Cell(..) => Ok(Type::Number),
            Form::Grid | Form::Counts(_) => Ok(Type::Numbers),
            Form::Variable(name) => self.variable(expr.at, name),
            Form::Index(array, indices) => self.index(array, indices),
            Form::Negate(operand) => Ok(self.expect(operand, Type::Number)?.as_numbers()),
            Form::Not(operand) => {
                if self.type_of(operand)? != Type::Truth {
                    let fault = Fault::new(operand.at, "`not` needs a truth value");
                    return Err(fault.with_hint("it binds tightly, so write not (r1c1 = 2)"));
                }
                Ok(Type::Truth)
            }
            Form::Chain(first, rest) => self.chain(first, rest),
            Form::If(cases, otherwise) => {
                self.expect_each(cases.iter().map(|(condition, _)| condition), Type::Truth)?;
                let values = cases.iter().map(|(_, value)| value);
                self.expect_each(values.chain([&**otherwise]), Type::Number)
            }
            Form::Call(function, arguments) => self.call(expr.at, *function, arguments),
            Form::Array(members) => Ok(self.expect_each(members, Type::Number)?.array()),
            Form::Set(members) => {
                self.expect_each(members, Type::Number)?;
                Ok(Type::Numbers)
            }
            Form::Range(low, high) => {
                self.expect_each([&**low, &**high], Type::Number)?;
                Ok(Type::Numbers)
            }
            Form::Concatenation(parts) => self.expect_each(parts, Type::Numbers),
            Form::Comprehension(body, generators) => self.comprehension(body, generators),
        }
    }

    fn variable(&self, at: usize, name: &str) -> Checked<Type> {
        if let Some(&(_, found)) = self.0.iter().rev().find(|(bound, _)| *bound == name) {
            return Ok(found);
        }
        let lower = name.to_ascii_lowercase();
        let mut known = vec![
            "n", "grid", "top", "bottom", "left", "right", "true", "false",
        ];
        known.push(match reading::cell(&lower) {
            Some(_) => &lower,
            None => "r1c2",
        });
        known.extend(self.0.iter().map(|&(bound, _)| bound));
        Err(Fault::unknown_name(at, "value", name, &known))
    }

    fn index(&mut self, array: &'a Expr, indices: &'a [Expr]) -> Checked<Type> {
        let element = self.expect(array, Type::Numbers)?.element();
        self.expect_each(indices, Type::Number)?;
        let is_grid = matches!(array.form, Form::Grid);
        if is_grid && indices.len() != 2 {
            let fault = Fault::new(array.at, "`grid` takes a row and a column");
            return Err(fault.with_hint("write grid[r, c], or row(grid, r) for a whole row"));
        }
        if !is_grid && indices.len() != 1 {
            return Err(Fault::new(indices[1].at, "this array takes one index"));
        }
        Ok(element)
    }

    fn chain(&mut self, first: &'a Expr, rest: &'a [(Operator, Expr)]) -> Checked<Type> {
        use Operator::{And, Equivalent, Implies, In, Or};
        let (left, right, result) = match rest[0].0 {
            Equivalent | Implies | Or | And => (Type::Truth, Type::Truth, Type::Truth),
            In => (Type::Number, Type::Numbers, Type::Truth),
            other if other.is_comparison() => (Type::Number, Type::Number, Type::Truth),
            _ => (Type::Number, Type::Number, Type::Number),
        };
        if let [(operator, second)] = rest
            && operator.is_comparison()
            && is_named_array(first)
            && (is_named_array(second) || matches!(second.form, Form::Array(_)))
        {
            let fault = Fault::new(first.at, "arrays are compared member by member");
            return Err(fault.with_hint("write it as in forall(i in 1..n)(top[i] = left[i])"));
        }
        self.expect(first, left)?;
        self.expect_each(rest.iter().map(|(_, operand)| operand), right)?;
        Ok(result)
    }

    fn call(&mut self, at: usize, function: Function, arguments: &'a [Expr]) -> Checked<Type> {
        use Type::{Number, Numbers, Truth, Truths};
        let (parameters, result, usage): (&[Type], _, _) = match function {
            Function::Abs => (&[Number], Number, "x"),
            Function::BoolToInt => (&[Truth], Number, "x < y"),
            Function::Min | Function::Max if arguments.len() == 2 => (&[Number; 2], Number, "x, y"),
            Function::Min | Function::Max => (&[Numbers], Number, "[x, y, z]"),
            Function::Sum | Function::Product | Function::Seen => (&[Numbers], Number, "[x, y, z]"),
            Function::Forall | Function::Exists => (&[Truths], Truth, "i in 1..n)(top[i] > 1"),
            Function::AllDifferent => (&[Numbers], Truth, "[x, y, z]"),
            Function::Row | Function::Col => (&[Numbers, Number], Numbers, "grid, 2"),
            Function::Reverse => (&[Numbers], Numbers, "row(grid, 2)"),
            Function::Visible => (&[Numbers, Number], Truth, "row(grid, 2), 3"),
        };
        let name = function.name();
        let takes_grid = matches!(function, Function::Row | Function::Col);
        let lacks_grid = takes_grid && !matches!(arguments[0].form, Form::Grid);
        if arguments.len() != parameters.len() || lacks_grid {
            let fault = Fault::new(at, format!("`{name}` does not take these arguments"));
            return Err(fault.with_hint(format!("write it as in {name}({usage})")));
        }
        if function == Function::Reverse {
            return self.expect(&arguments[0], Numbers);
        }
        for (argument, &parameter) in arguments.iter().zip(parameters) {
            self.expect(argument, parameter)?;
        }
        Ok(result)
    }

    fn comprehension(&mut self, body: &'a Expr, generators: &'a [Generator]) -> Checked<Type> {
        let enclosing = self.0.len();
        for generator in generators {
            let element = self.expect(&generator.source, Type::Numbers)?.element();
            for name in &generator.names {
                self.0.push((name, element));
            }
            if self.0.len() > limits::CONSTRAINT_LOOPS {
                let limit = limits::CONSTRAINT_LOOPS;
                let message = format!("the loops are nested past the limit of {limit}");
                return Err(Fault::new(generator.source.at, message));
            }
            self.expect_each(&generator.condition, Type::Truth)?;
        }
        let element = self.expect(body, Type::Number)?;
        self.0.truncate(enclosing);
        Ok(element.array())
    }
}

/// Whether the expression is the grid, a side or a line of the grid.
fn is_named_array(expr: &Expr) -> bool {
    use Function::{Col, Reverse, Row};
    matches!(
        expr.form,
        Form::Grid | Form::Counts(_) | Form::Call(Row | Col | Reverse, _)
    )
}
