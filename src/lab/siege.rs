//! How a siege goes when nobody relieves it, found by having the computer conduct it many times.

use rayon::prelude::*;
use serde::Serialize;

use crate::base::dice::{Generator, Stream};
use crate::base::engine::{BySide, Engine, Input, Need, Side};
use crate::game::{Dice, Event, Order, Subject};
use crate::opponent::{Brief, Intentions, Player};
use crate::systems::campaign::{self, Area, SiegeEvent, Theatre, Turn};

/// Enough for a chance to be right to a point or two.
const SIEGES: u64 = 2000;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct SiegeOdds {
    pub falls: f64,
    /// From the investment to the end, however it ends.
    pub turns: Lengths,
    /// On average, in percent: the killed, wounded and starved, but not prisoners.
    pub besiegers_loss: f64,
    pub garrison_loss: f64,
    /// The shares of all the sieges that end in each way.
    pub stormed: f64,
    pub surrendered: f64,
}

/// One siege in ten is no longer than `low`, and one in ten no shorter than `high`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Lengths {
    pub low: Turn,
    pub median: Turn,
    pub high: Turn,
}

#[derive(Default)]
struct Conducted {
    stormed: bool,
    surrendered: bool,
    turns: Turn,
    losses: [u32; 2],
}

/// The theatre has one column, next to one fortress with a garrison.
pub fn siege_odds(theatre: &Theatre, storm_at_once: bool, seed: u64) -> SiegeOdds {
    let (subject, fortress) =
        (Subject::Campaign(theatre.clone()), theatre.map().fortresses().next());
    let fortress = fortress.unwrap_or(Area::NOWHERE);
    let opening = if storm_at_once {
        campaign::Order::Attack(fortress)
    } else {
        campaign::Order::Besiege(fortress)
    };
    let first = seed.wrapping_mul(SIEGES);
    let each = (0..SIEGES)
        .into_par_iter()
        .map(|number| conduct(&subject, opening, first.wrapping_add(number)));
    let mut all: Vec<_> = each.collect();
    all.sort_by_key(|it| it.turns);

    let mean = |of: &dyn Fn(&Conducted) -> u32| {
        all.iter().map(|it| f64::from(of(it))).sum::<f64>() / SIEGES as f64
    };
    let rounded =
        |number: f64, places: i32| (number * 10_f64.powi(places)).round() / 10_f64.powi(places);
    let [besiegers_loss, garrison_loss] = Side::BOTH.map(|side| {
        let columns = theatre.scenario.columns.iter().filter(|(column, _)| column.side == side);
        let men: u32 = columns
            .flat_map(|(column, _)| &column.units)
            .map(|&id| theatre.scenario.unit(id).men)
            .sum();
        rounded(100.0 * mean(&|it| it.losses[side as usize]) / f64::from(men), 1)
    });
    let [low, median, high] = [1, 5, 9].map(|tenths| all[all.len() * tenths / 10].turns);
    SiegeOdds {
        falls: rounded(mean(&|it| (it.stormed || it.surrendered).into()), 3),
        turns: Lengths { low, median, high },
        besiegers_loss,
        garrison_loss,
        stormed: rounded(mean(&|it| it.stormed.into()), 3),
        surrendered: rounded(mean(&|it| it.surrendered.into()), 3),
    }
}

/// It ends when the place falls or the siege is raised, or with a storm that was made at once.
fn conduct(subject: &Subject, opening: campaign::Order, seed: u64) -> Conducted {
    let (dice, mut random) = (Dice::new(seed, false), Generator::new(seed, Stream::Opponent));
    let (mut events, mut conducted) = (Vec::<Event>::new(), Conducted::default());
    let (setting, mut play) = subject.begin(&mut events);
    let (mut input, mut is_over) = (Some(Input::Order(Order::Campaign(opening))), false);
    while let Some(next) = input.filter(|_| !is_over) {
        is_over = play.apply(&setting, next, &mut events).is_err();
        for event in events.drain(..) {
            let Event::Campaign(event) = event else { continue };
            is_over |= conducted.hear(&event)
                || (conducted.turns == 0 && matches!(event, campaign::Event::Fought(_)));
        }
        input = match play.need(&setting) {
            Need::Finished(_) => None,
            Need::Roll(request) => Some(Input::Roll(dice.for_the_roll(&play).reading(request))),
            Need::Order(_) => {
                let order = play.order_from(
                    Brief::of(Player::Script),
                    &setting,
                    (&mut Intentions::default(), &mut BySide::default()),
                    &mut random,
                );
                order.map(|(order, _)| Input::Order(order))
            }
        };
    }
    Conducted { turns: conducted.turns.max(1), ..conducted }
}

impl Conducted {
    /// Says whether that is the end of it.
    fn hear(&mut self, event: &campaign::Event) -> bool {
        let losses = match event {
            campaign::Event::Fought(storm) => {
                self.stormed = storm.fates.defender.is_beaten();
                storm.losses()
            }
            campaign::Event::Siege { news: SiegeEvent::Pressed(progress), .. } => {
                self.turns = progress.turn;
                progress.losses
            }
            campaign::Event::Occupied { .. } => {
                self.surrendered = !self.stormed;
                return true;
            }
            _ => {
                return matches!(
                    event,
                    campaign::Event::Siege { news: SiegeEvent::Raised { .. }, .. }
                );
            }
        };
        self.losses = [self.losses[0] + losses.attacker, self.losses[1] + losses.defender];
        false
    }
}
