//! What every rule system has in common: it never rolls, but stops and asks.
//!
//! One implementation of a rule then serves seeded dice, the player's own dice, exact odds,
//! computer players and tests with scripted dice.

#[cfg(test)]
pub mod harness;
mod pairs;

pub use pairs::{ByRole, BySide, Role, Side};

use crate::base::dice::RollRequest;

/// What a game is waiting for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Need<T> {
    Order(Side),
    Roll(RollRequest),
    Finished(T),
}

/// The answer to a [`Need`]. A roll arrives as its reading, never as faces.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Input<O> {
    Order(O),
    Roll(u8),
}

/// A game of orders and rolls.
pub trait Engine: Clone {
    /// What does not change in play: the rules and the scenario.
    type Context;
    type Order: Copy + PartialEq;
    type Event;
    type Outcome;
    type Refusal;

    fn need(&self, context: &Self::Context) -> Need<Self::Outcome>;

    /// Appends every order that `apply` would accept: at least one when an order is needed.
    fn legal_orders(&self, context: &Self::Context, out: &mut Vec<Self::Order>);

    /// Plays on to the next need. A refusal changes nothing.
    fn apply(
        &mut self,
        context: &Self::Context,
        input: Input<Self::Order>,
        events: &mut impl EventSink<Self::Event>,
    ) -> Result<(), Self::Refusal>;

    fn orders(&self, context: &Self::Context) -> Vec<Self::Order> {
        let mut orders = Vec::new();
        self.legal_orders(context, &mut orders);
        orders
    }
}

/// What a [`Combat`] is waiting for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Next<T> {
    Roll(RollRequest),
    Done(T),
}

/// A piece of play that only dice decide, small enough for the odds to run on its own.
pub trait Combat: Copy + Eq + std::hash::Hash {
    type Context<'a>: Copy;
    type Outcome;

    fn next(&self, context: Self::Context<'_>) -> Next<Self::Outcome>;

    /// Takes a reading of the roll that `next` asked for.
    fn roll(&mut self, context: Self::Context<'_>, reading: u8);
}

/// Where events go. They are built only if wanted, so that simulation pays nothing for them.
pub trait EventSink<E> {
    fn emit(&mut self, event: impl FnOnce() -> E);
}

impl<E, Stored: From<E>> EventSink<E> for Vec<Stored> {
    fn emit(&mut self, event: impl FnOnce() -> E) {
        self.push(event().into());
    }
}

/// Drops every event.
pub struct Unrecorded;

impl<E> EventSink<E> for Unrecorded {
    fn emit(&mut self, _: impl FnOnce() -> E) {}
}

/// Passes the events of a part of a game to the sink of the whole.
pub struct Within<'a, Sink, Whole>(&'a mut Sink, std::marker::PhantomData<Whole>);

impl<'a, Sink, Whole> Within<'a, Sink, Whole> {
    pub fn new(sink: &'a mut Sink) -> Self {
        Self(sink, std::marker::PhantomData)
    }
}

impl<Part, Whole: From<Part>, Sink: EventSink<Whole>> EventSink<Part> for Within<'_, Sink, Whole> {
    fn emit(&mut self, event: impl FnOnce() -> Part) {
        self.0.emit(|| event().into());
    }
}
