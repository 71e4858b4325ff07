//! A parsed constraint as MiniZinc's own text.
//!
//! Our language is the looser one: the grid, a range and a set may each stand for an array, and
//! `in` takes any array. Those are spelt out here.

use crate::towers::constraints::syntax::{Expr, Form, Function, Generator, Operator};
use itertools::Itertools;

/// How tightly an expression holds together, from the loosest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Precedence {
    Equivalence,
    Implication,
    Disjunction,
    Conjunction,
    Comparison,
    Membership,
    Range,
    Sum,
    Product,
    Prefix,
    Atom,
}

fn precedence(expr: &Expr) -> Precedence {
    match &expr.form {
        Form::Chain(_, rest) => operator_precedence(rest[0].0),
        Form::Negate(_) | Form::Not(_) => Precedence::Prefix,
        _ => Precedence::Atom,
    }
}

fn operator_precedence(operator: Operator) -> Precedence {
    use Operator::{AtLeast, AtMost, Equal, Greater, Less, NotEqual};
    match operator {
        Operator::Equivalent => Precedence::Equivalence,
        Operator::Implies => Precedence::Implication,
        Operator::Or => Precedence::Disjunction,
        Operator::And => Precedence::Conjunction,
        Equal | NotEqual | Less | AtMost | Greater | AtLeast => Precedence::Comparison,
        Operator::In => Precedence::Membership,
        Operator::Plus | Operator::Minus => Precedence::Sum,
        Operator::Times | Operator::Div | Operator::Mod => Precedence::Product,
    }
}

/// The text of an expression. An array has one dimension, and is indexed from 1.
pub(super) fn spell(expr: &Expr) -> String {
    match &expr.form {
        Form::Number(number) => number.to_string(),
        Form::Truth(holds) => holds.to_string(),
        Form::Size => "n".to_owned(),
        Form::Cell(row, column) => format!("grid[{row}, {column}]"),
        Form::Variable(name) => variable(name),
        Form::Index(indexed, indices) => match indexed.form {
            Form::Grid => format!("grid[{}]", list(indices)),
            _ => format!("{}[{}]", spell(indexed), list(indices)),
        },
        Form::Negate(value) => format!("-{}", operand(value, Precedence::Prefix)),
        Form::Not(value) => format!("not {}", operand(value, Precedence::Prefix)),
        Form::Chain(first, rest) => chain(first, rest),
        Form::If(cases, otherwise) => {
            let case =
                |(test, value): &(Expr, Expr)| format!("{} then {}", spell(test), spell(value));
            let cases = cases.iter().map(case).join(" elseif ");
            format!("if {cases} else {} endif", spell(otherwise))
        }
        Form::Call(function, arguments) => call(*function, arguments),
        Form::Grid => "array1d(grid)".to_owned(),
        Form::Counts(side) => side.name().to_owned(),
        Form::Array(members) => format!("[{}]", list(members)),
        Form::Set(_) | Form::Range(..) => format!("set2array({})", collection(expr)),
        Form::Concatenation(parts) => format!("({})", parts.iter().map(spell).join(" ++ ")),
        Form::Comprehension(body, generators) => {
            format!("[{} | {}]", spell(body), loops(generators))
        }
    }
}

fn list(exprs: &[Expr]) -> String {
    exprs.iter().map(spell).join(", ")
}

/// An operand of an operator with this precedence, in brackets unless it binds more tightly.
fn operand(expr: &Expr, outer: Precedence) -> String {
    if precedence(expr) > outer {
        spell(expr)
    } else {
        format!("({})", spell(expr))
    }
}

/// A loop's name. MiniZinc reserves no single letter, and no word with this prefix.
fn variable(name: &str) -> String {
    if name.len() == 1 && name != "_" {
        name.to_owned()
    } else {
        format!("my_{name}")
    }
}

fn chain(first: &Expr, rest: &[(Operator, Expr)]) -> String {
    if let [(Operator::In, members)] = rest {
        return membership(first, members);
    }
    let outer = operator_precedence(rest[0].0);
    let mut text = operand(first, outer);
    for (operator, next) in rest {
        text += &format!(" {} {}", operator.symbol(), operand(next, outer));
    }
    text
}

/// MiniZinc's own `in` is kept for ranges and plain sets. A set of cells would be a set variable.
fn membership(value: &Expr, members: &Expr) -> String {
    let is_number = |expr: &Expr| matches!(expr.form, Form::Number(_));
    match &members.form {
        Form::Set(listed) if !listed.iter().all(is_number) => {
            format!("is_member({}, [{}])", spell(value), list(listed))
        }
        Form::Set(_) | Form::Range(..) => {
            let value = operand(value, Precedence::Membership);
            format!("{value} in {}", collection(members))
        }
        _ => format!("is_member({}, {})", spell(value), spell(members)),
    }
}

fn call(function: Function, arguments: &[Expr]) -> String {
    let name = function.name();
    if matches!(function, Function::Row | Function::Col) {
        return format!("{name}(grid, {})", spell(&arguments[1]));
    }
    if let [only] = arguments
        && let Form::Comprehension(body, generators) = &only.form
    {
        return format!("{name}({})({})", loops(generators), spell(body));
    }
    format!("{name}({})", list(arguments))
}

/// A set, a range or an array, where MiniZinc takes any of them.
fn collection(expr: &Expr) -> String {
    match &expr.form {
        Form::Set(members) => format!("{{{}}}", list(members)),
        Form::Range(low, high) => {
            let [low, high] = [low, high].map(|bound| operand(bound, Precedence::Range));
            format!("{low}..{high}")
        }
        _ => spell(expr),
    }
}

fn loops(generators: &[Generator]) -> String {
    generators.iter().map(generator).join(", ")
}

fn generator(generator: &Generator) -> String {
    let names = generator.names.iter().map(|name| variable(name)).join(", ");
    let mut text = format!("{names} in {}", collection(&generator.source));
    if let Some(condition) = &generator.condition {
        text += &format!(" where {}", spell(condition));
    }
    text
}
