//! A goal whose tiles are known only by their colours.

use super::packed::{Packing, TileWord};
use super::target::SearchTarget;
use crate::npuzzle::shape::Shape;

/// Colours are numbered in the order in which they first appear, so two colourings that group the
/// tiles in the same way are equal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ColouredGoal {
    pub shape: Shape,
    /// By cell, the colour of the tile that ends there, or `None` where only the blank does.
    pub colours: Vec<Option<usize>>,
    /// The cells in which the blank may end, in rising order. They all have the same colour.
    pub blank_cells: Vec<usize>,
}

impl ColouredGoal {
    /// Gives one colour to each group of required homes, and one more to all other tiles.
    pub fn new<'a>(target: &SearchTarget, groups: impl IntoIterator<Item = &'a [usize]>) -> Self {
        let mut labels = vec![Some(0); target.shape.cells()];
        for (label, group) in (1..).zip(groups) {
            for &home in group {
                labels[home] = Some(label);
            }
        }
        if let Some(home) = target.blank_home {
            labels[home] = None;
        }
        Self::from_labels(target.shape, &labels, target.blank_cells())
    }

    /// The goal that has at `image[cell]` what this one has at `cell`.
    pub fn mapped(&self, image: &[usize]) -> Self {
        let mut labels = vec![None; image.len()];
        for (cell, &colour) in self.colours.iter().enumerate() {
            labels[image[cell]] = colour;
        }
        let mut blank_cells: Vec<usize> =
            self.blank_cells.iter().map(|&cell| image[cell]).collect();
        blank_cells.sort_unstable();
        Self::from_labels(self.shape, &labels, blank_cells)
    }

    /// No label is greater than the number of cells.
    fn from_labels(shape: Shape, labels: &[Option<usize>], blank_cells: Vec<usize>) -> Self {
        let mut colour_of_label = vec![None; labels.len() + 1];
        let mut colour_count = 0;
        let mut colours = vec![None; labels.len()];
        for (cell, &label) in labels.iter().enumerate() {
            let Some(label) = label else { continue };
            if colour_of_label[label].is_none() {
                colour_of_label[label] = Some(colour_count);
                colour_count += 1;
            }
            colours[cell] = colour_of_label[label];
        }
        Self {
            shape,
            colours,
            blank_cells,
        }
    }

    /// By colour, the number of its tiles.
    pub fn tile_counts(&self) -> Vec<usize> {
        let mut counts = vec![0; self.colour_count()];
        for &colour in self.colours.iter().flatten() {
            counts[colour] += 1;
        }
        // A free blank takes one of the cells of a colour.
        if let Some(colour) = self.colours[self.blank_cells[0]] {
            counts[colour] -= 1;
        }
        counts
    }

    pub fn packing(&self) -> Packing {
        Packing::for_colours(self.colour_count())
    }

    /// The goal as a word, with the blank in one of its cells.
    pub fn word(&self, blank: usize) -> TileWord {
        let packing = self.packing();
        let mut word = 0;
        for (cell, &colour) in self.colours.iter().enumerate() {
            if let Some(colour) = colour
                && cell != blank
            {
                word |= packing.with_colour(cell, colour);
            }
        }
        word
    }

    fn colour_count(&self) -> usize {
        self.colours
            .iter()
            .flatten()
            .max()
            .map_or(0, |last| last + 1)
    }
}
