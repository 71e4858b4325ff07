//! The readers of exported formulas and of solvers' answers. A `~` parts the formula from the answer.
#![no_main]

use ziggusat::{Outcome, npuzzle, towers};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let (formula, answer) = data.split_at(
        data.iter()
            .position(|&byte| byte == b'~')
            .unwrap_or(data.len()),
    );
    let answer = answer.get(1..).unwrap_or_default();
    if let Ok(Outcome::Found(solutions)) =
        towers::Decoder::read(formula).and_then(|decoder| decoder.decode(answer))
    {
        assert!(
            solutions
                .iter()
                .all(|solution| towers::check(solution.as_puzzle()).is_empty())
        );
    }
    if let Ok(decoder) = npuzzle::Decoder::read(formula)
        && let Ok(Outcome::Found(plan)) = decoder.decode(answer)
    {
        assert!(npuzzle::check(decoder.board(), plan.moves()).is_empty());
    }
});
