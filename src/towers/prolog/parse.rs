//! The syntax of a query: Prolog's terms with a fixed table of operators.
//!
//! Terms are built straight on the heap, and a chain of operators is read by a loop. So only
//! brackets make the parser recurse, and their depth is limited.

use super::heap::{ANONYMOUS, Address, Heap};
use super::limits;
use super::number::Number;
use crate::base::error::Place;
use crate::base::limits::NESTING;
use crate::{Error, Result};
use indexmap::IndexMap;
use itertools::Itertools;
use peg::error::ParseError;
use peg::str::LineCol;
use rustc_hash::FxHashMap;
use std::cell::RefCell;

/// A name or an operator, and the byte at which it starts.
type Word<'a> = (&'a str, usize);

/// The terms of a query's text.
pub struct ParsedTerms<'a> {
    text: &'a str,
    pub heap: Heap<'a>,
    /// The variables but `_`, in the order in which they first appear.
    pub variables: IndexMap<&'a str, Address>,
    /// The byte at which each term starts. For an operator's term it is that of the operator.
    starts: FxHashMap<Address, usize>,
    /// The first limit that was passed, which the grammar itself cannot put into words.
    past_limit: Option<Error>,
}

/// The terms of the text, and the one among them that is the whole query.
pub fn parse(text: &str) -> Result<(ParsedTerms<'_>, Address)> {
    if text.len() > limits::TEXT_BYTES {
        return Err(Error::input(format!(
            "the query is longer than the limit of {} bytes",
            limits::TEXT_BYTES
        )));
    }
    let terms = RefCell::new(ParsedTerms {
        text,
        heap: Heap::default(),
        variables: IndexMap::new(),
        starts: FxHashMap::default(),
        past_limit: None,
    });
    let parsed = grammar::query(text, &terms);
    let terms = terms.into_inner();
    if let Some(error) = terms.past_limit {
        return Err(error);
    }
    match parsed {
        Ok(query) => Ok((terms, query)),
        Err(error) => Err(syntax_error(text, &error)),
    }
}

peg::parser! {
    // Each rule takes the layout that follows its last token.
    grammar grammar(terms: &RefCell<ParsedTerms<'input>>) for str {
        pub rule query() -> Address
            = _ quiet!{ (("|" _)? "?-" _)? } goals:conjunction(0) ("." _)? end() { goals }

        rule conjunction(depth: usize) -> Address = chain(<word(<",">)>, <comparison(depth)>)

        rule comparison(depth: usize) -> Address
            = first:sum(depth) rest:link(<operator(<comparator()>)>, <sum(depth)>)*<0,1>
              { terms.borrow_mut().chain(first, rest) }

        rule sum(depth: usize) -> Address = chain(<operator(<['+' | '-']>)>, <product(depth)>)

        rule product(depth: usize) -> Address = chain(<operator(<multiplier()>)>, <signed(depth)>)

        rule chain(infix: rule<Word<'input>>, operand: rule<Address>) -> Address
            = first:operand() rest:link(<infix()>, <operand()>)*
              { terms.borrow_mut().chain(first, rest) }

        rule link(infix: rule<Word<'input>>, operand: rule<Address>) -> (Word<'input>, Address)
            = name:infix() term:operand() { (name, term) }

        rule signed(depth: usize) -> Address
            = signs:opening(<"-" !digit()>)* term:primary(depth)
              { terms.borrow_mut().negate(signs, term) }

        rule primary(depth: usize) -> Address
            = digits:opening(<"-"? digit()+ ("." digit()+)?>)
              { terms.borrow_mut().number(digits) }
            / name:opening(<['A'..='Z' | '_'] letter()*>) { terms.borrow_mut().variable(name) }
            / name:opening(<['a'..='z'] letter()*>) arguments:arguments(depth)?
              { terms.borrow_mut().structure(name, &arguments.unwrap_or_default()) }
            / open(depth, <"(">) term:conjunction(depth + 1) ")" _ { term }
            / start:open(depth, <"[">) items:items(depth + 1) tail:tail(depth + 1)? "]" _
              { terms.borrow_mut().list(start, &items, tail) }
            / start:open(depth, <"[">) "]" _ { terms.borrow_mut().list(start, &[], None) }

        rule arguments(depth: usize) -> Vec<Address>
            = quiet!{ &"(" } open(depth, <"(">) items:items(depth + 1) ")" _ { items }

        rule items(depth: usize) -> Vec<Address> = comparison(depth) ++ ("," _)

        rule tail(depth: usize) -> Address = "|" _ term:comparison(depth) { term }

        rule open(depth: usize, bracket: rule<()>) -> usize
            = word:opening(<bracket()>) {? terms.borrow_mut().enter(depth, word) }

        // Any run of these signs is an operator, so that an unknown one is reported by its name.
        rule comparator() -> ()
            = ['#' | '=' | '<' | '>' | '\\' | ':' | '@' | '!']+ {} / "is" !letter()

        rule multiplier() -> () = "*" / "//" / "/" / ("mod" / "rem" / "div") !letter()

        rule opening<T>(token: rule<T>) -> Word<'input>
            = quiet!{ word(<token()>) } / expected!("a term")

        rule operator<T>(token: rule<T>) -> Word<'input>
            = quiet!{ word(<token()>) } / expected!("an operator")

        rule word<T>(token: rule<T>) -> Word<'input>
            = start:position!() text:$(token()) _ { (text, start) }

        rule digit() = ['0'..='9']

        rule letter() = ['a'..='z' | 'A'..='Z' | '0'..='9' | '_']

        rule end() = quiet!{ ![_] } / expected!("the end of the query")

        rule _ = quiet!{ ([c if c.is_whitespace()] / "%" [^ '\n']* / "/*" (!"*/" [_])* "*/")* }
    }
}

impl<'a> ParsedTerms<'a> {
    /// The place of a term that the parser has built.
    pub fn place_of(&self, term: Address) -> Place {
        place(self.text, self.starts[&term])
    }

    fn starting_at(&mut self, start: usize, term: Address) -> Address {
        self.starts.entry(term).or_insert(start);
        term
    }

    fn number(&mut self, (digits, start): Word<'a>) -> Address {
        let number = match (digits.parse::<i64>(), digits.parse::<f64>()) {
            (Ok(integer), _) => Number::Integer(integer),
            (_, Ok(float)) if digits.contains('.') && float.is_finite() => Number::Float(float),
            _ => {
                self.pass_limit(start, format!("{digits:.40} is too large a number"));
                Number::Integer(0)
            }
        };
        let term = self.heap.number(number);
        self.starting_at(start, term)
    }

    fn variable(&mut self, (name, start): Word<'a>) -> Address {
        if let Some(&known) = self.variables.get(name) {
            return known;
        }
        let term = self.heap.variable(name);
        if name != ANONYMOUS {
            self.variables.insert(name, term);
        }
        self.starting_at(start, term)
    }

    fn structure(&mut self, (name, start): Word<'a>, arguments: &[Address]) -> Address {
        let term = self.heap.structure(name, arguments);
        self.starting_at(start, term)
    }

    fn list(&mut self, start: usize, items: &[Address], tail: Option<Address>) -> Address {
        let term = self.heap.list(items, tail);
        self.starting_at(start, term)
    }

    /// Joins terms by operators that associate to the left.
    fn chain(&mut self, first: Address, rest: Vec<(Word<'a>, Address)>) -> Address {
        let mut left = first;
        for (operator, right) in rest {
            left = self.structure(operator, &[left, right]);
        }
        left
    }

    fn negate(&mut self, signs: Vec<Word<'a>>, mut term: Address) -> Address {
        for sign in signs.into_iter().rev() {
            term = self.structure(sign, &[term]);
        }
        term
    }

    /// The start of a bracket, unless too many are open around it.
    fn enter(&mut self, depth: usize, (_, start): Word<'a>) -> Result<usize, &'static str> {
        if depth >= NESTING {
            let message = format!("the brackets are nested deeper than the limit of {NESTING}");
            self.pass_limit(start, message);
            return Err("fewer brackets");
        }
        Ok(start)
    }

    fn pass_limit(&mut self, start: usize, message: String) {
        if self.past_limit.is_none() {
            self.past_limit = Some(Error::input(message).at(place(self.text, start)));
        }
    }
}

fn syntax_error(text: &str, error: &ParseError<LineCol>) -> Error {
    let at = error.location.offset;
    let expected = error.expected.tokens().sorted().join(" or ");
    let found = match text[at..].split_whitespace().next() {
        Some(word) => format!("\"{word:.20}\"").replace(char::is_control, "?"),
        None => "nothing".to_owned(),
    };
    let message = format!("syntax error: expected {expected}, found {found}");
    let error = Error::input(message).at(place(text, at));
    if text[at..].starts_with(';') || text[at..].starts_with("\\+") {
        return error.with_hint("a query is goals between commas, without ; or \\+");
    }
    error
}

/// The place of a byte in a text of several lines.
fn place(text: &str, at: usize) -> Place {
    let before = &text[..at];
    let line_start = before.rfind('\n').map_or(0, |line_break| line_break + 1);
    let line = text[line_start..].lines().next().unwrap_or_default();
    Place::new(before.matches('\n').count() + 1, line, at - line_start)
}
