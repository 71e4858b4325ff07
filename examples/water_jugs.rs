//! The generic A* on the water jugs: with a 3-gallon and a 4-gallon jug, measure 2 gallons.

use ziggusat::Budget;
use ziggusat::search::{self, Space};

const SMALL: u8 = 3;
const LARGE: u8 = 4;

struct Jugs;

impl Space for Jugs {
    /// The gallons in the small jug and in the large one.
    type State = (u8, u8);
    type Action = &'static str;

    fn start(&self) -> (u8, u8) {
        (0, 0)
    }

    fn is_goal(&self, &(small, large): &(u8, u8)) -> bool {
        small == 2 || large == 2
    }

    fn successors(
        &self,
        &(small, large): &(u8, u8),
    ) -> impl Iterator<Item = (&'static str, (u8, u8), u64)> {
        let (up, down) = (small.min(LARGE - large), large.min(SMALL - small));
        let actions = [
            ("fill the small jug", (SMALL, large)),
            ("fill the large jug", (small, LARGE)),
            ("empty the small jug", (0, large)),
            ("empty the large jug", (small, 0)),
            (
                "pour the small jug into the large",
                (small - up, large + up),
            ),
            (
                "pour the large jug into the small",
                (small + down, large - down),
            ),
        ];
        actions
            .into_iter()
            .map(|(action, state)| (action, state, 1))
    }
}

fn main() {
    if let Some(path) = search::astar(&Jugs, &Budget::default()).outcome.found() {
        println!("{} moves:\n{}", path.cost, path.actions.join("\n"));
    }
}
