//! Fitting the weights, by temporal differences on the beam's own layers.
//!
//! A beam solves a random board. Now and then a few nodes of one layer are each followed by a
//! short, narrow beam of their own. A node's score should equal the moves of that lookahead plus
//! the soft minimum of the scores that it reaches, and the weights take a step towards that.
//!
//! A beam only ranks the nodes of a layer, so errors that differ between them count far more than
//! the error that they share. No solved boards or published lengths take part.

use super::beam::Beam;
use super::features::{
    BLANK, BLANK_DISTANCE, BLANK_OFF_CENTRE, Code, DISTANCE, NEIGHBOURS, PAIR_FEATURES,
    SQUARED_DISTANCE, WALL, code_of, offset_from_centre, random_distance,
};
use super::score::Scorer;
use super::stages::after;
use super::weights::{self, FEATURES};
use crate::Budget;
use crate::base::random::{self, Random};
use crate::npuzzle::metric::Metric;
use crate::npuzzle::position::Position;
use crate::npuzzle::shape::Shape;
use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};

/// A score of one move.
const MOVE: f64 = 100.0;

/// Each round solves a square board of each of these sides.
const SIDES: [usize; 4] = [5, 6, 7, 8];
const ROUNDS: usize = 2000;
const WIDTH: usize = 200;
/// A beam is given up after this many layers without a lower score.
const STALL_LAYERS: usize = 30;

/// Tile moves between the layers that are sampled, on average, and the nodes taken from each.
const MOVES_PER_SAMPLE: u32 = 8;
const NODES_PER_SAMPLE: usize = 4;
const LOOKAHEAD_WIDTH: usize = 12;
const LOOKAHEAD_MOVES: usize = 20;
/// Of the soft minimum, in moves.
const TEMPERATURE: f64 = 0.6;
/// What the error that a sample's nodes share counts, beside the errors between them.
const SHARED_ERROR: f64 = 0.002;

/// Of the Adam optimiser. The rate is in moves, and falls to nothing over the rounds.
const LEARNING_RATE: f64 = 0.02;
const MOMENTUM: f64 = 0.7;
const SQUARES_DECAY: f64 = 0.99;
/// The sums of distances are large, so their weights take smaller steps.
const DISTANCE_RATE: f64 = 0.25;
const SQUARED_DISTANCE_RATE: f64 = 0.05;

/// Each feature's value on a board, computed from scratch.
fn features(position: &Position) -> Vec<f64> {
    let shape = position.shape;
    let displacement = |cell: usize| {
        let home = shape.place(position.homes[cell].into());
        [0, 1].map(|axis| home[axis] as i32 - shape.place(cell)[axis] as i32)
    };
    let mut values = vec![0.0; FEATURES];
    let mut codes = vec![BLANK; shape.cells()];
    for (cell, _) in position.tiles() {
        codes[cell] = code_of(displacement(cell));
        for along_axis in displacement(cell) {
            values[DISTANCE] += f64::from(along_axis.abs());
            values[SQUARED_DISTANCE] += f64::from(along_axis.pow(2));
        }
    }
    values[BLANK_DISTANCE] = shape.distance(position.blank, position.blank_home) as f64;
    let disorder = position.manhattan() as f32 / random_distance(shape);
    values[BLANK_OFF_CENTRE] =
        (offset_from_centre(shape, position.blank) * disorder.powi(2)).into();

    let code_at = |row: i32, column: i32| -> Code {
        let is_inside =
            (0..shape.height as i32).contains(&row) && (0..shape.width as i32).contains(&column);
        if is_inside {
            codes[shape.cell([row as usize, column as usize])]
        } else {
            WALL
        }
    };
    for (cell, &code) in codes.iter().enumerate() {
        let [row, column] = shape.place(cell).map(|index| index as i32);
        for (neighbour, [down, right]) in NEIGHBOURS.into_iter().enumerate() {
            let other = code_at(row + down, column + right);
            let feature = PAIR_FEATURES[usize::from(code)][neighbour][usize::from(other)];
            // A pair of two cells is met once from each.
            values[usize::from(feature)] += if other == WALL { 1.0 } else { 0.5 };
        }
    }
    values
}

/// A solvable position. Half have the blank's home in a corner, and the others anywhere.
fn random_position(shape: Shape, random: &mut Random) -> Position {
    let blank_home = if random.random_bool(0.5) {
        0
    } else {
        random.random_range(0..shape.cells())
    };
    let mut homes: Vec<u16> = (0..shape.cells() as u16).collect();
    loop {
        homes.shuffle(random);
        let position = Position::whole(shape, homes.clone(), blank_home);
        if position.is_solvable() {
            return position;
        }
    }
}

struct Round<'a> {
    metric: Metric,
    scorer: Scorer,
    random: &'a mut Random,
    /// By feature: the way that its weight should go.
    gradient: Vec<f64>,
}

impl Round<'_> {
    /// The layers of a beam that make about so many moves of tiles.
    fn layers(&self, moves: usize) -> usize {
        match self.metric {
            Metric::Single => moves,
            Metric::Multi => moves / 2,
        }
    }

    fn learn_from(&mut self, start: &Position) {
        let scorer = self.scorer.clone();
        let at_goal = features(&Position::solved(start.shape, start.blank_home));
        let layers_per_sample = self.layers(MOVES_PER_SAMPLE as usize) as u32;
        let mut beam = Beam::new(start, self.metric, &scorer, usize::MAX);
        let mut lowest_score = 0;
        let mut layers_stalled = 0;
        while beam.goal().is_none() && layers_stalled < STALL_LAYERS {
            beam.advance(WIDTH, &Budget::default()).unwrap();
            layers_stalled += 1;
            for node in beam.layer() {
                if beam.score(node) < lowest_score {
                    lowest_score = beam.score(node);
                    layers_stalled = 0;
                }
            }
            if beam.layer().len() == WIDTH && self.random.random_ratio(1, layers_per_sample) {
                let sample: Vec<Position> = beam
                    .layer()
                    .sample(self.random, NODES_PER_SAMPLE)
                    .map(|node| after(start, &beam.moves(node.trail)))
                    .collect();
                self.learn_from_sample(&sample, &at_goal);
            }
        }
    }

    fn learn_from_sample(&mut self, sample: &[Position], at_goal: &[f64]) {
        let errors: Vec<f64> = sample.iter().map(|node| self.error(node)).collect();
        let shared = errors.iter().sum::<f64>() / errors.len() as f64;
        for (position, error) in sample.iter().zip(errors) {
            let error = (error - shared) + SHARED_ERROR * shared;
            for (feature, value) in features(position).into_iter().enumerate() {
                self.gradient[feature] += error * (value - at_goal[feature]);
            }
        }
    }

    /// By how many moves a position's score is below what its lookahead finds.
    fn error(&self, position: &Position) -> f64 {
        let mut beam = Beam::new(position, self.metric, &self.scorer, usize::MAX);
        let mut depth = 0;
        while depth < self.layers(LOOKAHEAD_MOVES) && beam.goal().is_none() {
            beam.advance(LOOKAHEAD_WIDTH, &Budget::default()).unwrap();
            depth += 1;
        }
        if let Some(goal) = beam.goal() {
            return depth as f64 + beam.score(goal) as f64 / MOVE;
        }
        let mut sum = 0.0;
        for node in beam.layer() {
            sum += (-(beam.score(node) as f64) / MOVE / TEMPERATURE).exp();
        }
        depth as f64 - TEMPERATURE * sum.ln()
    }
}

fn rounded(weights: &[f64]) -> Vec<i16> {
    let round = |weight: &f64| (weight * MOVE).round() as i16;
    weights.iter().map(round).collect()
}

fn fit(metric: Metric, rounds: usize) -> Vec<i16> {
    let mut random = random::stream(1, 0);
    let mut weights = vec![0.0; FEATURES];
    weights[DISTANCE] = 1.0;
    weights[SQUARED_DISTANCE] = 0.1;
    weights[BLANK_OFF_CENTRE] = 0.1;
    let mut momenta = vec![0.0; FEATURES];
    let mut squares = vec![0.0; FEATURES];
    for number in 1..=rounds {
        let mut round = Round {
            metric,
            scorer: Scorer::new(&rounded(&weights)),
            random: &mut random,
            gradient: vec![0.0; FEATURES],
        };
        for side in SIDES {
            let shape = Shape {
                width: side,
                height: side,
            };
            let start = random_position(shape, round.random);
            round.learn_from(&start);
        }

        let rate = LEARNING_RATE * (1.0 - number as f64 / rounds as f64);
        let warm_up = 1.0 - SQUARES_DECAY.powi(number as i32);
        for (feature, gradient) in round.gradient.into_iter().enumerate() {
            momenta[feature] += (1.0 - MOMENTUM) * (gradient - momenta[feature]);
            squares[feature] += (1.0 - SQUARES_DECAY) * (gradient.powi(2) - squares[feature]);
            let rate = match feature {
                DISTANCE => rate * DISTANCE_RATE,
                SQUARED_DISTANCE | BLANK_OFF_CENTRE => rate * SQUARED_DISTANCE_RATE,
                _ => rate,
            };
            weights[feature] +=
                rate * momenta[feature] / ((squares[feature] / warm_up).sqrt() + 0.1);
        }
    }
    rounded(&weights)
}

#[test]
#[ignore = "takes minutes: cargo test --release --lib -- --ignored fitting"]
fn fitting_gives_the_stored_weights() {
    for &metric in Metric::ALL {
        let fitted = fit(metric, ROUNDS);
        assert!(fitted == weights::of(metric), "{metric}: {fitted:?}");
    }
}

#[test]
fn every_feature_has_one_weight() {
    let last = PAIR_FEATURES.iter().flatten().flatten().max().unwrap();
    assert_eq!(usize::from(*last) + 1, FEATURES);
}

#[test]
fn a_beam_keeps_the_score_that_the_features_give_from_scratch() {
    let mut random = random::stream(2, 0);
    for (width, height) in [(2, 5), (3, 3), (7, 4), (9, 9)] {
        for &metric in Metric::ALL {
            let weights = weights::of(metric);
            let from_scratch = |position: &Position| -> f64 {
                let terms = features(position).into_iter().zip(weights);
                terms
                    .map(|(value, &weight)| value * f64::from(weight))
                    .sum()
            };
            let start = random_position(Shape { width, height }, &mut random);
            let scorer = Scorer::new(weights);
            let mut beam = Beam::new(&start, metric, &scorer, usize::MAX);
            for _ in 0..40 {
                beam.advance(5, &Budget::default()).unwrap();
                for node in beam.layer() {
                    let reached = after(&start, &beam.moves(node.trail));
                    let expected = from_scratch(&reached) - from_scratch(&start);
                    // The term for the centre is rounded, at each of the two boards.
                    assert!((beam.score(node) as f64 - expected).abs() < 2.0);
                    assert_eq!(node.summary.distance as usize, reached.manhattan());
                }
            }
        }
    }
}
