//! The nodes that a beam has searched, which are added up by pass and then over all passes.

use std::ops::AddAssign;

#[derive(Clone, Copy, Default)]
pub struct Work {
    pub expanded: u64,
    pub generated: u64,
}

impl AddAssign for Work {
    fn add_assign(&mut self, other: Self) {
        self.expanded += other.expanded;
        self.generated += other.generated;
    }
}
