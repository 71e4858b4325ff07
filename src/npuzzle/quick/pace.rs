//! How wide a beam is, layer by layer.
//!
//! A pass that the timeout cuts short gives nothing. So a beam that is to use all of the time
//! watches its own speed, and spreads the time that is left over the layers that are left.

use crate::Budget;
use crate::base::clock::Instant;

/// A narrower beam does no better than solving line by line.
pub const MIN_WIDTH: usize = 4;

/// The clock is read again after this many nodes.
const NODES_PER_READING: usize = 8192;
/// The speed is a moving average, in which the last reading has this share.
const SHARE_OF_LAST_READING: f64 = 0.25;
/// A pass is expected to be shorter than the best so far by one part in this many. Its last layers
/// are also thinned by the need to beat it.
const EXPECTED_GAIN: usize = 12;
/// However late a layer is, the time is spread over one part in this many of the best's length.
const RESERVE: usize = 24;

#[derive(Clone)]
pub enum Pace {
    Fixed(usize),
    Timed(TimedPace),
}

/// What a pass that takes all of the time knows beforehand.
#[derive(Clone, Copy)]
pub struct Forecast {
    /// The length to beat.
    pub best_length: usize,
    pub max_width: usize,
    pub seconds_per_node: f64,
    /// The time to leave for solving the rest line by line, should the beam be too slow.
    pub seconds_for_lines: f64,
}

#[derive(Clone)]
pub struct TimedPace {
    forecast: Forecast,
    /// The width since the last reading of the clock, and when that was.
    last_reading: Option<(usize, Instant)>,
    nodes_since_reading: usize,
}

impl Pace {
    pub fn timed(forecast: Forecast) -> Self {
        Self::Timed(TimedPace {
            forecast,
            last_reading: None,
            nodes_since_reading: 0,
        })
    }

    /// The width of the next layer, after one of `nodes` that is `depth` moves from the start.
    /// There is none if the time for beams is up.
    pub fn width(&mut self, nodes: usize, depth: usize, budget: &Budget) -> Option<usize> {
        match self {
            Self::Fixed(width) => Some(*width),
            Self::Timed(pace) => pace.width(nodes, depth, budget),
        }
    }
}

impl TimedPace {
    fn width(&mut self, nodes: usize, depth: usize, budget: &Budget) -> Option<usize> {
        let forecast = &mut self.forecast;
        self.nodes_since_reading += nodes;
        if let Some((width, read_at)) = self.last_reading {
            if self.nodes_since_reading < NODES_PER_READING {
                return Some(width);
            }
            let measured = read_at.elapsed().as_secs_f64() / self.nodes_since_reading as f64;
            let error = measured - forecast.seconds_per_node;
            forecast.seconds_per_node += SHARE_OF_LAST_READING * error;
        }
        let seconds_left = budget.time_left()?.as_secs_f64() - forecast.seconds_for_lines;
        if seconds_left <= 0.0 {
            return None;
        }

        let expected_length = forecast.best_length - forecast.best_length / EXPECTED_GAIN;
        let reserve = forecast.best_length / RESERVE + 2;
        let layers_left = expected_length.saturating_sub(depth).max(reserve);
        let affordable = seconds_left / forecast.seconds_per_node / layers_left as f64;
        let width = (affordable as usize).clamp(MIN_WIDTH, forecast.max_width);
        self.last_reading = Some((width, Instant::now()));
        self.nodes_since_reading = 0;
        Some(width)
    }
}
