//! Each gadget against plain arithmetic, by listing every model of its clauses.

use super::{Circuit, Integer, Operator, Wire};
use crate::sat::cnf::{Cnf, Lit};
use crate::sat::session::SatSession;
use crate::sat::{Backend, Options};
use crate::{Budget, Result, Stats};
use itertools::{Itertools, iproduct};

type Build = fn(&mut Circuit<'_>, [Wire; 2]) -> Result<Wire>;
type Arithmetic = fn(i64, i64) -> i64;

const DOMAINS: [&[i64]; 4] = [&[2], &[0, 1], &[1, 2, 3, 4], &[-5, -2, -1, 0, 3]];

/// Which results are allowed: all, or a half line, a sparse set, one value or none.
const RESTRICTIONS: [fn(i64) -> bool; 6] = [
    |_| true,
    |result| result >= 1,
    |result| result % 2 == 0,
    |result| result == 0,
    |result| result == 3,
    |_| false,
];

#[derive(Clone, Copy, Debug)]
enum Birth {
    Order,
    Direct,
}

fn input(cnf: &mut Cnf<'_>, values: &[i64], birth: Birth) -> Integer {
    match birth {
        Birth::Order => Integer::fresh(cnf, values.to_vec()),
        Birth::Direct => {
            let literals = values.iter().map(|_| cnf.variable()).collect_vec();
            cnf.exactly_one(&literals);
            Integer::from_direct(values.iter().copied().zip(literals))
        }
    }
}

fn value(session: &mut SatSession, integer: &Integer) -> i64 {
    let holds = |value: &i64| integer.equals(*value).iter().all(|&lit| session.holds(lit));
    let values = integer.values().iter().copied().filter(holds);
    let values = values.collect_vec();
    assert_eq!(values.len(), 1);
    values[0]
}

/// The inputs and the result in each model over all the variables, sorted.
fn models(
    build: Build,
    domains: [&[i64]; 2],
    births: [Birth; 2],
    is_allowed: fn(i64) -> bool,
) -> Vec<Vec<i64>> {
    let mut circuit = Circuit::default();
    let [a, b] = domains.map(|values| circuit.input(values.iter().copied()).unwrap());
    let result = build(&mut circuit, [a, b]).unwrap();
    let fact = circuit.unary(result, move |x| is_allowed(x).into());
    circuit.require(&[fact.unwrap()]);

    let mut stats = Stats::default();
    let encode = |cnf: &mut Cnf<'_>| {
        let inputs = [0, 1].map(|at| input(cnf, domains[at], births[at]));
        let mut integers = inputs.to_vec();
        integers.extend(circuit.encode(cnf, &inputs, &[result])?);
        Ok(integers)
    };
    let (options, budget) = (Options::default(), Budget::default());
    let (mut session, integers) =
        SatSession::load(&options, Backend::Varisat, &budget, &mut stats, encode).unwrap();
    let mut models = Vec::new();
    while session.solve().unwrap() {
        models.push(integers.iter().map(|x| value(&mut session, x)).collect());
        let variables = (1..=stats.variables as i32).map(Lit);
        let model = variables.map(|variable| variable.signed(session.holds(variable)));
        let model = model.collect_vec();
        session.forbid(model);
    }
    models.sort();
    models
}

fn assert_computes(build: Build, arithmetic: Arithmetic) {
    let births = [Birth::Order, Birth::Direct];
    for (xs, ys, is_allowed) in iproduct!(DOMAINS, DOMAINS, RESTRICTIONS) {
        let mut expected = Vec::new();
        for (&x, &y) in iproduct!(xs, ys) {
            if is_allowed(arithmetic(x, y)) {
                expected.push(vec![x, y, arithmetic(x, y)]);
            }
        }
        for births in iproduct!(births, births).map(<[Birth; 2]>::from) {
            let found = models(build, [xs, ys], births, is_allowed);
            assert_eq!(found, expected, "{xs:?} and {ys:?} as {births:?}");
        }
    }
}

#[test]
fn each_operator_has_one_model_for_each_allowed_pair() {
    assert_computes(|c, wires| c.binary(Operator::Sum, wires), |x, y| x + y);
    assert_computes(|c, wires| c.binary(Operator::Product, wires), |x, y| x * y);
    assert_computes(|c, wires| c.binary(Operator::Maximum, wires), i64::max);
    assert_computes(
        |c, wires| c.binary(Operator::Less, wires),
        |x, y| (x < y).into(),
    );
    assert_computes(|c, wires| c.equal(wires), |x, y| (x == y).into());
}

#[test]
fn a_function_of_one_integer_may_keep_reverse_or_merge_its_values() {
    assert_computes(|c, [a, _]| c.unary(a, |x| 3 * x), |x, _| 3 * x);
    assert_computes(|c, [a, _]| c.unary(a, |x| 4 - x), |x, _| 4 - x);
    assert_computes(|c, [a, _]| c.unary(a, |x| x % 3), |x, _| x % 3);
    assert_computes(|c, [a, _]| c.unary(a, |x| x & 1), |x, _| x & 1);
    assert_computes(|c, [a, _]| c.unary(a, |x| x / 3), |x, _| x / 3);
    assert_computes(
        |c, [a, _]| c.unary(a, |x| (x != -1).into()),
        |x, _| (x != -1).into(),
    );
}

#[test]
fn gates_may_share_their_operands() {
    assert_computes(
        |c, [a, _]| c.binary(Operator::Product, [a, a]),
        |x, _| x * x,
    );
    let smaller: Build = |c, [a, b]| {
        let is_less = c.binary(Operator::Less, [a, b])?;
        c.choice(is_less, [a, b])
    };
    assert_computes(smaller, i64::min);
    let distance: Build = |c, [a, b]| {
        let minus_b = c.unary(b, |y| -y)?;
        let difference = c.binary(Operator::Sum, [a, minus_b])?;
        c.unary(difference, i64::abs)
    };
    assert_computes(distance, |x, y| (x - y).abs());
    let is_between: Build = |c, [a, b]| {
        let zero = c.constant(0)?;
        let above = c.binary(Operator::Less, [zero, a])?;
        let below = c.binary(Operator::Less, [a, b])?;
        c.all(vec![above, below])
    };
    assert_computes(is_between, |x, y| (0 < x && x < y).into());
}

#[test]
fn a_circuit_with_too_many_values_is_refused_before_it_has_clauses() {
    let mut circuit = Circuit::default();
    let wide = circuit.input(0..10_000).unwrap();
    let error = circuit.binary(Operator::Product, [wide, wide]).unwrap_err();
    assert!(error.is_out_of_reach());
}
