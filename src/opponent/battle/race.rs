//! Choosing between plans: each rival is rehearsed beside the best so far, on the same dice, while it keeps ahead.

use super::fingerprint::fingerprint;
use super::rehearsal::Luck;
use crate::base::dice::{Generator, Stream};
use crate::systems::battle::Battle;

/// How much thought a bound gets. It is counted in rehearsals, never in seconds.
#[derive(Clone, Copy, Debug)]
pub(super) struct Effort {
    /// In all.
    pub rehearsals: u32,
    /// For a plan that is accepted. Most others are dropped long before.
    pub each: usize,
    /// How far a rehearsal goes, counting this bound.
    pub bounds: u16,
}

impl Effort {
    pub const GENERAL: Self = Self { rehearsals: 560, each: 12, bounds: 4 };
    pub const MARSHAL: Self = Self { rehearsals: 2240, each: 32, bounds: 6 };
}

/// A rival gets at least this many rehearsals.
const FEWEST: usize = 2;
/// The lead that it must have at the end, so that noise alone does not unseat the script's plan.
const MARGIN: f32 = 1.0;
/// The benefit of the doubt that it has until then, which shrinks as its rehearsals mount up.
const DOUBT: f32 = 2.0;
/// The share of the best plan's good or bad luck in a rehearsal that a rival is taken to have too.
const SHARED_LUCK: f32 = 0.8;

pub(super) struct Race<Plan> {
    pub best: Plan,
    /// How the best came out in each rehearsal so far.
    scores: Vec<f32>,
    each: usize,
    left: u32,
    seed: u64,
    /// For thinking of rivals.
    pub random: Generator,
}

impl<Plan> Race<Plan> {
    pub fn new(first: Plan, battle: &Battle, effort: Effort) -> Self {
        let (seed, Effort { rehearsals, each, .. }) = (fingerprint(battle).into(), effort);
        let random = Generator::new(seed, Stream::Opponent);
        Self { best: first, scores: Vec::new(), each, left: rehearsals, seed, random }
    }

    /// Whether there is time for another rival. Thinking of one is work too, so a search without ideas ends.
    pub fn goes_on(&mut self) -> bool {
        self.left = self.left.saturating_sub(1);
        self.left > 0
    }

    /// `head_start` is what the rival has in its favour besides the rehearsals.
    pub fn challenge(&mut self, rival: Plan, head_start: f32, score: impl Fn(&Plan, Luck) -> f32) {
        let &mut Self { each, seed, .. } = self;
        let mut rehearse = |plan: &Plan, run: usize| {
            self.left = self.left.saturating_sub(1);
            score(plan, Luck { seed, run: run as u64 })
        };
        if self.scores.is_empty() {
            self.scores = (0..each).map(|run| rehearse(&self.best, run)).collect();
        }
        let usual = self.scores.iter().sum::<f32>() / each as f32;
        // Or one run in which the best was lucky would be the end of every rival.
        let first = usize::from(self.random.face(each as u8));
        let (mut its_scores, mut gained) = (vec![0.0; each], 0.0);
        for runs in 1..=each {
            let run = (first + runs) % each;
            its_scores[run] = rehearse(&rival, run);
            gained += its_scores[run] - usual - SHARED_LUCK * (self.scores[run] - usual);
            let doubt = DOUBT * (1.0 / runs as f32 - 1.0 / each as f32).sqrt();
            if runs >= FEWEST && gained / runs as f32 + head_start + doubt <= MARGIN {
                return;
            }
        }
        (self.best, self.scores) = (rival, its_scores);
    }
}
