//! The parts of a puzzle that were given under names, and the puzzle that they make together.

use super::candidate::unknown_order;
use super::draft::Draft;
use super::list::List;
use super::row::Row;
use super::setup::Setup;
use super::{flat, prolog};
use crate::base::error::Result;
use crate::base::words::counted;
use crate::input::term::Term;
use crate::input::{Classified, Entry, Key};
use crate::towers::puzzle::Puzzle;
use crate::towers::rules::Side;
use std::slice;

/// The counts of all four sides.
pub enum AllCounts<'a> {
    Prolog(Term<'a>),
    Listed(List<'a>),
}

/// There are sides or all the counts, but not both.
#[derive(Default)]
pub struct Parts<'a> {
    /// In the order of the input.
    pub sides: Vec<(Side, Row<'a>)>,
    pub counts: Option<AllCounts<'a>>,
    /// The cells, and the line on which they start.
    pub grid: Option<(&'a Classified, List<'a>)>,
    /// The lines among the parts that name variants.
    pub headings: Vec<&'a Classified>,
}

impl Parts<'_> {
    /// The size, where a side or the rows show it.
    pub fn size(&self) -> Option<usize> {
        match (self.sides.first(), &self.grid) {
            (Some((_, counts)), _) => Some(counts.len()),
            (None, Some((_, List::Nested(rows)))) => Some(rows.len()),
            _ => None,
        }
    }

    pub fn puzzle(&self, mut setup: Setup<'_>) -> Result<Entry<Puzzle>> {
        for heading in &self.headings {
            setup.read_heading(heading)?;
        }
        let mut draft = self.with_counts(setup)?;
        if let Some((start, grid)) = &self.grid {
            add_grid(&mut draft, start, grid)?;
        }
        Ok(draft.finish())
    }

    fn with_counts(&self, mut setup: Setup<'_>) -> Result<Draft> {
        match &self.counts {
            Some(AllCounts::Prolog(term)) => {
                setup.size = setup.size.or(self.size());
                prolog::draft(term, &setup)
            }
            Some(AllCounts::Listed(list)) => {
                let Some(order) = flat::named_order(&setup) else {
                    return Err(unknown_order());
                };
                match list {
                    List::Flat(counts) => flat::draft(slice::from_ref(counts), order, &setup),
                    List::Nested(sides) => flat::draft(sides, order, &setup),
                }
            }
            None => {
                let mut draft = Draft::new(self.size().unwrap_or(0), &setup)?;
                for (side, counts) in &self.sides {
                    draft.side(*side, counts)?;
                }
                Ok(draft)
            }
        }
    }
}

fn add_grid(draft: &mut Draft, start: &Classified, grid: &List<'_>) -> Result<()> {
    let size = draft.size;
    match grid {
        List::Nested(rows) if rows.len() == size => draft.rows(rows)?,
        List::Nested(rows) => {
            return Err(start.error(format!(
                "expected {size} rows of {size} cells under the sides, found {}",
                rows.len()
            )));
        }
        List::Flat(cells) if cells.len() == size * size => {
            for (at, &cell) in cells.entries.iter().enumerate() {
                draft.cell(at / size, at % size, cell)?;
            }
        }
        List::Flat(cells) => {
            return Err(start.error(format!(
                "expected {size} rows or {} cells, found {}",
                size * size,
                counted(cells.len(), "cell")
            )));
        }
    }
    // Prolog's answers have no other name for the grid than a variable, which is one letter.
    if let Some(name) = start.label()
        && matches!(start.key, None | Some(Key::Goal))
        && name.text.len() > 1
    {
        let sentence = format!(
            "\"{}\" is read as the given cells of the counts beside it; if so, name it `grid`, \
             and if not, delete it",
            name.excerpt()
        );
        draft.warn(name, &sentence);
    }
    Ok(())
}
