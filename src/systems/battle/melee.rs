//! One melee: two phases of dice, and the chart of results.

use std::hash::{Hash, Hasher};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::fighter::{applying, total};
use super::{Fighter, Kind, Modifier, Reason, Shelter};
use crate::base::dice::RollRequest;
use crate::base::engine::{ByRole, Combat, Next, Role};
use crate::model::rules::BattleRules;

const PHASES: u8 = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Melee {
    pub fighters: ByRole<Fighter>,
    /// Whether the attacker came straight at a stationary enemy.
    pub impact: bool,
    /// The phases that have been fought.
    pub fought: u8,
    /// The attacker's lead over those phases.
    margin: i8,
    /// The attacker's hits in this phase, once he has rolled.
    pub attackers_hits: Option<u8>,
}

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema,
)]
pub struct MeleeResult {
    pub fate: MeleeFate,
    pub hp: u8,
}

/// From best to worst.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema,
)]
#[serde(rename_all = "kebab-case")]
pub enum MeleeFate {
    Pursues,
    Holds,
    Withdraws,
    Routs,
    Destroyed,
}

impl Melee {
    pub fn new(mut fighters: ByRole<Fighter>, impact: bool) -> Self {
        // Both are in the square, but only one holds it.
        fighters.attacker.shelter = Shelter::Open;
        let impact = impact && !fighters.attacker.intercepted && !fighters.defender.intercepted;
        Self { fighters, impact, fought: 0, margin: 0, attackers_hits: None }
    }

    /// Whose dice are awaited.
    pub fn rolling(&self) -> Role {
        if self.attackers_hits.is_none() { Role::Attacker } else { Role::Defender }
    }

    /// The supports that count: none against a square or a garrison, which has no flanks.
    pub fn supports(&self, role: Role, rules: &BattleRules) -> u8 {
        let enemy = &self.fighters[!role];
        let has_flanks = !enemy.has_no_flanks();
        if has_flanks { self.fighters[role].supports.min(rules.melee.most_supports) } else { 0 }
    }

    pub fn dice(&self, role: Role, rules: &BattleRules) -> u8 {
        let melee = &rules.melee;
        let own = if self.fighters[role].kind.troop().is_artillery() {
            melee.artillery_dice
        } else {
            melee.dice
        };
        own.0 + self.supports(role, rules) * melee.support_dice
    }

    /// The combat factor and all else that is added to a unit's hits in the phase now due.
    pub fn modifiers(
        &self,
        role: Role,
        rules: &BattleRules,
    ) -> impl Iterator<Item = Modifier> + use<> {
        applying(self.rows(role, rules))
    }

    #[inline(always)]
    fn rows(&self, role: Role, rules: &BattleRules) -> [(bool, Reason, i8); 8] {
        let (own, enemy, melee) = (&self.fighters[role], &self.fighters[!role], &rules.melee);
        let first_phase = self.fought == 0;
        let factor = |table| enemy.counts_as().pick(own.counts_as().pick(table));
        let (plain, charging) = (factor(&melee.factors).0 as i8, factor(&melee.impact).0 as i8);
        let impact = first_phase && self.impact && role == Role::Attacker && charging > plain;
        let behind = if role == Role::Attacker { self.margin < 0 } else { self.margin > 0 };
        [
            (impact, Reason::FactorWithImpact, charging),
            (!impact, Reason::CombatFactor, plain),
            (own.is_shaken(rules), Reason::Shaken, melee.shaken.0),
            (behind, Reason::LostFirstPhase, melee.lost_first_phase.0),
            (own.shelter == Shelter::Cover, Reason::Cover, melee.cover.0),
            (own.shelter == Shelter::Buildings, Reason::Buildings, melee.buildings.0),
            (own.lancers && first_phase, Reason::Lancers, melee.lancers.0),
            (own.intercepted, Reason::Intercepted, melee.intercepted.0),
        ]
    }

    /// The chart of results, read from the top.
    fn fates(&self, rules: &BattleRules) -> ByRole<MeleeFate> {
        use MeleeFate::{Destroyed, Holds, Pursues, Routs, Withdraws};
        let ByRole { attacker, defender } = &self.fighters;
        let dead = Role::BOTH.into_iter().find(|&role| self.fighters[role].hp == 0);
        if dead.is_none() && self.margin == 0 {
            let (charger, holder) = (attacker.kind.troop(), defender.kind.troop());
            let anchored = defender.kind == Kind::Square
                || defender.shelter != Shelter::Open
                || holder.is_artillery();
            let stands = anchored || (charger.is_cavalry() && !holder.is_cavalry());
            return ByRole {
                attacker: Withdraws,
                defender: if stands { Holds } else { Withdraws },
            };
        }
        let losing = dead.unwrap_or(if self.margin < 0 { Role::Attacker } else { Role::Defender });
        let (loser, winner) = (&self.fighters[losing], &self.fighters[!losing]);
        let bayonets = losing == Role::Defender
            && loser.kind.troop().is_infantry()
            && matches!(winner.kind, Kind::Line | Kind::Column);
        let (lost, won) = if dead.is_some() || loser.is_deployed_artillery() {
            (Destroyed, Holds)
        } else if !loser.is_shaken(rules) {
            (Withdraws, Holds)
        } else if !winner.is_shaken(rules) && (winner.kind.troop().is_cavalry() || bayonets) {
            (Routs, Pursues)
        } else {
            (Routs, Holds)
        };
        ByRole::new(|role| if role == losing { lost } else { won })
    }
}

/// The odds compare only the states of one melee, and nothing else in those differs.
impl Hash for Melee {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        let (ByRole { attacker, defender }, hits) =
            (&self.fighters, self.attackers_hits.unwrap_or(0));
        hasher.write_u32(u32::from_le_bytes([attacker.hp, defender.hp, self.margin as u8, hits]));
    }
}

impl Combat for Melee {
    type Context<'a> = &'a BattleRules;
    type Outcome = ByRole<MeleeResult>;

    fn next(&self, rules: &BattleRules) -> Next<Self::Outcome> {
        if self.fought < PHASES && self.fighters.attacker.hp > 0 && self.fighters.defender.hp > 0 {
            return Next::Roll(RollRequest::hits(
                self.dice(self.rolling(), rules),
                rules.melee.hit_on.0,
            ));
        }
        let fates = self.fates(rules);
        Next::Done(ByRole::new(|role| match fates[role] {
            MeleeFate::Destroyed => MeleeResult { fate: MeleeFate::Destroyed, hp: 0 },
            fate => MeleeResult { fate, hp: self.fighters[role].hp },
        }))
    }

    // Inlined, the modifiers are added up once for all the readings that the odds try.
    #[inline(always)]
    fn roll(&mut self, rules: &BattleRules, hits: u8) {
        let Some(attackers_hits) = self.attackers_hits.take() else {
            self.attackers_hits = Some(hits);
            return;
        };
        let attack = total(&self.rows(Role::Attacker, rules)) + attackers_hits as i8;
        let lead = attack.saturating_sub(total(&self.rows(Role::Defender, rules)) + hits as i8);
        let loser = &mut self.fighters[if lead < 0 { Role::Attacker } else { Role::Defender }];
        loser.hp = loser.hp.saturating_sub(lead.unsigned_abs());
        self.margin = self.margin.saturating_add(lead);
        self.fought += 1;
    }
}
