//! The named enemies of a solo campaign, who keep their losses and cannot be everywhere.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::base::engine::Role;
use crate::model::army::RegimentId;
use crate::systems::campaign::{Area, Campaign, ColumnId, FightRecord, Theatre, Turn};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub(super) struct NamedEnemy {
    /// As which he was last on the map.
    column: ColumnId,
    /// The turn from which he could leave its area.
    free: Turn,
    /// The most men that have been asked of him.
    most: u32,
    /// Every line that he has had in the ledger.
    regiments: Vec<RegimentId>,
    /// Those of its lost who were only stragglers, and came back.
    rallied: u32,
}

impl Theatre {
    /// Whether one of the scenario's enemies is the same force each time that he is met.
    pub fn is_named(&self, kind: usize) -> bool {
        let enemy = &self.scenario.enemies[kind];
        self.careers().is_some()
            && !self.scenario.opposed
            && !enemy.generals.is_empty()
            && !enemy.is_one_of_many
    }
}

impl Campaign {
    /// The men that an enemy brings to an area where so many are called for, if he can come at all.
    pub(in crate::systems::campaign) fn men_of_the_enemy(
        &self,
        kind: usize,
        at: Area,
        wanted: u32,
        theatre: &Theatre,
    ) -> Option<u32> {
        let known = self.careers.enemies.get(&kind).filter(|_| theatre.is_named(kind));
        let (Some(enemy), rules) = (known, theatre.campaign_rules().careers.named_enemies) else {
            return Some(wanted);
        };
        let column = &self[enemy.column];
        let reach = u32::from(self.turn.checked_sub(enemy.free)?) * rules.areas_a_turn;
        let lost: u32 = enemy.regiments.iter().map(|&id| self[id].strength.lost()).sum();
        let men =
            enemy.most.max(wanted).saturating_sub(lost.saturating_sub(enemy.rallied)).min(wanted);
        let can_come = !column.exists() && theatre.map().least_steps(column.area, at) <= reach;
        (can_come && men >= rules.too_weak.at_least(wanted)).then_some(men)
    }

    /// He has come on to the map as a column, where so many men were called for.
    pub(in crate::systems::campaign) fn meet_the_enemy(
        &mut self,
        kind: usize,
        column: ColumnId,
        wanted: u32,
    ) {
        let (free, regiments) = (self.turn, self[column].regiments.clone());
        let new = NamedEnemy { column, free, most: 0, regiments: Vec::new(), rallied: 0 };
        let enemy = self.careers.enemies.entry(kind).or_insert(new);
        (enemy.column, enemy.free, enemy.most) = (column, free, enemy.most.max(wanted));
        enemy.regiments.extend(regiments);
    }

    /// One who has laid down his arms is not met again.
    pub(in crate::systems::campaign) fn take_the_enemy(&mut self, column: ColumnId) {
        let taken = self.careers.enemies.values_mut().filter(|it| it.column == column);
        taken.for_each(|it| it.free = Turn::MAX);
    }

    pub(super) fn is_a_named_enemys(&self, regiment: RegimentId) -> bool {
        self.careers.enemies.values().any(|enemy| enemy.regiments.contains(&regiment))
    }

    /// While he is on the map he gets no nearer to anywhere else.
    pub(in crate::systems::campaign) fn keep_track_of_the_enemies(&mut self) {
        let on_the_map = |it: &&mut NamedEnemy| self.columns[it.column.0].exists();
        self.careers.enemies.values_mut().filter(on_the_map).for_each(|it| it.free = self.turn);
    }

    pub(super) fn note_a_named_enemy(
        &mut self,
        fight: &FightRecord,
        role: Role,
        theatre: &Theatre,
    ) {
        let rules = theatre.campaign_rules();
        let engaged = |it: &&mut NamedEnemy| fight.engaged[role].contains(&it.column);
        for enemy in self.careers.enemies.values_mut().filter(engaged) {
            let his =
                fight.casualties[role].iter().filter(|it| enemy.regiments.contains(&it.regiment));
            let free = his.filter(|it| !it.is_pursued);
            enemy.rallied += free.map(|it| rules.wounded.of(it.lost - it.for_good)[0]).sum::<u32>();
            if fight.is_won_by(!role) {
                let rested = self.turn.saturating_add(rules.careers.named_enemies.lies_low.0);
                enemy.free = enemy.free.max(rested);
            }
        }
    }
}
