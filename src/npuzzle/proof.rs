//! The claim that a plan is a shortest one, and how it is written and verified.
//!
//! The checker shows that the moves solve the board. The formula asks for a plan with fewer, and
//! the refutation shows that there is none. A stored proof is verified by making its formula
//! again, so the clauses for given comments must never change.

use super::board::Board;
use super::check::violations;
use super::encodings::Encoding;
use super::formats::json;
use super::moves::Move;
use super::position::Position;
use crate::base::outcome::Stoppable;
use crate::base::schema::Versioned;
use crate::input::Token;
use crate::sat::Options;
use crate::sat::cnf::Cnf;
use crate::sat::proof::{self, StatedFormula, Statement};
use crate::{Budget, Result, Stats, limits};

const CLAIM: &str = "shortest";

pub(crate) struct PlanClaim {
    pub board: Board,
    pub encoding: Encoding,
    pub moves: Vec<Move>,
}

impl PlanClaim {
    /// What the formula's first comment calls the puzzle.
    pub const KIND: &str = "npuzzle";

    /// Writes the proof, if the options ask for one and there are moves to do without.
    pub fn certify(&self, options: &Options, budget: &Budget, stats: &mut Stats) -> Stoppable<()> {
        if options.proof.is_none() || self.moves.is_empty() {
            return Ok(());
        }
        let statement = Statement {
            kind: Self::KIND,
            comments: vec![
                format!("puzzle {}", Versioned::new(&self.board, None).to_json()),
                format!("encoding {}", self.encoding),
                format!("claim {CLAIM}"),
                format!("moves {}", self.letters()),
            ],
            sentence: self.sentence(),
        };
        let branching = self.encoding.branching();
        let encode = |cnf: &mut Cnf<'_>| self.encode(cnf);
        proof::write(&statement, options, branching, budget, stats, encode)
    }

    /// The formula's claim, if its moves solve the board and its clauses are the claim's.
    pub fn verified(formula: &StatedFormula, budget: &Budget) -> Stoppable<Self> {
        let board = json::from_comment(formula.field("puzzle")?)?;
        let encoding = formula.choice("encoding")?;
        let name = formula.field("claim")?;
        if name.text != CLAIM {
            return Err(name.unexpected("a known claim").into());
        }
        let letters = formula.field("moves")?;
        let moves = read_moves(letters)?;
        if let Some(violation) = violations(&board, &moves).first() {
            let message = format!("the moves do not solve the board: {violation}");
            return Err(letters.error(message).into());
        }
        let claim = Self {
            board,
            encoding,
            moves,
        };
        formula.check_clauses(budget, |cnf| claim.encode(cnf))?;
        Ok(claim)
    }

    /// The claim in words.
    pub fn sentence(&self) -> String {
        match self.moves.len() {
            1 => "a shortest plan has one move".to_owned(),
            length => format!("a shortest plan has {length} moves"),
        }
    }

    /// One letter a move.
    pub fn letters(&self) -> String {
        self.moves.iter().map(|step| step.letter()).collect()
    }

    /// The clauses that ask for a shorter plan. There must be a move.
    fn encode(&self, cnf: &mut Cnf<'_>) -> Stoppable<()> {
        let start = Position::of(&self.board);
        self.encoding.encode(cnf, &start, self.moves.len() - 1)?;
        Ok(())
    }
}

fn read_moves(letters: Token<'_>) -> Result<Vec<Move>> {
    let most = limits::PLAN_DEPTH + 1;
    if !(1..=most).contains(&letters.text.len()) {
        return Err(letters.error(format!("a proof is of 1 to {most} moves")));
    }
    let mut moves = Vec::new();
    for letter in letters.text.chars() {
        let Some(step) = Move::ALL.into_iter().find(|step| step.letter() == letter) else {
            return Err(letters.unexpected("the letters U, D, L and R"));
        };
        moves.push(step);
    }
    Ok(moves)
}
