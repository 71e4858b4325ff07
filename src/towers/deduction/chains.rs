//! Forcing chains through cells that have two heights left.

use super::deducer::{Deducer, Reason};
use crate::base::bits::{members, smallest};
use itertools::Itertools;

/// A cell of a chain, the symbol that it is forced to, and the link before it.
struct Link {
    cell: usize,
    symbol: usize,
    previous: Option<usize>,
}

impl Deducer {
    /// Applies the shortest chain that rules anything out.
    pub(super) fn forcing_chain(&mut self) -> Option<Reason> {
        let pairs = (0..self.candidates.len())
            .filter(|&cell| self.candidates[cell].count_ones() == 2)
            .collect_vec();
        let starts = pairs.iter().flat_map(|&cell| {
            members(self.candidates[cell] & !self.rule.repeated()).map(move |symbol| (cell, symbol))
        });
        let mut chains = starts
            .filter_map(|(cell, symbol)| Some((symbol, self.chain_from(cell, symbol, &pairs)?)));
        // Any chain serves to solve; a reader is owed the shortest.
        let (symbol, links) = if self.log.is_some() {
            chains.min_by_key(|(_, links)| links.len())
        } else {
            chains.next()
        }?;
        for cell in self
            .victims(links[0].0, links[links.len() - 1].0, symbol)
            .collect_vec()
        {
            self.remove(cell, 1 << symbol);
        }
        Some(Reason::Chain { symbol, links })
    }

    /// Supposes that `start` is not `symbol`, and follows what that forces until another cell is.
    fn chain_from(
        &self,
        start: usize,
        symbol: usize,
        pairs: &[usize],
    ) -> Option<Vec<(usize, usize)>> {
        let other = |cell: usize, symbol: usize| smallest(self.candidates[cell] ^ 1 << symbol);
        let mut links = vec![Link {
            cell: start,
            symbol: other(start, symbol),
            previous: None,
        }];
        let mut unvisited = pairs
            .iter()
            .copied()
            .filter(|&cell| cell != start)
            .collect_vec();
        for at in 0.. {
            let &Link {
                cell,
                symbol: forced,
                ..
            } = links.get(at)?;
            if forced == symbol && self.victims(start, cell, symbol).next().is_some() {
                let chain =
                    std::iter::successors(Some(&links[at]), |link| Some(&links[link.previous?]));
                return Some(
                    chain
                        .map(|link| (link.cell, link.symbol))
                        .collect_vec()
                        .into_iter()
                        .rev()
                        .collect(),
                );
            }
            unvisited.retain(|&next| {
                let follows = self.sees(cell, next)
                    && self.candidates[next] & !self.rule.repeated() & 1 << forced != 0;
                links.extend(follows.then(|| Link {
                    cell: next,
                    symbol: other(next, forced),
                    previous: Some(at),
                }));
                !follows
            });
        }
        None
    }

    fn sees(&self, cell: usize, other: usize) -> bool {
        cell != other && self.groups_of[cell] & self.groups_of[other] != 0
    }

    /// The cells that lose the symbol, given that one of these two has it.
    fn victims(&self, start: usize, end: usize, symbol: usize) -> impl Iterator<Item = usize> {
        (0..self.candidates.len()).filter(move |&cell| {
            self.candidates[cell] >> symbol & 1 == 1
                && self.sees(cell, start)
                && self.sees(cell, end)
        })
    }
}
