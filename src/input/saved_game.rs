//! The saved games of Simon Tatham's puzzle collection: a line `KEY:LENGTH:VALUE` for each field.

use super::classify::Classified;
use super::line::Token;
use super::window::Ahead;
use crate::base::error::Result;

/// The keys of the lines that each lead to one more position.
const STEPS: &[&str] = &["MOVE", "SOLVE", "RESTART"];

pub(crate) struct Field<'a> {
    pub key: Token<'a>,
    pub value: Token<'a>,
}

impl<'a> Field<'a> {
    fn of(line: &'a Classified) -> Option<Self> {
        let (key, rest) = line.line.token(&line.line.text).split_once(&[':'])?;
        let (_length, value) = rest.split_once(&[':'])?;
        if key.text.chars().all(char::is_alphabetic) {
            Some(Self { key, value })
        } else {
            None
        }
    }
}

pub(crate) struct SavedSteps<'g, 'a> {
    pub played: Vec<&'g Field<'a>>,
    pub undone: Vec<&'g Field<'a>>,
}

pub(crate) struct SavedGame<'a> {
    header: &'a Classified,
    fields: Vec<Field<'a>>,
}

impl<'a> SavedGame<'a> {
    pub fn opens(line: &Classified) -> bool {
        Field::of(line).is_some_and(|field| field.key.is_any_of(&["SAVEFILE"]))
    }

    /// Moves past the fields under the header. It is an error if the game has another name.
    pub fn read(header: &'a Classified, rest: &mut Ahead<'a>, name: &str) -> Result<Self> {
        let is_field = |line: &Classified| Field::of(line).is_some() && !Self::opens(line);
        let mut fields = Vec::new();
        while let Some(field) = rest.next_if(is_field).and_then(Field::of) {
            fields.push(field);
        }
        let game = Self { header, fields };
        if let Some(found) = game.value("GAME")
            && !found.is_any_of(&[name])
        {
            return Err(found.unexpected(&format!("a saved game of {name}")));
        }
        Ok(game)
    }

    /// The fields with any of these keys, in order.
    fn fields(&self, keys: &[&str]) -> impl Iterator<Item = &Field<'a>> {
        self.fields.iter().filter(|field| field.key.is_any_of(keys))
    }

    fn value(&self, key: &str) -> Option<Token<'a>> {
        Some(self.fields(&[key]).next()?.value)
    }

    /// The steps, parted at the position on the screen, which `STATEPOS` numbers from 1.
    pub fn steps(&self) -> Result<SavedSteps<'_, 'a>> {
        let mut played: Vec<&Field<'a>> = self.fields(STEPS).collect();
        let mut undone = Vec::new();
        if let Some(position) = self.value("STATEPOS") {
            let last = played.len() + 1;
            let shown = position.number()?;
            if !(1..=last).contains(&shown) {
                return Err(position.error(format!(
                    "the saved game stands at position {shown}, but holds positions 1 to {last}"
                )));
            }
            undone = played.split_off(shown - 1);
        }
        Ok(SavedSteps { played, undone })
    }

    /// The part of the game's ID before the colon.
    pub fn parameters(&self) -> Option<Token<'a>> {
        self.value("CPARAMS").or(self.value("PARAMS"))
    }

    /// The part of the game's ID after the colon.
    pub fn description(&self) -> Result<Token<'a>> {
        self.value("DESC")
            .ok_or_else(|| self.header.error("the saved game has no DESC line"))
    }
}
