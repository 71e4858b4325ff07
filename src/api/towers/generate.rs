//! `generate`.

use super::answer::TowersAnswer;
use super::input::Input;
use super::score_range::ScoreRange;
use super::setter_answer::SetterAnswer;
use crate::api::batch::Batch;
use crate::api::context::Context;
use crate::api::reply::Reply;
use crate::host::seed::fresh_seed;
use crate::towers::{Level, Places, Recipe, Symmetry};
use crate::{Error, Outcome, Result};
use serde::{Deserialize, Serialize};

/// The options of `generate`.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct GenerateOptions {
    /// The size and the variants, or else puzzles whose clues are kept and added to.
    #[serde(flatten)]
    pub input: Input,
    /// How hard. The default is as for [`Recipe::level`].
    pub level: Option<Level>,
    /// The scores that a puzzle may have.
    pub score: Option<ScoreRange>,
    /// How many puzzles, if not one, from each puzzle of the input.
    pub count: Option<u64>,
    /// The same seed gives the same puzzles. The default is a fresh one.
    pub seed: Option<u64>,
    /// Whether to give no cells, only counts.
    pub edges_only: bool,
    /// Whether to leave no clue that could be dropped with the solution still unique.
    pub minimal: bool,
    /// How the places of the clues match each other.
    pub symmetry: Option<Symmetry>,
    /// The only places where clues may stand.
    pub places: Option<Places>,
    /// The only values that a count may have.
    pub counts: Option<Vec<usize>>,
}

impl GenerateOptions {
    pub(super) fn run(&self, context: &Context<'_, '_>) -> Result<()> {
        let seed = self.seed.unwrap_or_else(fresh_seed);
        let count = self.count.unwrap_or(1);
        if self.input.is_only_size_and_variants() {
            let Some(size) = self.input.size else {
                return Err(
                    Error::missing_option("size").with_hint("or give a puzzle to start from")
                );
            };
            let mut plain = Recipe::new(size);
            plain.rules = self.input.variants.rules();
            let recipe = self.complete(plain, seed);
            recipe.validate()?;
            let batch = Batch::numbers(count).with_shard(self.input.shard);
            batch.run(context, &|index, reply| generate(&recipe, index, reply));
        } else {
            let batch = self.input.batch()?.repeated(count);
            batch.run(context, &|(start, index), reply| {
                let recipe = self.complete(Recipe::starting_from(start), seed);
                generate(&recipe, index, reply)
            });
        }
        Ok(())
    }

    /// Adds the options to a recipe that has its size, its rules and any clues to start from.
    fn complete(&self, mut recipe: Recipe, seed: u64) -> Recipe {
        recipe.level = self.level;
        recipe.score = self.score.clone().map(|scores| scores.0);
        recipe.edges_only = self.edges_only;
        recipe.minimal = self.minimal;
        recipe.symmetry = self.symmetry;
        recipe.places = self.places.clone();
        recipe.counts = self.counts.clone();
        recipe.seed = seed;
        recipe
    }
}

fn generate(recipe: &Recipe, index: u64, reply: &mut Reply<'_, '_>) -> Result<()> {
    let (outcome, advice) = recipe.generate_with_advice(index, &reply.budget)?;
    match outcome {
        Outcome::Found(generated) => reply.send(SetterAnswer::Generated {
            puzzle: generated.puzzle,
            solution: generated.solution,
            level: generated.level,
            score: generated.score,
            seed: recipe.seed,
        }),
        Outcome::Impossible if recipe.has_theme() => {
            reply.send(SetterAnswer::NoSuchPuzzle { reason: advice });
        }
        Outcome::Impossible => {
            return Err(Error::input(format!(
                "no {0}x{0} grid can have {1}",
                recipe.size, recipe.rules
            )));
        }
        Outcome::Unknown(reason) => reply.send(TowersAnswer::Unknown {
            reason,
            puzzle: None,
            search: None,
            at_least: None,
            project: None,
            best: None,
            hint: advice,
        }),
    }
    Ok(())
}
