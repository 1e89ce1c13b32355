//! Fights that are over, and the umpire's corrections to what they cost.

use std::collections::BTreeMap;

use super::{
    Area, Campaign, CareerEvent, Casualties, ColumnId, Event, FightRecord, GeneralsFate, Objection,
    Referee, Roll, Theatre, Turn,
};
use crate::base::engine::{ByRole, BySide, EventSink, Side};
use crate::model::army::{Fate, GeneralId, Loss, Mishap, Outcome, RegimentId};

/// The die that stands in for the wounded's, after a fight in which none was rolled.
const MIDDLING_DIE: u8 = 3;

/// A fight that is over, with its losses as they now stand.
#[derive(Clone, Debug)]
pub struct PastFight {
    /// From 1.
    pub number: usize,
    pub turn: Turn,
    pub at: Area,
    pub fates: ByRole<Fate>,
    pub casualties: Vec<Casualties>,
    pub generals: Vec<GeneralId>,
    /// As it was told, but for its leaders.
    pub record: FightRecord,
    /// Every general whom it did not leave serving, by the form or by the dice.
    pub hit: BTreeMap<GeneralId, GeneralsFate>,
    /// The turns after which each side's slower wounded were to rejoin.
    later_after: BySide<Option<Turn>>,
    /// How often each side had been mustered before it.
    musters: BySide<usize>,
    /// The same for each correction, and the entry before and after.
    corrections: Vec<(BySide<usize>, [Casualties; 2])>,
}

impl PastFight {
    /// Every fight in a campaign's events, with any corrections made.
    pub fn all<'a>(events: impl Iterator<Item = &'a Event>) -> Vec<Self> {
        let (mut fights, mut today, mut musters) = (Vec::<Self>::new(), 0, BySide::default());
        for event in events {
            let number = match *event {
                Event::LossCorrected { fight, .. }
                | Event::ResultCorrected { fight, .. }
                | Event::Career { news: CareerEvent::LedAfterAll { fight, .. }, .. }
                | Event::GeneralSet { fight: Some(fight), .. } => fight,
                _ => fights.len(),
            };
            match (event, fights.get_mut(number.wrapping_sub(1))) {
                (&Event::TurnBegan { turn }, _) => today = turn,
                (&Event::Mustered { side, .. }, _) => musters[side] += 1,
                (Event::Fought(action), _) => fights.push(Self {
                    number: number + 1,
                    turn: today,
                    at: action.at,
                    fates: action.fates,
                    casualties: action.all_casualties(),
                    hit: BTreeMap::new(),
                    record: (**action).clone(),
                    generals: [&action.generals.attacker[..], &action.generals.defender].concat(),
                    later_after: BySide::default(),
                    musters,
                    corrections: Vec::new(),
                }),
                (&Event::GeneralFell { general, was_taken }, Some(fight)) => {
                    let fate =
                        if was_taken { GeneralsFate::Captured } else { GeneralsFate::Killed };
                    fight.hit.insert(general, fate);
                }
                (
                    &Event::Career { news: CareerEvent::Hit { general, fate, .. }, .. }
                    | &Event::GeneralSet { general, fate, fight: Some(_), .. },
                    Some(fight),
                ) if fight.generals.contains(&general) => {
                    fight.hit.insert(general, fate);
                    fight.hit.retain(|_, fate| *fate != GeneralsFate::Serving);
                }
                (
                    Event::Career {
                        news: CareerEvent::LedAfterAll { role, regiments, .. }, ..
                    },
                    Some(fight),
                ) => fight.record.leaders[*role].clone_from(regiments),
                (&Event::WoundedTended { side, later_after, .. }, Some(fight)) => {
                    fight.later_after[side] = Some(later_after)
                }
                (&Event::LossCorrected { regiment, lost, .. }, Some(fight)) => {
                    let entry = fight.entry_for(regiment).map(|was| was.with_loss(lost));
                    entry.into_iter().for_each(|entry| fight.put(entry, musters));
                }
                (Event::ResultCorrected { losses, fell, spared, .. }, Some(fight)) => {
                    losses.iter().for_each(|&[_, entry]| fight.put(entry, musters));
                    fight.hit.retain(|general, _| !spared.contains(general));
                    fight.hit.extend(fell.iter().map(|&it| (it, GeneralsFate::Killed)));
                }
                _ => {}
            }
        }
        fights
    }

    pub fn outcome(&self) -> Outcome {
        let each = |men: fn(&Casualties) -> u32| {
            self.casualties.iter().map(|it| Loss { regiment: it.regiment, men: men(it) }).collect()
        };
        let mishaps = self.hit.iter().map(|(&general, &fate)| (general, Mishap::from(fate)));
        Outcome {
            for_good: each(|it| it.for_good),
            fallen: mishaps.clone().filter(|it| it.1.is_for_good()).map(|it| it.0).collect(),
            mishaps: mishaps.collect(),
            ..Outcome::new(self.fates, each(|it| it.lost))
        }
    }

    /// Puts right the men present at those of a side's musters that came before a correction.
    pub fn recount(&self, side: Side, musters: &mut [u32], campaign: &Campaign, theatre: &Theatre) {
        let own = self.corrections.iter().filter(|(_, [it, _])| campaign[it.regiment].side == side);
        for &(until, entries) in own.filter(|(_, [it, _])| !campaign[it.regiment].local) {
            let miscounted = musters.iter_mut().take(until[side]).skip(self.musters[side]);
            for (since, present) in (1..).zip(miscounted) {
                let are_all_back = since >= self.later_after(side, theatre);
                let [was, is] = entries.map(|entry| {
                    let [soon, slow] = entry.wounded(campaign, theatre);
                    entry.lost - soon - if are_all_back { slow } else { 0 }
                });
                *present = (*present + was).saturating_sub(is);
            }
        }
    }

    fn entry_for(&self, regiment: RegimentId) -> Option<Casualties> {
        self.casualties.iter().copied().find(|entry| entry.regiment == regiment)
    }

    fn put(&mut self, new: Casualties, musters: BySide<usize>) {
        for entry in self.casualties.iter_mut().filter(|entry| entry.regiment == new.regiment) {
            self.corrections.push((musters, [std::mem::replace(entry, new), new]));
        }
    }

    fn later_after(&self, side: Side, theatre: &Theatre) -> Turn {
        let rules = theatre.campaign_rules().wounded;
        self.later_after[side].unwrap_or(rules.later_after.on(MIDDLING_DIE).0)
    }
}

impl Casualties {
    fn with_loss(self, lost: u32) -> Self {
        Self { lost, for_good: self.for_good.min(lost), ..self }
    }

    /// Those who rejoin soon, and those who rejoin later. Only an army looks after its own.
    fn wounded(self, campaign: &Campaign, theatre: &Theatre) -> [u32; 2] {
        let tended = if campaign[self.regiment].local { 0 } else { self.lost - self.for_good };
        let [soon, slow] = theatre.campaign_rules().wounded.of(tended);
        [if self.is_pursued { 0 } else { soon }, slow]
    }
}

impl<Sink: EventSink<Event>> Referee<'_, Sink> {
    pub(super) fn correct(
        &mut self,
        fight: &PastFight,
        regiment: RegimentId,
        lost: u32,
    ) -> Result<(), Objection> {
        let was = fight.entry_for(regiment).ok_or(Objection::NoSuchTroops)?;
        if lost > was.had {
            return Err(Objection::MoreThanItHad(was.had));
        } else if self.is_struck_off(regiment) {
            return Err(Objection::StruckOff);
        }
        self.amend_ledger(fight, [was, was.with_loss(lost)])?;
        let (at, was) = (fight.at, was.lost);
        self.emit(Event::LossCorrected { fight: fight.number, at, regiment, was, lost });
        let mut outcome = fight.outcome();
        outcome.losses.iter_mut().filter(|it| it.regiment == regiment).for_each(|it| it.men = lost);
        self.judge_the_lead_again(fight, &outcome);
        Ok(())
    }

    pub(super) fn refile(
        &mut self,
        fight: &PastFight,
        outcome: &Outcome,
        posts: &[(GeneralId, ColumnId)],
    ) -> Result<(), Objection> {
        let losses = fight.casualties.iter().map(|&was| {
            let whole = Casualties { for_good: outcome.lost_for_good(was.regiment), ..was };
            [was, whole.with_loss(outcome.loss_of(was.regiment).min(was.had))]
        });
        let losses: Vec<_> = losses.filter(|[was, is]| was != is).collect();
        let beyond = |these: &[GeneralId], those: &[GeneralId]| -> Vec<_> {
            these.iter().copied().filter(|general| !those.contains(general)).collect()
        };
        let fell = beyond(&outcome.fallen, &self.campaign.fallen);
        let was = fight.outcome();
        let spared = beyond(&was.fallen, &outcome.fallen);
        let said = |of: &Outcome, general| of.mishap_of(general).unwrap_or(Mishap::None);
        // Wounds and captivity are the rest of what a form can say of a general.
        let is_otherwise = |&general: &GeneralId| {
            let plain =
                if outcome.fallen.contains(&general) { Mishap::Killed } else { Mishap::None };
            let is_told = fell.contains(&general) || spared.contains(&general);
            let is_lost_since =
                self.campaign.fallen.contains(&general) && !was.fallen.contains(&general);
            !is_lost_since
                && said(outcome, general) != if is_told { plain } else { said(&was, general) }
        };
        let otherwise: Vec<_> = fight.generals.iter().copied().filter(is_otherwise).collect();
        if losses.is_empty() && fell.is_empty() && spared.is_empty() && otherwise.is_empty() {
            return Err(Objection::NoChange);
        }
        for &entries in &losses {
            // One that has been struck off has nobody left to gain or lose.
            if !self.is_struck_off(entries[0].regiment) {
                self.amend_ledger(fight, entries)?;
            }
        }
        fell.iter().for_each(|&general| {
            self.campaign.set_fate(general, GeneralsFate::Killed, 0, self.theatre)
        });
        self.campaign.fallen.retain(|general| !spared.contains(general));
        for &(general, post) in posts.iter().filter(|(general, _)| spared.contains(general)) {
            let (campaign, old) = (&*self.campaign, &self.campaign[post]);
            let refuge = || campaign.strongest_column(old.side).filter(|_| old.duty.marches());
            if let Some(column) = old.exists().then_some(post).or_else(refuge) {
                self.campaign[column].generals.push(general);
                self.campaign[column].generals.sort();
            }
        }
        if !(losses.is_empty() && fell.is_empty() && spared.is_empty()) {
            let PastFight { number, at, .. } = *fight;
            self.emit(Event::ResultCorrected { fight: number, at, losses, fell, spared });
        }
        self.judge_the_lead_again(fight, outcome);
        for general in otherwise {
            let rating = self.campaign.rating(general, self.theatre);
            self.set_general(general, rating, said(outcome, general).into(), Some(fight.number));
        }
        Ok(())
    }

    fn is_struck_off(&self, regiment: RegimentId) -> bool {
        !self.campaign[regiment].local
            && self.campaign.column_of(self.campaign.line_of(regiment)).is_none()
    }

    fn amend_ledger(
        &mut self,
        fight: &PastFight,
        entries: [Casualties; 2],
    ) -> Result<(), Objection> {
        if self.campaign.rolls_due().any(|roll| matches!(roll, Roll::Wounded(_))) {
            return Err(Objection::WoundedUncounted);
        }
        let (regiment, since) =
            (self.campaign.line_of(entries[0].regiment), self.campaign.turn - fight.turn);
        let later_after = fight.later_after(self.campaign[regiment].side, self.theatre);
        let still_away =
            [(since == 0).then_some(0), later_after.checked_sub(since).filter(|&turns| turns > 0)];
        let [was, is] =
            entries.map(|entry| (entry.lost, entry.wounded(self.campaign, self.theatre)));
        let strength = &mut self.campaign[regiment].strength;
        *strength = strength.amended(was, is, still_away).ok_or(Objection::TooFewLeft)?;
        self.campaign.count_the_fallen(regiment, entries.map(|entry| entry.lost));
        Ok(())
    }
}
