//! The generic A* on the water jugs: with a 3-gallon and a 4-gallon jug, measure 2 gallons.

use ziggusat::search::{self, Space};
use ziggusat::{Budget, Outcome};

const SMALL: u8 = 3;
const LARGE: u8 = 4;
const WANTED: u8 = 2;

/// The gallons in the small jug and in the large one.
type Gallons = (u8, u8);

struct Jugs;

impl Space for Jugs {
    type State = Gallons;
    type Action = &'static str;

    fn start(&self) -> Gallons {
        (0, 0)
    }

    fn is_goal(&self, &(small, large): &Gallons) -> bool {
        small == WANTED || large == WANTED
    }

    fn successors(&self, gallons: &Gallons) -> impl Iterator<Item = (&'static str, Gallons, u64)> {
        let (small, large) = *gallons;
        // Pouring goes on until one jug is empty or the other is full.
        let into_large = small.min(LARGE - large);
        let into_small = large.min(SMALL - small);
        let poured_into_large = (small - into_large, large + into_large);
        let poured_into_small = (small + into_small, large - into_small);
        let actions = [
            ("fill the small jug", (SMALL, large)),
            ("fill the large jug", (small, LARGE)),
            ("empty the small jug", (0, large)),
            ("empty the large jug", (small, 0)),
            ("pour the small jug into the large", poured_into_large),
            ("pour the large jug into the small", poured_into_small),
        ];
        actions.into_iter().map(|(action, next)| (action, next, 1))
    }
}

fn main() {
    match search::astar(&Jugs, &Budget::default()).outcome {
        Outcome::Found(path) => println!("{} moves:\n{}", path.cost, path.actions.join("\n")),
        Outcome::Impossible => println!("{WANTED} gallons cannot be measured"),
        Outcome::Unknown(why) => println!("{why}"),
    }
}
