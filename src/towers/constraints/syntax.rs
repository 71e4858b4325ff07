//! An expression as it was written.
//!
//! A run of operators of one precedence is a single flat [`Form::Chain`], so the depth of an
//! expression is bounded by its nesting, which the parser limits. Recursion over it is safe.

use crate::towers::rules::Side;

#[derive(Clone, Debug)]
pub struct Expr {
    /// The byte of the text at which the expression starts.
    pub at: usize,
    pub form: Form,
}

#[derive(Clone, Debug)]
pub enum Form {
    Number(i64),
    Truth(bool),
    /// `n`.
    Size,
    /// `grid`. Where an array is wanted, it is all the cells, row by row.
    Grid,
    /// `r2c3`: the row and the column, from 1.
    Cell(i64, i64),
    /// `top`, `bottom`, `left` or `right`.
    Counts(Side),
    /// The variable of an enclosing loop.
    Variable(String),
    /// `array[i]`, or `grid[r, c]`.
    Index(Box<Expr>, Vec<Expr>),
    Negate(Box<Expr>),
    Not(Box<Expr>),
    /// Operators of one precedence, applied from the left. There is at least one.
    Chain(Box<Expr>, Vec<(Operator, Expr)>),
    /// The conditions with their values, and the value if none holds.
    If(Vec<(Expr, Expr)>, Box<Expr>),
    /// `f(i in 1..n)(x)` is a call with one argument, the comprehension `[x | i in 1..n]`.
    Call(Function, Vec<Expr>),
    /// `[a, b]`.
    Array(Vec<Expr>),
    /// `{a, b}`. As an array it is its different members in rising order.
    Set(Vec<Expr>),
    /// `a..b`.
    Range(Box<Expr>, Box<Expr>),
    /// `a ++ b ++ c`.
    Concatenation(Vec<Expr>),
    /// `[x | i in 1..n, j in 1..i where …]`, with the outermost loop first.
    Comprehension(Box<Expr>, Vec<Generator>),
}

/// Loops over one collection: `i, j in 1..n where i < j`.
#[derive(Clone, Debug)]
pub struct Generator {
    pub names: Vec<String>,
    pub source: Expr,
    pub condition: Option<Expr>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    Equivalent,
    Implies,
    Or,
    And,
    Equal,
    NotEqual,
    Less,
    AtMost,
    Greater,
    AtLeast,
    In,
    Plus,
    Minus,
    Times,
    /// Rounds towards zero.
    Div,
    /// Has the sign of the dividend.
    Mod,
}

impl Operator {
    pub fn is_comparison(self) -> bool {
        use Operator::{AtLeast, AtMost, Equal, Greater, Less, NotEqual};
        matches!(self, Equal | NotEqual | Less | AtMost | Greater | AtLeast)
    }

    pub fn symbol(self) -> &'static str {
        match self {
            Self::Equivalent => "<->",
            Self::Implies => "->",
            Self::Or => "\\/",
            Self::And => "/\\",
            Self::Equal => "=",
            Self::NotEqual => "!=",
            Self::Less => "<",
            Self::AtMost => "<=",
            Self::Greater => ">",
            Self::AtLeast => ">=",
            Self::In => "in",
            Self::Plus => "+",
            Self::Minus => "-",
            Self::Times => "*",
            Self::Div => "div",
            Self::Mod => "mod",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Function {
    Abs,
    BoolToInt,
    /// Of an array, or of two numbers.
    Min,
    /// Of an array, or of two numbers.
    Max,
    Sum,
    Product,
    Forall,
    Exists,
    AllDifferent,
    Row,
    Col,
    Reverse,
    Seen,
    Visible,
}

impl Function {
    /// Every spelling, with a function's usual one before its others.
    pub const SPELLINGS: [(&'static str, Self); 15] = [
        ("abs", Self::Abs),
        ("bool2int", Self::BoolToInt),
        ("min", Self::Min),
        ("max", Self::Max),
        ("sum", Self::Sum),
        ("product", Self::Product),
        ("forall", Self::Forall),
        ("exists", Self::Exists),
        ("all_different", Self::AllDifferent),
        ("alldifferent", Self::AllDifferent),
        ("row", Self::Row),
        ("col", Self::Col),
        ("reverse", Self::Reverse),
        ("seen", Self::Seen),
        ("visible", Self::Visible),
    ];

    pub fn name(self) -> &'static str {
        let spelling = Self::SPELLINGS.iter().find(|(_, other)| *other == self);
        spelling.expect("every function has a spelling").0
    }
}
