//! What is known of a puzzle before its clues: the options, and the variants that the input states.

use super::format::Format;
use super::options::ReadOptions;
use crate::base::error::{Error, Result};
use crate::base::words::counted;
use crate::input::{Classified, Key, Token, agree, spellings};
use crate::towers::puzzle::Puzzle;
use crate::towers::rules::Rules;

/// A variant is `None` where the input says nothing of it. Input that denies a variant differs
/// from that, since an option must not override it.
#[derive(Clone, Copy)]
pub struct Setup<'a> {
    pub options: &'a ReadOptions,
    /// The size that a line above the puzzle states.
    pub size: Option<usize>,
    /// Whether the input says that its rows are a grid's.
    pub names_grid: bool,
    pub parks: Option<usize>,
    pub diagonals: Option<bool>,
    pub sums: Option<bool>,
    pub boxes: Option<Option<(usize, usize)>>,
}

impl<'a> Setup<'a> {
    pub fn new(options: &'a ReadOptions) -> Self {
        Self {
            options,
            size: None,
            names_grid: false,
            parks: None,
            diagonals: None,
            sums: None,
            boxes: None,
        }
    }

    /// Whether the options leave any of these formats open.
    pub fn allows(&self, formats: &[Format]) -> bool {
        self.options
            .format
            .is_none_or(|format| formats.contains(&format))
    }

    /// The size that the input has stated or the options ask for.
    pub fn known_size(&self) -> Option<usize> {
        self.size.or(self.options.size)
    }

    pub fn allows_size(&self, size: usize) -> bool {
        self.known_size().is_none_or(|known| known == size)
    }

    pub fn has_sums(&self) -> bool {
        self.options.rules.sums || self.sums == Some(true)
    }

    /// Takes a line such as `diagonals: yes`, `parks: 1` or `rules: sums`.
    pub fn read_heading(&mut self, line: &Classified) -> Result<()> {
        let value = line.value();
        let truth = spellings::truth(value.text);
        match line.key {
            Some(Key::Diagonals) => self.diagonals = truth,
            Some(Key::Sums) => self.sums = truth,
            Some(Key::Parks) if truth == Some(false) => self.parks = Some(0),
            Some(Key::Parks) => self.parks = Some(value.number()?),
            Some(Key::Boxes) if truth == Some(false) => self.boxes = Some(None),
            Some(Key::Boxes) => self.boxes = Some(Some(box_shape(value)?)),
            _ => self.read_rules(value)?,
        }
        Ok(())
    }

    /// Takes the value of a line such as `rules: parks 1, sums`.
    fn read_rules(&mut self, variants: Token<'_>) -> Result<()> {
        let mut words = variants.items();
        while let Some(word) = words.next() {
            let mut value = || {
                let missing = || word.error(format!("{} needs a value", word.text));
                words.next().ok_or_else(missing)
            };
            match &*word.text.to_ascii_lowercase() {
                _ if word.is_any_of(spellings::NO_VARIANT) => {}
                "diagonals" => self.diagonals = Some(true),
                "sums" => self.sums = Some(true),
                "parks" => self.parks = Some(value()?.number()?),
                "boxes" => self.boxes = Some(Some(box_shape(value()?)?)),
                _ => return Err(word.unexpected("parks K, diagonals, sums or boxes WxH")),
            }
        }
        Ok(())
    }

    /// Takes the parks from a format that states the tallest height.
    pub fn read_tallest(&mut self, size: usize, tallest: Token<'_>) -> Result<()> {
        let Some(parks) = size.checked_sub(tallest.number()?) else {
            return Err(tallest.error(format!("the tallest height cannot pass the size, {size}")));
        };
        if let Some(stated) = self.parks
            && stated != parks
        {
            return Err(tallest.error(format!(
                "this height leaves {}, but the rules line has {stated}",
                counted(parks, "park")
            )));
        }
        self.parks = Some(parks);
        Ok(())
    }

    /// The puzzle without clues, under the variants of both the input and the options.
    pub fn empty_puzzle(&self, size: usize) -> Result<Puzzle> {
        if let Some(stated) = self.size
            && stated != size
        {
            return Err(Error::input(format!(
                "the size is given as {stated}, but the puzzle is {size}x{size}"
            )));
        }
        agree("size", Some(size), self.options.size)?;
        let asked = self.options.rules;
        if asked.parks > 0 {
            agree("parks", self.parks, Some(asked.parks))?;
        }
        if asked.diagonals {
            agree("diagonals", self.diagonals, Some(true))?;
        }
        if asked.sums {
            agree("sums", self.sums, Some(true))?;
        }
        if asked.boxes.is_some() {
            agree(
                "boxes",
                self.boxes.map(spell_boxes),
                Some(spell_boxes(asked.boxes)),
            )?;
        }
        let rules = Rules {
            parks: self.parks.unwrap_or(asked.parks),
            diagonals: self.diagonals.unwrap_or(asked.diagonals),
            sums: self.sums.unwrap_or(asked.sums),
            boxes: self.boxes.unwrap_or(asked.boxes),
        };
        Puzzle::with_rules(size, rules)
    }
}

fn box_shape(shape: Token<'_>) -> Result<(usize, usize)> {
    match shape.split_once(&['x', 'X']) {
        Some((width, height)) => Ok((width.number()?, height.number()?)),
        None => Err(shape.unexpected("a shape such as 3x2")),
    }
}

fn spell_boxes(boxes: Option<(usize, usize)>) -> String {
    match boxes {
        Some((width, height)) => format!("{width}x{height}"),
        None => "none".to_owned(),
    }
}
