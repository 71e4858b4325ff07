//! `query`.

use super::answer::TowersAnswer;
use super::method::Method;
use crate::api::context::Context;
use crate::api::listing::Listing;
use crate::api::reply::Reply;
use crate::api::source::Source;
use crate::towers::Count;
use crate::{Result, read_text};
use serde::{Deserialize, Serialize};

/// The options of `query`.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct QueryOptions {
    /// The Prolog goals, such as `ntower(4, T, C).` They must be given.
    pub goals: Option<Source>,
    /// How the goals that name no engine are solved.
    #[serde(flatten)]
    pub method: Method,
    /// Gives at most this many answers.
    pub limit: Option<u64>,
}

impl QueryOptions {
    pub(super) fn run(&self, context: &Context<'_, '_>) -> Result<()> {
        let goals = Source::required(&self.goals, "goals")?;
        self.method.refuse_proof("`query`")?;
        self.method.refuse_cross_check("`query`")?;
        self.method.validate()?;
        let listing = Listing {
            all: true,
            limit: self.limit,
        };
        self.method.validate_listing(&listing)?;
        Reply::once(context, |reply| {
            let text = goals.read(read_text)?;
            reply.label.origin = goals.name();
            self.method
                .solving
                .attribute(self.answer(&text, &listing, reply))
        });
        Ok(())
    }

    fn answer(&self, goals: &str, listing: &Listing, reply: &mut Reply<'_, '_>) -> Result<()> {
        let mut solver = self.method.solver(reply);
        let mut given = 0;
        let count = solver.query(goals, |bindings, stats| {
            let search = reply.search_so_far(stats);
            reply.send(TowersAnswer::Answered { bindings, search });
            given += 1;
            listing.after(given)
        })?;
        let search = reply.search_ended(solver.stats());
        match count {
            Count::Exactly(0) => reply.send(TowersAnswer::Failed { search }),
            Count::Exactly(_) | Count::AtLeast(_) => {}
            Count::Unknown(reason) => reply.send(TowersAnswer::stopped(reason, None)),
        }
        Ok(())
    }
}
