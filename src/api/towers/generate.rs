//! `generate`.

use super::answer::TowersAnswer;
use super::input::Variants;
use super::setter_answer::SetterAnswer;
use crate::api::batch::Batch;
use crate::api::context::Context;
use crate::host::seed::fresh_seed;
use crate::towers::{Level, Recipe};
use crate::{Budget, Error, Outcome, Result, Shard, Stop};
use serde::{Deserialize, Serialize};

/// The options of `generate`.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct GenerateOptions {
    /// Cells along a side. It must be given.
    pub size: Option<usize>,
    /// How hard. The default is at most hard, or any level for a minimal puzzle.
    pub level: Option<Level>,
    /// How many puzzles, if not one.
    pub count: Option<u64>,
    /// The same seed gives the same puzzles. The default is a fresh one.
    pub seed: Option<u64>,
    /// Whether to give no cells, only counts.
    pub edges_only: bool,
    /// Whether to leave no clue that could be dropped with the solution still unique.
    pub minimal: bool,
    /// The variants.
    #[serde(flatten)]
    pub variants: Variants,
    /// Makes only a part of the puzzles.
    pub shard: Option<Shard>,
}

impl GenerateOptions {
    pub(super) fn run(&self, context: &Context<'_, '_>) -> Result<()> {
        let size = self.size.ok_or_else(|| Error::missing_option("size"))?;
        let recipe = Recipe {
            rules: self.variants.rules(),
            level: self.level,
            edges_only: self.edges_only,
            minimal: self.minimal,
            seed: self.seed.unwrap_or_else(fresh_seed),
            ..Recipe::new(size)
        };
        recipe.validate()?;
        let batch = Batch::numbers(self.count.unwrap_or(1)).with_shard(self.shard);
        batch.run(context, &|index, reply| {
            reply.send(generate(&recipe, index, &reply.budget)?);
            Ok(())
        });
        Ok(())
    }
}

fn generate(recipe: &Recipe, index: u64, budget: &Budget) -> Result<TowersAnswer> {
    match recipe.generate(index, budget)? {
        Outcome::Found(generated) => Ok(TowersAnswer::Setter(SetterAnswer::Generated {
            puzzle: generated.puzzle,
            solution: generated.solution,
            level: generated.level,
            seed: recipe.seed,
        })),
        Outcome::Impossible => Err(Error::input(format!(
            "no {0}x{0} grid can have {1}",
            recipe.size, recipe.rules
        ))),
        Outcome::Unknown(Stop::Attempts) => Ok(TowersAnswer::Unknown {
            reason: Stop::Attempts,
            puzzle: None,
            search: None,
            at_least: None,
            project: None,
            best: None,
            hint: Some(advice(recipe).to_owned()),
        }),
        Outcome::Unknown(reason) => Ok(TowersAnswer::stopped(reason, None)),
    }
}

fn advice(recipe: &Recipe) -> &'static str {
    if recipe.minimal && recipe.level.is_some() {
        "few minimal puzzles are of this level; \
         `minimize` with option `level` drops all that the level allows"
    } else {
        "no such puzzle turned up; try another level or size"
    }
}
