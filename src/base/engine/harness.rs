//! Seeded random play, which holds every [`Engine`] to the same contract.

use std::fmt::Debug;

use super::{Engine, Input, Need, Unrecorded};
use crate::base::dice::{Generator, Stream};

/// A game that runs longer than this is taken never to end.
const MOST_INPUTS: usize = 200_000;
/// How many orders from earlier prompts are tried again at each step.
const STALE_ORDERS: usize = 4;

/// Plays one game at random and returns its outcome.
///
/// Holds that every prompt has a legal order, listed orders are accepted, all other inputs are
/// refused and change nothing, `invariant` is true throughout, and the game ends. The unlisted
/// orders are those of earlier prompts, which are nearer to being legal than invented ones.
pub fn play_at_random<E>(
    mut game: E,
    context: &E::Context,
    seed: u64,
    mut invariant: impl FnMut(&E),
) -> E::Outcome
where
    E: Engine + PartialEq + Debug,
    E::Order: Debug,
    E::Refusal: Debug,
{
    let mut random = Generator::new(seed, Stream::Dice);
    let mut seen: Vec<E::Order> = Vec::new();
    for _ in 0..MOST_INPUTS {
        invariant(&game);
        let legal = game.orders(context);
        let mut refused: Vec<_> = (0..STALE_ORDERS)
            .filter_map(|_| random.choose(&seen).copied())
            .filter(|order| !legal.contains(order))
            .map(Input::Order)
            .collect();
        let input = match game.need(context) {
            Need::Order(_) => {
                refused.push(Input::Roll(1));
                for _ in 0..2 {
                    let order = *random.choose(&legal).expect("a prompt with no legal order");
                    accept(&mut game.clone(), context, Input::Order(order), seed);
                    assert_eq!(
                        legal.iter().filter(|&&other| other == order).count(),
                        1,
                        "{order:?}"
                    );
                    seen.push(order);
                }
                Input::Order(*random.choose(&legal).unwrap())
            }
            Need::Roll(request) => {
                assert_eq!(legal, [], "seed {seed}: orders listed while a roll is due");
                refused.push(Input::Roll(request.readings().end() + 1));
                refused.extend(request.readings().start().checked_sub(1).map(Input::Roll));
                Input::Roll(request.read(&random.roll(request)))
            }
            Need::Finished(outcome) => {
                assert_eq!(legal, [], "seed {seed}: orders listed after the end");
                refused.push(Input::Roll(1));
                refuse_all(&game, context, &refused, seed);
                return outcome;
            }
        };
        refuse_all(&game, context, &refused, seed);
        accept(&mut game, context, input, seed);
    }
    panic!("seed {seed}: the game did not end");
}

fn accept<E>(game: &mut E, context: &E::Context, input: Input<E::Order>, seed: u64)
where
    E: Engine<Order: Debug, Refusal: Debug>,
{
    if let Err(refusal) = game.apply(context, input, &mut Unrecorded) {
        panic!("seed {seed}: {input:?} was offered but refused: {refusal:?}");
    }
}

fn refuse_all<E>(game: &E, context: &E::Context, inputs: &[Input<E::Order>], seed: u64)
where
    E: Engine<Order: Debug> + PartialEq + Debug,
{
    let mut tried = game.clone();
    for &input in inputs {
        let result = tried.apply(context, input, &mut Unrecorded);
        assert!(result.is_err(), "seed {seed}: {input:?} was accepted but not offered");
    }
    assert_eq!(&tried, game, "seed {seed}: a refused input changed the game");
}
