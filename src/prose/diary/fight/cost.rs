//! What a fight cost each side.

use super::Scene;
use crate::base::words::{men, number};
use crate::prose::annals::Fight;
use crate::prose::diary::memory::Refrain;
use crate::prose::diary::writer::Writer;
use crate::prose::voice::{Wordings, wordings};
use crate::systems::campaign::{CareerEvent, Event};

/// A loss is the worst of the war only after so many fights, and if it is such a part of the army.
const THE_WORST: (usize, u32) = (3, 25);
/// The part of it by which it must pass the worst before it.
const THE_WORST_BY: u32 = 5;

impl Writer<'_> {
    /// Whether it was our men who were pursued, and how many were ridden down.
    fn pursuit(&self, Scene { episode, .. }: Scene) -> Option<(bool, u32)> {
        episode.campaign_events().find_map(|event| match *event {
            Event::Career { side, news: CareerEvent::Pursued { men } } => {
                Some((side == self.names.side, men))
            }
            _ => None,
        })
    }

    /// For a small victory, a clause is enough.
    pub(super) fn cost_in_passing(&self, scene @ Scene { fight, .. }: Scene) -> Option<Wordings> {
        let [own, enemy] = fight.losses();
        let (ours, theirs) = (men(own), number(enemy));
        let is_small = fight.is_a_victory() && !self.is_great(fight) && own.min(enemy) > 0;
        (is_small && self.pursuit(scene).is_none()).then(|| match own == enemy {
            true => wordings![", at a cost of {ours} to each side"],
            false => wordings![
                ", at a cost of {ours} to their {theirs}",
                "; we lost {ours} to their {theirs}",
                ", with the loss of {ours} on our side and {theirs} on theirs",
            ],
        })
    }

    /// The heavier loss comes last, so that more can be said of it.
    pub(super) fn cost(&mut self, scene @ Scene { fight, .. }: Scene) {
        let ([own, enemy], pursuit) = (fight.losses(), self.pursuit(scene));
        let ([our_men, their_men], [ours, theirs]) =
            ([own, enemy].map(men), [own, enemy].map(number));
        let is_ours_last = pursuit.map_or(own > enemy, |it| it.0);
        let cost = match (own, enemy) {
            (0, 0) => wordings!["neither side lost a man"],
            (0, _) => wordings!["we lost nobody, and the enemy {their_men}"],
            (_, 0) => wordings!["the enemy lost nobody, while we lost {our_men}"],
            _ if own == enemy && pursuit.is_none() => wordings!["each side lost {our_men}"],
            _ if is_ours_last => wordings![
                "the enemy lost {their_men} to our {ours}",
                "the enemy lost {their_men}, and we lost {ours}",
                "the enemy’s loss was {their_men}, and ours {ours}",
                "the enemy’s casualties came to {theirs}, and ours to {ours}",
            ],
            _ => wordings![
                "we lost {our_men}, and the enemy {theirs}",
                "it cost us {our_men}, and the enemy {theirs}",
                "our loss was {our_men}, and theirs {theirs}",
                "our casualties came to {ours}, and theirs to {theirs}",
            ],
        };
        let more = match pursuit.filter(|it| it.1 > 1).map(|it| number(it.1)) {
            Some(taken) if self.takes_up(Refrain::Pursuit) => wordings![
                ", of whom {taken} were ridden down in the pursuit",
                ", including {taken} stragglers caught by the cavalry"
            ],
            _ if is_ours_last && own > fight.men()[0] / 2 && self.takes_up(Refrain::HalfLost) => {
                wordings![", more than half of those engaged"]
            }
            _ => Vec::new(),
        };
        let besides = (fight.prisoners > 0).then(|| wordings!["in the fighting itself, "]);
        self.say(&[besides.unwrap_or_default(), cost, more]);
        if self.is_the_worst_loss(fight) && self.takes_up(Refrain::WorstLoss) {
            self.may_say(&[wordings![
                "it was the heaviest loss that we had yet suffered",
                "no earlier fight had been so bloody for us",
            ]]);
        }
    }

    fn is_the_worst_loss(&self, fight: &Fight) -> bool {
        let (memory, lost) = (&self.memory, fight.losses()[0]);
        memory.is_whole
            && memory.fights.len() >= THE_WORST.0
            && lost >= memory.army / THE_WORST.1
            && memory
                .fights
                .iter()
                .all(|it| it.losses()[0] + it.prisoners < lost - lost / THE_WORST_BY)
    }
}
