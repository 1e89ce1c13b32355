//! The end of a campaign's diary: the regiments that have a story, and what it cost each that fought.

use super::writer::Writer;
use crate::base::words::{capitalised, clauses, count, list, men, number, times};
use crate::model::army::{Quality, RegimentId};
use crate::prose::block::Block;
use crate::prose::service::{Ledger, regiments_of};

/// More regiments than this in a list are counted, and not named.
const MOST_NAMED: usize = 8;
/// More than this that never fought are passed over.
const MOST_IDLE: usize = 4;
/// The part of its men that a regiment must have lost to be said to have suffered.
const SUFFERED: u32 = 8;

impl Writer<'_> {
    pub fn fates_of_the_regiments(&mut self) -> Vec<Block> {
        let (names, campaign) = (self.names, self.names.campaign);
        let has_a_story = |id: &RegimentId| {
            let mut entries =
                self.memory.fights.iter().flat_map(|it| &it.record.casualties[it.own]);
            entries.any(|it| campaign.parent_of(it.regiment) == *id) || self.men_left(*id) == 0
        };
        let (told, idle): (Vec<_>, Vec<_>) = regiments_of(names).partition(has_a_story);
        let those = |test: &dyn Fn(RegimentId) -> bool| {
            self.roll(&told.iter().copied().filter(|&id| test(id)).collect::<Vec<_>>())
        };
        let is_called_away = |id| Ledger::of(id, names).withdrawn > 0;
        let is_promoted = |id| {
            campaign.quality(id, names.theatre) == Quality::Veteran
                && campaign.unit(id, names.theatre).quality != Quality::Veteran
        };
        let sentences = [
            self.honours().map(|it| format!("battle honours had gone {it}.")),
            self.most_often_in_front(),
            those(&|id| is_promoted(id) && self.men_left(id) > 0)
                .map(|who| format!("the campaign had made veterans of {who}.")),
            self.hardest_hit(&told),
            those(&|id| self.men_left(id) == 0 && !is_called_away(id))
                .map(|who| format!("nothing was left of {who}.")),
            those(&|id| self.men_left(id) == 0 && is_called_away(id))
                .map(|who| format!("{who} had not stayed to the end.")),
            match told.is_empty() {
                true => Some("no regiment of the field army had been in a fight.".into()),
                false if idle.len() > MOST_IDLE => None,
                false => {
                    self.roll(&idle).map(|who| format!("{who} had not been in any of the fights."))
                }
            },
        ];
        for sentence in sentences.into_iter().flatten() {
            self.quote(&sentence);
            self.take_breath();
        }
        let paragraphs = self.paragraphs().into_iter().map(Block::Prose);
        paragraphs.chain(self.last_returns(&told)).collect()
    }

    /// With the wounded and stragglers who would come back.
    fn men_left(&self, id: RegimentId) -> u32 {
        let Ledger { present, recovering, .. } = Ledger::of(id, self.names);
        present + recovering
    }

    fn roll(&self, regiments: &[RegimentId]) -> Option<String> {
        match regiments.len() {
            0 => None,
            1..=MOST_NAMED => Some(list(regiments.iter().map(|&id| self.names.regiment(id)))),
            many => Some(count(many as u64, "unit")),
        }
    }

    /// `to Conroux’s 61e for “Asyut”, and to the Camel Corps for “Merowe” and “Omdurman”`
    fn honours(&self) -> Option<String> {
        let mut won: Vec<(String, Vec<String>)> = Vec::new();
        for fight in &self.memory.fights {
            let leaders = &fight.record.leaders[fight.own];
            let mut parents = leaders.iter().map(|&it| self.names.campaign.parent_of(it));
            if parents.any(|it| fight.honoured.contains(&it)) {
                let (who, honour) = (self.names.brigade(leaders), format!("“{}”", fight.name));
                match won.iter_mut().find(|it| it.0 == who) {
                    Some((_, honours)) if honours.contains(&honour) => {}
                    Some((_, honours)) => honours.push(honour),
                    None => won.push((who, vec![honour])),
                }
            }
        }
        let each = won.iter().map(|(who, honours)| format!("to {who} for {}", list(honours)));
        (!won.is_empty()).then(|| clauses(each))
    }

    /// Nothing, unless one brigade stands out.
    fn most_often_in_front(&self) -> Option<String> {
        let brigades = self.memory.fights.iter().filter_map(|fight| {
            let leaders = &fight.record.leaders[fight.own];
            Some((self.memory.fights_led_by(*leaders.first()?).len(), self.names.brigade(leaders)))
        });
        let (led, who) = brigades.clone().max()?;
        let is_alone = brigades.filter(|it| it.0 == led).all(|it| it.1 == who);
        (led > 2 && is_alone).then(|| {
            format!("{who} had been in the forefront {}, more often than any other.", times(led))
        })
    }

    /// The men that it lost for good, and all who served in it.
    fn toll(&self, id: RegimentId) -> (u32, u32) {
        let Ledger { lost, starting, drafted, .. } = Ledger::of(id, self.names);
        (lost, starting.saturating_add(drafted))
    }

    fn hardest_hit(&self, regiments: &[RegimentId]) -> Option<String> {
        let left = regiments.iter().filter(|&&id| self.men_left(id) > 0);
        let (id, (lost, served)) =
            left.map(|&id| (id, self.toll(id))).max_by_key(|&(_, (lost, served))| {
                u64::from(lost) * 1_000_000 / u64::from(served.max(1))
            })?;
        let (who, toll, all) = (self.names.regiment(id), men(lost), number(served));
        (lost > served / SUFFERED).then(|| {
            format!(
                "of those still in the field, {who} had lost the largest share: {toll} of {all}."
            )
        })
    }

    /// Losses say more than strengths, which drafts may have made good.
    fn last_returns(&self, regiments: &[RegimentId]) -> Option<Block> {
        let (campaign, theatre) = (self.names.campaign, self.names.theatre);
        let tolls = regiments.iter().map(|&id| (id, self.toll(id))).filter(|it| it.1.0 > 0);
        let listed: u32 = tolls.clone().map(|it| it.1.0).sum();
        let others = campaign.toll(self.names.side).1.saturating_sub(listed);
        let each = tolls.map(|(id, (lost, served))| {
            let name = capitalised(&campaign.regiment_name(id, theatre));
            format!("{name}, {} of {}", number(lost), number(served))
        });
        let others = (listed > 0 && others > 0).then(|| format!("other units, {}", number(others)));
        let each: Vec<_> = each.chain(others).collect();
        let heading = "Lost for good, of all who served";
        (!each.is_empty()).then(|| Block::Bill(vec![(heading.into(), each)]))
    }
}
