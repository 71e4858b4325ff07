//! Seeded random expressions that use every part of the language of constraints.

use crate::oracle::Random;
use rand::RngExt;
use rand::seq::IndexedRandom;

pub struct Writer<'a> {
    size: usize,
    random: &'a mut Random,
    /// How many loops enclose the expression being written. Their variables are `i0`, `i1`, ….
    loops: usize,
}

impl<'a> Writer<'a> {
    pub fn new(size: usize, random: &'a mut Random) -> Self {
        Self {
            size,
            random,
            loops: 0,
        }
    }

    fn pick(&mut self, words: &[&'static str]) -> &'static str {
        words.choose(self.random).unwrap()
    }

    fn index(&mut self) -> String {
        if self.loops > 0 && self.random.random_bool(0.6) {
            return format!("i{}", self.random.random_range(0..self.loops));
        }
        self.random.random_range(1..=self.size).to_string()
    }

    fn small(&mut self) -> i64 {
        self.random.random_range(-2..=6)
    }

    /// `(i in …)(body)`, with a condition now and then.
    fn looped(&mut self, body: impl FnOnce(&mut Self) -> String) -> String {
        let first = self.index();
        let mut head = format!("i{} in {first}..n", self.loops);
        self.loops += 1;
        if self.random.random_bool(0.3) {
            head = format!("{head} where {}", self.truth(0));
        }
        let body = body(self);
        self.loops -= 1;
        format!("({head})({body})")
    }

    fn leaf(&mut self) -> String {
        match self.random.random_range(0..6) {
            0 => format!("({})", self.small()),
            1 => format!("{}[{}]", self.side(), self.index()),
            _ => format!("grid[{}, {}]", self.index(), self.index()),
        }
    }

    fn side(&mut self) -> &'static str {
        self.pick(&["top", "bottom", "left", "right"])
    }

    /// An array with as many members as a row.
    fn array(&mut self, depth: usize) -> String {
        match self.random.random_range(0..6) {
            0 => self.side().to_owned(),
            1 => format!("reverse({})", self.array(depth)),
            2 => "[grid[k, k] | k in 1..n]".to_owned(),
            3 => format!("{}(grid, {})", self.pick(&["row", "col"]), self.index()),
            _ => {
                let members: Vec<String> = (0..self.size).map(|_| self.number(depth / 2)).collect();
                format!("[{}]", members.join(", "))
            }
        }
    }

    pub fn number(&mut self, depth: usize) -> String {
        let Some(depth) = depth.checked_sub(1) else {
            return self.leaf();
        };
        match self.random.random_range(0..11) {
            0..=2 => {
                let operator = self.pick(&["+", "-", "*"]);
                format!("({} {operator} {})", self.number(depth), self.number(depth))
            }
            3 => {
                let by = self.pick(&["div 2", "div -3", "mod 2", "mod 3", "mod -4", "* 37"]);
                format!("({} {by})", self.number(depth))
            }
            4 => format!("{}({})", self.pick(&["abs", "-"]), self.number(depth)),
            5 => {
                let name = self.pick(&["min", "max"]);
                format!("{name}({}, {})", self.number(depth), self.number(depth))
            }
            6 => {
                let name = self.pick(&["min", "max", "sum", "seen", "seen"]);
                format!("{name}({})", self.array(depth))
            }
            7 => {
                let (condition, value) = (self.truth(depth), self.number(depth));
                format!(
                    "if {condition} then {value} else {} endif",
                    self.number(depth)
                )
            }
            8 => format!("sum{}", self.looped(|inner| inner.truth(depth))),
            9 => format!("product{}", self.looped(Self::leaf)),
            _ => self.leaf(),
        }
    }

    pub fn truth(&mut self, depth: usize) -> String {
        let kind = if depth == 0 {
            0
        } else {
            self.random.random_range(0..12)
        };
        let depth = depth.saturating_sub(1);
        match kind {
            0..=4 => {
                let relation = self.pick(&["=", "!=", "<", "<=", ">", ">="]);
                format!("({} {relation} {})", self.number(depth), self.number(depth))
            }
            5 | 6 => {
                let connective = self.pick(&["/\\", "\\/", "->", "<->"]);
                format!("({} {connective} {})", self.truth(depth), self.truth(depth))
            }
            7 => format!("(not {})", self.truth(depth)),
            8 => {
                let (low, high) = (self.small(), self.small());
                let range = format!("{}..{}", low.min(high), low.max(high));
                let sets = [range, format!("{{{low}, {high}, 3}}")];
                let set = sets.choose(self.random).unwrap();
                format!("({} in {set})", self.number(depth))
            }
            9 => {
                let name = self.pick(&["forall", "exists"]);
                format!("{name}{}", self.looped(|inner| inner.truth(depth)))
            }
            10 => format!("all_different({})", self.array(depth)),
            _ => format!("visible({}, {})", self.array(depth), self.index()),
        }
    }
}
