//! Nested lists and Prolog terms, which may run over several lines.
//!
//! The code around a list is stripped by one rule. What stands before the `=` is the line's label.
//! A type before a bracket is dropped, and so is a call that only wraps its list. A `;`, `.` or `?`
//! may close the whole. Any other code is an error, since it may change the list.

use super::classify::Classified;
use super::label;
use super::line::{MOST_ITEMS, Token};
use super::spellings::{CLOSING_BRACKETS, OPENING_BRACKETS};
use super::window::Ahead;
use crate::base::error::Result;
use crate::base::limits;

/// More lines than any puzzle within the limits takes.
const MOST_LINES: usize = 4 * limits::BOARD_SIDE;

const PUNCTUATION: &str = "[](){},;|";

pub(crate) enum Term<'a> {
    /// A number, a name or a variable.
    Atom(Token<'a>),
    /// `[a, b]`, `(a, b)`, or with an open tail `[a, b | Rest]`.
    List {
        open: Token<'a>,
        items: Vec<Term<'a>>,
        /// The variable after the `|`.
        tail: Option<Token<'a>>,
    },
    Call {
        name: Token<'a>,
        arguments: Vec<Term<'a>>,
    },
}

impl<'a> Term<'a> {
    /// The token with which the term starts.
    pub fn token(&self) -> Token<'a> {
        match *self {
            Self::Atom(token) => token,
            Self::List { open, .. } => open,
            Self::Call { name, .. } => name,
        }
    }

    /// The term with each call that only makes a list replaced by that list.
    fn without_calls(self) -> Self {
        let strip = |terms: Vec<Self>| -> Vec<Self> {
            let is_data = |term: &Self| !term.token().text.starts_with("dtype=");
            let data = terms.into_iter().filter(is_data);
            data.map(Self::without_calls).collect()
        };
        match self {
            Self::Atom(_) => self,
            Self::List { open, items, tail } => Self::List {
                open,
                items: strip(items),
                tail,
            },
            Self::Call { name, arguments } => {
                let mut arguments = strip(arguments);
                if matches!(arguments[..], [Self::List { .. }]) && keeps_list(name) {
                    return arguments.remove(0);
                }
                if !makes_list(name) {
                    return Self::Call { name, arguments };
                }
                Self::List {
                    open: name,
                    items: arguments,
                    tail: None,
                }
            }
        }
    }
}

/// Whether a function of this name makes a list of its arguments, as `listOf` and R's `c` do.
fn makes_list(name: Token<'_>) -> bool {
    let name = name.text.to_ascii_lowercase();
    let kinds = ["list", "array", "vec", "tuple", "seq"];
    name == "c" || kinds.iter().any(|kind| name.contains(kind))
}

/// Whether a function of this name takes a list as it stands, as `np.array` and `Board` do. One
/// that is not known may change the list, as `reversed` does.
fn keeps_list(name: Token<'_>) -> bool {
    const KINDS: &[&str] = &[
        "mat", "tensor", "frame", "deque", "board", "grid", "state", "node", "puzzle", "solve",
    ];
    let lower = name.text.to_ascii_lowercase();
    makes_list(name) || KINDS.iter().any(|kind| lower.contains(kind))
}

/// The list that `first` opens, without the code around it. The cursor moves past its other lines.
pub(crate) fn list<'a>(first: &'a Classified, rest: &mut Ahead<'a>) -> Result<Term<'a>> {
    let lines = take_lines(first, rest, Classified::is_assignment);
    Ok(parse(&lines)?.without_calls())
}

/// Whether the token is a Prolog variable, in either letter case.
pub(crate) fn is_variable(token: Token<'_>) -> bool {
    let is_initial = |c: char| c == '_' || c.is_ascii_alphabetic();
    token.text.starts_with(is_initial)
        && token
            .text
            .chars()
            .all(|c| is_initial(c) || c.is_ascii_digit())
}

/// A line without its comment, without Prolog's prompt, and without a label in front of a list.
pub(crate) fn code(line: &Classified) -> Token<'_> {
    let mut code = line.content();
    if line.has_label() && line.opens_list() {
        code = code.part(&code.text[line.value().start() - code.start()..]);
    }
    without_remarks(code)
}

fn without_remarks(code: Token<'_>) -> Token<'_> {
    let mut text = code.text;
    for mark in ["%", "//"] {
        text = text.split(mark).next().unwrap_or_default();
    }
    match text.split_once("?-") {
        Some((_, query)) => code.part(query),
        None => code.part(text),
    }
}

/// The first line, and those after it until its brackets close or another puzzle starts.
pub(crate) fn take_lines<'a>(
    first: &'a Classified,
    rest: &mut Ahead<'a>,
    starts_another: fn(&Classified) -> bool,
) -> Vec<&'a Classified> {
    let mut lines = vec![first];
    let mut depth = depth_change(first);
    while (1..=limits::NESTING as isize).contains(&depth)
        && lines.len() <= MOST_LINES
        && let Some(line) = rest.next_if(|line| !starts_another(line))
    {
        depth += depth_change(line);
        lines.push(line);
    }
    lines
}

fn depth_change(line: &Classified) -> isize {
    let text = code(line).text;
    text.matches(OPENING_BRACKETS).count() as isize
        - text.matches(CLOSING_BRACKETS).count() as isize
}

fn check_depth(depth: usize, token: Token<'_>) -> Result<()> {
    if depth > limits::NESTING {
        return Err(token.error(format!(
            "the brackets are nested deeper than the limit of {}",
            limits::NESTING
        )));
    }
    Ok(())
}

/// Parses the one term that the lines hold. There must be a line.
pub(crate) fn parse<'a>(lines: &[&'a Classified]) -> Result<Term<'a>> {
    let mut parser = Parser {
        rest: code(lines[0]),
        later_lines: &lines[1..],
        terms: 0,
    };
    let term = parser.term(0)?;
    while matches!(parser.peek().text, "." | "," | ";" | "?") {
        parser.next();
    }
    let after = parser.peek();
    if !after.text.is_empty() {
        return Err(after.unexpected("the end of the term"));
    }
    Ok(term)
}

struct Parser<'a, 'lines> {
    /// What is left of the current line.
    rest: Token<'a>,
    later_lines: &'lines [&'a Classified],
    terms: usize,
}

impl<'a> Parser<'a, '_> {
    /// The next word or punctuation mark, which is empty at the end.
    fn peek(&mut self) -> Token<'a> {
        while self.rest.text.trim_start().is_empty()
            && let Some((line, later_lines)) = self.later_lines.split_first()
        {
            self.rest = without_remarks(line.content());
            self.later_lines = later_lines;
        }
        self.rest = self.rest.part(self.rest.text.trim_start());
        let text = self.rest.text;
        let length = match text.find(|c: char| c.is_whitespace() || PUNCTUATION.contains(c)) {
            // A space in quotes is one word: an empty entry.
            _ if text.starts_with("' '") || text.starts_with("\" \"") => 3,
            Some(0) => 1,
            Some(end) => end,
            None => text.len(),
        };
        self.rest.part(&text[..length])
    }

    fn next(&mut self) -> Token<'a> {
        let token = self.peek();
        self.rest = self.rest.part(&self.rest.text[token.text.len()..]);
        token
    }

    fn term(&mut self, depth: usize) -> Result<Term<'a>> {
        self.peek();
        self.rest = self.rest.part(label::without_type(self.rest.text));
        let token = self.next();
        check_depth(depth, token)?;
        self.terms += 1;
        if self.terms > 2 * MOST_ITEMS {
            return Err(token.error("the list is longer than any puzzle within the limits"));
        }
        if let Some(close) = closing_bracket(token.text) {
            let (items, tail) = self.items(close, depth)?;
            return Ok(Term::List {
                open: token,
                items,
                tail,
            });
        }
        if PUNCTUATION.contains(token.text) {
            return Err(token.unexpected("a number, a name or a list"));
        }
        if self.peek().text == "(" {
            self.next();
            let (arguments, _) = self.items(")", depth)?;
            return Ok(Term::Call {
                name: token,
                arguments,
            });
        }
        Ok(Term::Atom(
            token.part(token.text.trim_matches(['"', '\'', ' '])),
        ))
    }

    /// The items up to `close`, and the variable that is their open tail.
    fn items(&mut self, close: &str, depth: usize) -> Result<(Vec<Term<'a>>, Option<Token<'a>>)> {
        let mut items = Vec::new();
        while !matches!(self.peek().text, "" | "]" | ")" | "}" | "|") {
            items.push(self.term(depth + 1)?);
            if matches!(self.peek().text, "," | ";") {
                self.next();
            }
        }
        let mut tail = None;
        if close == "]" && self.peek().text == "|" {
            self.next();
            let variable = self.next();
            if !is_variable(variable) {
                return Err(variable.unexpected("a variable as the tail"));
            }
            tail = Some(variable);
        }
        let end = self.next();
        if end.text != close {
            return Err(end.unexpected(&format!("\"{close}\"")));
        }
        Ok((items, tail))
    }
}

fn closing_bracket(open: &str) -> Option<&'static str> {
    match open {
        "[" => Some("]"),
        "(" => Some(")"),
        "{" => Some("}"),
        _ => None,
    }
}
