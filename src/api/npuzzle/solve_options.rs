//! The options of `solve`, which of them go together, and the solver that they make.

use super::input::Input;
use super::tables::Cache;
use crate::api::listing::Listing;
use crate::api::sat_options::{EncodingParts, Solving, exclusive};
use crate::api::wire;
use crate::npuzzle::{
    Costs, Encoding, Engine, Heuristic, Metric, Notation, OwnHeuristic, SearchTree, SolveMode,
    Solver, TableSize, Tables,
};
use crate::search::Weight;
use crate::{Error, Result};
use serde::{Deserialize, Serialize};
use std::path::PathBuf;

/// The options of `solve`.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct SolveOptions {
    /// The boards.
    #[serde(flatten)]
    pub input: Input,
    /// How to search. The record says whether the solution is proved cheapest.
    pub engine: Engine,
    /// The heuristic. The default is the best that is admissible.
    pub heuristic: Option<Heuristic>,
    /// A heuristic of your own instead. A request that holds one cannot be serialized.
    #[serde(skip_deserializing, skip_serializing_if = "Option::is_none")]
    #[serde(serialize_with = "wire::refuse_function")]
    pub own_heuristic: Option<OwnHeuristic>,
    /// What A* multiplies its heuristic by. It implies that engine.
    pub weight: Option<f64>,
    /// What counts as one move.
    pub metric: Metric,
    /// The price of a move in each direction.
    pub cost: Option<Costs>,
    /// The pattern databases. The default is the large ones if they are built.
    pub tables: Option<TableSize>,
    /// Where they are kept.
    #[serde(flatten)]
    pub cache: Cache,
    /// The planning encoding, which implies the SAT engine.
    pub encoding: Option<Encoding>,
    /// The parts of the encoding.
    #[serde(flatten)]
    pub parts: EncodingParts,
    /// The solver, proofs and the cross-check.
    #[serde(flatten)]
    pub solving: Solving,
    /// How many of the cheapest solutions to give.
    #[serde(flatten)]
    pub listing: Listing,
    /// A second way to write the moves.
    pub notation: Notation,
    /// A file to which to write the solution of the one board as an animated SVG.
    pub svg: Option<PathBuf>,
    /// Whether to give a record for each expansion before the answer. The engine `auto` then means
    /// A*.
    pub trace: bool,
    /// A file to which to write the search tree of the one board as SVG. The engine `auto` then
    /// means A*.
    pub tree: Option<PathBuf>,
    /// The most boards that the tree shows, instead of [`SearchTree::DEFAULT_NODES`].
    pub tree_nodes: Option<usize>,
}

impl SolveOptions {
    /// Checks that the options go together, and gives the engine that will run.
    pub(super) fn validate(&self, tables: &Tables) -> Result<Engine> {
        self.validate_sat_options()?;
        self.validate_listing()?;
        if self.heuristic.is_some() && self.own_heuristic.is_some() {
            return Err(exclusive("heuristic", "own_heuristic"));
        }
        if self.tree_nodes.is_some() && self.tree.is_none() {
            return Err(Error::input("option `tree_nodes` needs option `tree`"));
        }
        if !(1..=SearchTree::MAX_NODES).contains(&self.tree_size()) {
            return Err(Error::input(format!(
                "option `tree_nodes` must be from 1 to {}",
                SearchTree::MAX_NODES
            )));
        }
        if self.tables.is_some() {
            self.require_use_of_tables()?;
        }
        self.solver(tables, "")?.choose_engine(self.mode())
    }

    pub(super) fn mode(&self) -> SolveMode {
        if self.listing.is_wanted() {
            SolveMode::AllCheapest
        } else if self.trace || self.tree.is_some() {
            SolveMode::Traced
        } else {
            SolveMode::One
        }
    }

    pub(super) fn tree_size(&self) -> usize {
        self.tree_nodes.unwrap_or(SearchTree::DEFAULT_NODES)
    }

    /// The solver for the board whose files are called `file_name`.
    pub(super) fn solver(&self, tables: &Tables, file_name: &str) -> Result<Solver> {
        let mut solver = Solver::default()
            .engine(self.engine())
            .metric(self.metric)
            .costs(self.cost.unwrap_or_default())
            .tables(tables.clone())
            .sat(self.solving.options(&self.parts, file_name));
        if let Some(heuristic) = self.heuristic {
            solver = solver.heuristic(heuristic);
        }
        if let Some(own) = &self.own_heuristic {
            solver = solver.own_heuristic(own.clone());
        }
        if let Some(weight) = self.weight {
            solver = solver.weight(Weight::new(weight)?);
        }
        if let Some(encoding) = self.encoding {
            solver = solver.encoding(encoding);
        }
        Ok(solver)
    }

    /// The name of an option that is set and that only the SAT engine takes.
    fn sat_option(&self) -> Option<&'static str> {
        if self.solving.cross_check {
            Some("cross_check")
        } else {
            self.parts.chosen()
        }
    }

    fn engine(&self) -> Engine {
        match self.engine {
            Engine::Auto if self.sat_option().is_some() => Engine::Sat,
            chosen => chosen,
        }
    }

    fn validate_sat_options(&self) -> Result<()> {
        let engine = self.engine();
        if let Some(option) = self.sat_option()
            && engine != Engine::Sat
        {
            return Err(Error::input(format!(
                "option `{option}` needs the sat engine, not {engine}"
            )));
        }
        if self.solving.cross_check {
            let unchecked = [
                ("heuristic", self.heuristic.is_some()),
                ("cost", self.cost.is_some()),
                ("metric=multi", self.metric == Metric::Multi),
                ("limit", self.listing.limit.is_some()),
            ];
            refuse_with("cross_check", &unchecked)?;
        }
        self.solving.validate()
    }

    fn validate_listing(&self) -> Result<()> {
        self.listing.validate()?;
        let for_one_solution = [
            ("svg", self.svg.is_some()),
            ("trace", self.trace),
            ("tree", self.tree.is_some()),
            ("weight", self.weight.is_some()),
        ];
        match self.listing.chosen() {
            Some(option) => refuse_with(option, &for_one_solution),
            None => Ok(()),
        }
    }

    fn require_use_of_tables(&self) -> Result<()> {
        let engine = self.engine();
        let refuse = |who: String| Err(Error::input(format!("{who} uses no tables")));
        let is_without_tables = matches!(engine, Engine::Sat | Engine::Quick | Engine::Bfs);
        if is_without_tables && !self.solving.cross_check {
            return refuse(format!("the {engine} engine"));
        }
        if let Some(own) = &self.own_heuristic {
            return refuse(format!("the {} heuristic", own.name()));
        }
        match self.heuristic {
            None if self.metric == Metric::Multi => Err(exclusive("tables", "metric=multi")),
            None | Some(Heuristic::Pdb) => Ok(()),
            Some(other) => refuse(format!("the {other} heuristic")),
        }
    }
}

/// The error for the first of the `others` that is set, each by its name.
fn refuse_with(option: &str, others: &[(&str, bool)]) -> Result<()> {
    for &(other, is_set) in others {
        if is_set {
            return Err(exclusive(other, option));
        }
    }
    Ok(())
}
