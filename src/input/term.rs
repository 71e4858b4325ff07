//! Nested lists and Prolog terms, which may run over several lines.

use super::records::Text;
use super::{Line, Token};
use crate::{Result, limits};

pub(crate) enum Term<'a> {
    /// A number, a name or a variable.
    Atom(Token<'a>),
    /// `[a, b]`, `(a, b)`, or with an open tail `[a, b | Rest]`.
    List {
        open: Token<'a>,
        items: Vec<Term<'a>>,
        open_tail: bool,
    },
    Call {
        name: Token<'a>,
        arguments: Vec<Term<'a>>,
    },
}

impl<'a> Term<'a> {
    pub fn token(&self) -> Token<'a> {
        match *self {
            Self::Atom(token) | Self::List { open: token, .. } | Self::Call { name: token, .. } => {
                token
            }
        }
    }
}

/// Takes lines until their brackets close or a blank line comes. At least one is taken.
pub(crate) fn take_lines(text: &mut dyn Text, starts_another: &dyn Fn(&Line) -> bool) -> Vec<Line> {
    let (mut lines, mut depth) = (Vec::new(), 0);
    while let Some(line) = if lines.is_empty() {
        text.next()
    } else {
        text.next_if(&|line| !starts_another(line))
    } {
        let code = code(&line).text;
        depth += code.matches(['[', '(', '{']).count() as isize
            - code.matches([']', ')', '}']).count() as isize;
        lines.push(line);
        if depth <= 0 || depth > limits::NESTING as isize || lines.len() > 4 * limits::BOARD_SIDE {
            break;
        }
    }
    lines
}

/// A line without its comment and without Prolog's prompt.
fn code(line: &Line) -> Token<'_> {
    let content = line.content();
    let text = content.text.split('%').next().unwrap_or_default();
    content.part(text.split_once("?-").map_or(text, |(_, query)| query))
}

/// Parses the one term that the lines hold. There must be a line.
pub(crate) fn parse(lines: &[Line]) -> Result<Term<'_>> {
    let last = code(&lines[lines.len() - 1]);
    let mut parser = Parser {
        rest: code(&lines[0]),
        lines: &lines[1..],
        end: last.part(&last.text[last.text.len()..]),
        terms: 0,
    };
    let term = parser.term(0)?;
    let mut after = parser.next();
    if matches!(after.text, "." | "," | ";") {
        after = parser.next();
    }
    if after.text.is_empty() {
        Ok(term)
    } else {
        Err(after.unexpected("the end of the term"))
    }
}

struct Parser<'a> {
    rest: Token<'a>,
    lines: &'a [Line],
    end: Token<'a>,
    terms: usize,
}

const PUNCTUATION: &str = "[](){},;|";

impl<'a> Parser<'a> {
    /// The next token, which is empty at the end.
    fn peek(&mut self) -> Token<'a> {
        loop {
            self.rest = self.rest.part(self.rest.text.trim_start());
            if !self.rest.text.is_empty() {
                let length = self
                    .rest
                    .text
                    .find(|c: char| c.is_whitespace() || PUNCTUATION.contains(c));
                return self.rest.part(
                    &self.rest.text[..length.map_or(self.rest.text.len(), |length| length.max(1))],
                );
            }
            let Some((line, later)) = self.lines.split_first() else {
                return self.end;
            };
            (self.rest, self.lines) = (code(line), later);
        }
    }

    fn next(&mut self) -> Token<'a> {
        let token = self.peek();
        self.rest = self.rest.part(&self.rest.text[token.text.len()..]);
        token
    }

    fn term(&mut self, depth: usize) -> Result<Term<'a>> {
        let token = self.next();
        self.terms += 1;
        if depth > limits::NESTING {
            return Err(token.error(format!(
                "the brackets are nested deeper than the limit of {}",
                limits::NESTING
            )));
        }
        if self.terms > 2 * limits::BOARD_SIDE * limits::BOARD_SIDE {
            return Err(token.error("the list is longer than any puzzle within the limits"));
        }
        if let Some(at) = ["[", "(", "{"].iter().position(|&open| open == token.text) {
            let (items, open_tail) = self.items(["]", ")", "}"][at], depth)?;
            return Ok(Term::List {
                open: token,
                items,
                open_tail,
            });
        }
        if PUNCTUATION.contains(token.text) {
            return Err(token.unexpected("a number, a name or a list"));
        }
        if self.peek().text == "(" {
            self.next();
            return Ok(Term::Call {
                name: token,
                arguments: self.items(")", depth)?.0,
            });
        }
        Ok(Term::Atom(token.part(token.text.trim_matches(['"', '\'']))))
    }

    /// The items up to `close`, and whether they end in an open tail.
    fn items(&mut self, close: &str, depth: usize) -> Result<(Vec<Term<'a>>, bool)> {
        let (mut items, mut open_tail) = (Vec::new(), false);
        loop {
            let token = self.peek();
            match token.text {
                text if text == close => {
                    self.next();
                    return Ok((items, open_tail));
                }
                "" | "]" | ")" | "}" => return Err(token.unexpected(&format!("\"{close}\""))),
                _ if open_tail => {
                    return Err(token.unexpected(&format!("\"{close}\" after the tail")));
                }
                "|" if close == "]" => {
                    self.next();
                    match self.term(depth + 1)? {
                        Term::Atom(tail) if is_variable(tail) => open_tail = true,
                        other => return Err(other.token().unexpected("a variable as the tail")),
                    }
                }
                _ => {
                    items.push(self.term(depth + 1)?);
                    if matches!(self.peek().text, "," | ";") {
                        self.next();
                    }
                }
            }
        }
    }
}

/// Whether the token is a Prolog variable, in either letter case.
pub(crate) fn is_variable(token: Token<'_>) -> bool {
    token
        .text
        .starts_with(|c: char| c == '_' || c.is_ascii_alphabetic())
        && token
            .text
            .chars()
            .all(|c| c == '_' || c.is_ascii_alphanumeric())
}
