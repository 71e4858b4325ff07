//! The look of each contestant, which is the same in every plot of a report.

use plotters::style::RGBColor;
use std::collections::BTreeMap;

/// Okabe and Ito's colours, which colour-blind readers can tell apart, without their pale yellow.
const COLOURS: [RGBColor; 7] = [
    RGBColor(0, 114, 178),
    RGBColor(213, 94, 0),
    RGBColor(0, 158, 115),
    RGBColor(204, 121, 167),
    RGBColor(230, 159, 0),
    RGBColor(86, 180, 233),
    RGBColor(0, 0, 0),
];
const MARKERS: [Marker; 5] = [
    Marker::Disc,
    Marker::Triangle,
    Marker::Square,
    Marker::Cross,
    Marker::Ring,
];

/// A plot has no more contestants than there are colours.
pub(super) const MAX_LINES: usize = COLOURS.len();
/// For what is no contestant.
pub(super) const GREY: RGBColor = RGBColor(130, 130, 130);

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Marker {
    Disc,
    Triangle,
    Square,
    Cross,
    Ring,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Look {
    pub colour: RGBColor,
    pub marker: Marker,
}

pub(super) struct Palette<'a>(BTreeMap<&'a str, Look>);

impl<'a> Palette<'a> {
    /// Looks for the contestants of these plots. Each in turn takes the colour that is rarest among
    /// those that share a plot with it, and then among all. Two of one colour differ in marker.
    pub fn new(plots: &[Vec<&'a str>]) -> Self {
        let mut looks: BTreeMap<&str, Look> = BTreeMap::new();
        for &name in plots.iter().flatten() {
            if looks.contains_key(name) {
                continue;
            }
            let meets = |other: &str| {
                let has_both = |plot: &Vec<&str>| plot.contains(&name) && plot.contains(&other);
                plots.iter().any(has_both)
            };
            let uses = |index: usize| {
                let users = looks
                    .iter()
                    .filter(|(_, look)| look.colour == COLOURS[index]);
                let neighbours = users.clone().filter(|(other, _)| meets(other));
                (neighbours.count(), users.count())
            };
            let index = (0..COLOURS.len())
                .min_by_key(|&index| uses(index))
                .unwrap_or(0);
            let (_, earlier_users) = uses(index);
            let look = Look {
                colour: COLOURS[index],
                marker: MARKERS[(index + earlier_users) % MARKERS.len()],
            };
            looks.insert(name, look);
        }
        Self(looks)
    }

    /// The look of a contestant of one of the plots.
    pub fn look(&self, name: &str) -> Look {
        self.0[name]
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use itertools::Itertools;

    #[test]
    fn a_newcomer_takes_the_colour_that_its_plot_has_free() {
        let first = vec!["a", "b", "c", "d", "e", "f", "g"];
        let second = vec!["h", "a", "b", "d", "e", "f", "g"];
        let palette = Palette::new(&[first.clone(), second.clone()]);
        for plot in [first, second] {
            assert!(
                plot.iter()
                    .map(|name| palette.look(name).colour)
                    .all_unique()
            );
        }
        assert_ne!(palette.look("h"), palette.look("c"));
    }
}
