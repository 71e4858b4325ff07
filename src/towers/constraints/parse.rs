//! The grammar, with MiniZinc's precedence.
//!
//! No rule reads an expression twice, so parsing takes linear time. The head of a loop, `i, j in
//! 1..n`, looks like a list of arguments until what follows is known. It is read as one, and then
//! taken apart.

use super::fault::{Checked, Fault};
use super::reading::{Item, Reading, chain};
use super::syntax::{Expr, Form, Operator};

/// One expression. MiniZinc's `constraint` before it and `;` after it are allowed.
/// `enclosing` is the nesting that the text is to leave free for an expression around it.
pub fn expression(text: &str, enclosing: usize) -> Checked<Expr> {
    let reading = Reading::new(enclosing);
    let parsed = grammar::constraint(text, &reading);
    finish(text, reading, parsed)
}

/// Expressions between commas, each with its own text.
pub fn list(text: &str, enclosing: usize) -> Checked<Vec<(Expr, &str)>> {
    let reading = Reading::new(enclosing);
    let parsed = grammar::list(text, &reading);
    finish(text, reading, parsed)
}

type Parsed<T> = Result<T, peg::error::ParseError<peg::str::LineCol>>;

fn finish<T>(text: &str, reading: Reading, parsed: Parsed<T>) -> Checked<T> {
    if let Some(fault) = reading.into_fault() {
        return Err(fault);
    }
    parsed.map_err(|error| {
        let expected: Vec<&str> = error.expected.tokens().collect();
        unexpected(text, error.location.offset, &expected)
    })
}

/// What people write who know another language, and how this one has it.
const OTHER_SPELLINGS: &[(&str, &str)] = &[
    ("<-", "write b -> a for a <- b, and a < -b with a space"),
    ("<=>", "write <-> for \"if and only if\""),
    ("=>", "write -> for \"implies\", and >= for \"at least\""),
    ("=<", "write <="),
    ("≤", "write <="),
    ("≥", "write >="),
    ("<>", "write !="),
    ("≠", "write !="),
    ("&", "write /\\ for \"and\""),
    ("and", "write /\\ for \"and\""),
    (",", "join two constraints with /\\"),
    (";", "join two constraints with /\\"),
    ("|", "write \\/ for \"or\""),
    ("or", "write \\/ for \"or\""),
    ("xor", "write != between two truth values"),
    ("not", "write not (x in …)"),
    ("!", "write `not` for negation"),
    ("%", "write `mod` for a remainder"),
    ("/", r"write `div` for division; in JSON, \/ is written \\/"),
    ("^", "write a power as a product"),
    (".", "numbers are whole, and a range is written 1..n"),
    ("#", "write a comparison without the #"),
];

fn unexpected(text: &str, at: usize, expected: &[&str]) -> Fault {
    const MAX_SHOWN: usize = 20;
    let mut wanted: Vec<String> = Vec::new();
    for &token in expected {
        wanted.push(match token {
            "EOF" => "the end".to_owned(),
            _ => token.replace('"', "`"),
        });
    }
    let wanted = wanted.join(" or ");
    let rest = &text[at..];
    let Some(first) = rest.chars().next() else {
        return Fault::new(at, format!("the expression ends where {wanted} should be"));
    };
    let word = rest.chars().take_while(|c| c.is_alphanumeric());
    let mut found: String = word.take(MAX_SHOWN).collect();
    if found.is_empty() {
        found = match OTHER_SPELLINGS
            .iter()
            .find(|(sign, _)| rest.starts_with(sign))
        {
            Some(&(sign, _)) => sign.to_owned(),
            None => first.escape_debug().collect(),
        };
    }
    let fault = Fault::new(at, format!("found `{found}` where {wanted} should be"));
    match OTHER_SPELLINGS.iter().find(|(other, _)| *other == found) {
        Some(&(_, hint)) => fault.with_hint(hint),
        None => fault,
    }
}

// Every rule ends after the spaces that follow it.
peg::parser! {
    grammar grammar(reading: &Reading) for str {
        use Operator::*;

        pub rule constraint() -> Expr
            = _ quiet!{keyword("constraint")}? body:expression() quiet!{";" _ ![_]}? { body }

        pub rule list() -> Vec<(Expr, &'input str)>
            = _ items:(with_text() ++ ("," _)) { items }

        rule with_text() -> (Expr, &'input str)
            = item:expression() text:#{|text, end| {
                peg::RuleResult::Matched(end, text[item.at..end].trim())
            }} { (item, text) }

        rule _ = quiet!{[c if c.is_whitespace()]*}

        rule word() -> &'input str
            = word:$(['a'..='z' | 'A'..='Z' | '_'] ['a'..='z' | 'A'..='Z' | '0'..='9' | '_']*) _
            { word }

        rule keyword(wanted: &'static str)
            = quiet!{word:word() {? if word == wanted { Ok(()) } else { Err(wanted) } }}

        rule reserved()
            = keyword("then") / keyword("else") / keyword("elseif") / keyword("endif")
            / keyword("where") / keyword("in") / keyword("div") / keyword("mod")
            / keyword("if") / keyword("not")

        rule operator(spelling: rule<Operator>) -> Operator
            = quiet!{operator:spelling() _ { operator }} / expected!("an operator")

        rule chain(operand: rule<Expr>, spelling: rule<Operator>) -> Expr
            = first:operand() rest:(by:operator(<spelling()>) next:operand() { (by, next) })*
            { chain(first, rest) }

        rule nested<T>(inner: rule<T>) -> T
            = enter() value:inner()? {? reading.leave(value) }

        rule enter() = at:position!() {? reading.enter(at) }

        rule expression() -> Expr = nested(<equivalence()>)

        rule equivalence() -> Expr = chain(<implication()>, <"<->" { Equivalent }>)

        rule implication() -> Expr = chain(<disjunction()>, <"->" { Implies }>)

        rule disjunction() -> Expr = chain(<conjunction()>, <"\\/" { Or }>)

        rule conjunction() -> Expr = chain(<comparison()>, <"/\\" { And }>)

        rule comparison() -> Expr
            = compared:chain(<membership()>, <relation()>) {? reading.single_comparison(compared) }

        // `<-` is one sign to MiniZinc, so it must not be read as `<` and a minus.
        rule relation() -> Operator
            = "==" { Equal } / "=" !['<' | '>'] { Equal } / "!=" { NotEqual }
            / "<=" !">" { AtMost } / ">=" { AtLeast } / "<" !['-' | '>' | '='] { Less }
            / ">" { Greater }

        rule membership() -> Expr
            = member:range() set:(keyword("in") set:range() { (In, set) })?
            { chain(member, Vec::from_iter(set)) }

        rule range() -> Expr = low:sum() high:(quiet!{".." _} high:sum() { high })? {
            match high {
                Some(high) => Expr { at: low.at, form: Form::Range(low.into(), high.into()) },
                None => low,
            }
        }

        rule sum() -> Expr = chain(<product()>, <"+" !"+" { Plus } / "-" !">" { Minus }>)

        rule product() -> Expr
            = chain(<unary()>, <"*" { Times } / keyword("div") { Div } / keyword("mod") { Mod }>)

        rule unary() -> Expr
            = at:position!() form:prefixed() { Expr { at, form } } / concatenation()

        rule prefixed() -> Form
            = quiet!{"-" _} operand:nested(<unary()>) { Form::Negate(operand.into()) }
            / keyword("not") operand:nested(<unary()>) { Form::Not(operand.into()) }

        rule concatenation() -> Expr = parts:(indexed() ++ quiet!{"++" _}) {
            match <[Expr; 1]>::try_from(parts) {
                Ok([only]) => only,
                Err(parts) => Expr { at: parts[0].at, form: Form::Concatenation(parts) },
            }
        }

        rule indexed() -> Expr = array:atom() indices:subscript()* {?
            reading.indexed(array, indices)
        }

        rule subscript() -> Vec<Expr>
            = quiet!{"[" _} indices:(expression() ++ ("," _)) "]" _ { indices }

        rule atom() -> Expr
            = at:position!() form:form(at) { Expr { at, form } }
            / expected!("a value")

        rule form(at: usize) -> Form
            = digits:quiet!{$(['0'..='9']+)} _ {? reading.number(at, digits) }
            / quiet!{"(" _} inner:expression() ")" _ { inner.form }
            / quiet!{"[" _} members:members() loops:("|" _ loops:items() { loops })? "]" _
                {? reading.array(at, members, loops) }
            / quiet!{"{" _} members:members() "}" _ { Form::Set(members) }
            / keyword("if") cases:(case() ++ keyword("elseif"))
                (keyword("else") / expected!("`else`")) otherwise:expression()
                (keyword("endif") / expected!("`endif`"))
                { Form::If(cases, otherwise.into()) }
            / name:quiet!{!reserved() name:word() { name }} call:call()?
                {? reading.named(at, name, call) }

        rule members() -> Vec<Expr> = members:(expression() ** ("," _)) quiet!{"," _}? { members }

        rule case() -> (Expr, Expr)
            = condition:expression() (keyword("then") / expected!("`then`")) value:expression()
            { (condition, value) }

        rule call() -> (Vec<Item>, Option<Expr>)
            = quiet!{"(" _} items:items() ")" _
                body:(quiet!{"(" _} body:expression() ")" _ { body })?
            { (items, body) }

        rule items() -> Vec<Item> = item() ++ ("," _)

        rule item() -> Item
            = value:expression() condition:(keyword("where") test:expression() { test })?
            { Item { value, condition } }
    }
}
