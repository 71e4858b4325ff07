//! The readers of exported formulas and of solvers' answers. Whatever they accept must pass the
//! checker. A `~` parts the formula from the answer.
#![no_main]

use ziggusat::{Outcome, npuzzle, towers};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let mut parts = data.splitn(2, |&byte| byte == b'~');
    let formula = parts.next().unwrap_or_default();
    let answer = parts.next().unwrap_or_default();

    if let Ok(decoder) = towers::Decoder::read(formula)
        && let Ok(Outcome::Found(solutions)) = decoder.decode(answer)
    {
        for solution in solutions {
            assert!(towers::check(solution.as_puzzle()).is_empty());
        }
    }
    if let Ok(decoder) = npuzzle::Decoder::read(formula)
        && let Ok(Outcome::Found(plan)) = decoder.decode(answer)
    {
        assert!(npuzzle::check(decoder.board(), plan.moves()).is_empty());
    }
});
