//! The numbers of "Form Square!".

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Score, Shift};

/// The battle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct BattleRules {
    pub hit_points: HitPoints,
    pub movement: BattleMovement,
    pub command: CommandRules,
    pub contact: ContactRules,
    pub fire: FireRules,
    pub saves: Saves,
    pub screens: Screens,
    pub melee: MeleeRules,
    pub pursuit: PursuitRules,
    pub morale: Morale,
}

/// A distance in squares.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Squares(#[schemars(range(min = 1, max = 8))] pub u8);

/// A cost in PIPs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Pips(#[schemars(range(min = 0, max = 6))] pub u8);

/// A number of dice, kept small enough for the odds to be worked out exactly.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct DiceCount(#[schemars(range(min = 1, max = 8))] pub u8);

/// A share of something, in percent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Share(#[schemars(range(min = 1, max = 100))] pub u8);

/// The hit points of a unit at full strength.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct HitPoints {
    #[schemars(range(min = 1, max = 20))]
    pub infantry: u8,
    #[schemars(range(min = 1, max = 20))]
    pub cavalry: u8,
    #[schemars(range(min = 1, max = 20))]
    pub artillery: u8,
    /// Added for an elite unit, and taken from a poor one.
    #[schemars(range(min = 0, max = 6))]
    pub quality: u8,
    /// The same, for a battery.
    #[schemars(range(min = 0, max = 6))]
    pub artillery_quality: u8,
}

/// How far each kind of unit moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct BattleMovement {
    /// Counting from the baseline.
    #[schemars(range(min = 1, max = 3))]
    pub deployment_rows: u8,
    #[schemars(range(min = 1, max = 4))]
    pub infantry: u8,
    #[schemars(range(min = 1, max = 4))]
    pub cavalry: u8,
    #[schemars(range(min = 1, max = 4))]
    pub limbered: u8,
    #[schemars(range(min = 1, max = 4))]
    pub horse_artillery: u8,
    /// Whether infantry in square can move.
    pub squares_may_move: bool,
    pub general: Squares,
    pub courier: Squares,
}

/// PIPs, cards and written orders.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct CommandRules {
    /// To move, turn, charge or change formation.
    pub action: Pips,
    /// For a SHAKEN unit to end nearer the enemy, in place of the usual cost.
    pub shaken_advance: Pips,
    pub rally_from_rout: Pips,
    pub rally_from_pursuit: Pips,
    pub pips: PipDice,
    /// How far from its general a unit may be at no extra cost; 0 for any distance.
    #[schemars(range(min = 0, max = 20))]
    pub range: u8,
    /// Added to the cost, for a unit that is farther off than that.
    pub beyond_range: Pips,
    /// With cards or written orders.
    pub rout_rallies_on: Score,
    /// With cards or written orders.
    pub pursuit_rallies_on: Score,
    #[schemars(range(min = 1, max = 4))]
    pub cards_per_brigade: u8,
    /// One card is turned up for so many brigades, rounding up.
    #[schemars(range(min = 1, max = 6))]
    pub brigades_per_draw: u8,
    /// How far a unit that is ordered to hold may stray.
    pub hold_within: Squares,
}

/// How an army is given its orders.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum CommandSystem {
    #[default]
    Pips,
    Free,
    Cards,
    WrittenOrders,
}

/// Who has a die of PIPs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum PipDice {
    PerBrigade,
    /// One die for the whole army.
    PerArmy,
}

/// Meeting a charge.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct ContactRules {
    /// To form square, or for light infantry to evade.
    pub form_square: Score,
    /// The same, for a SHAKEN unit.
    pub form_square_shaken: Score,
    pub evade: Evade,
}

/// What light infantry may evade.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Evade {
    CavalryFromTwoSquares,
    AnyCharge,
}

/// Firing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct FireRules {
    pub infantry: Weapon,
    pub square: Weapon,
    pub light_infantry: Weapon,
    pub artillery_close: Weapon,
    pub artillery_long: Weapon,
    pub horse_artillery: Weapon,
    /// Added to the number of dice.
    pub from_buildings: Shift,
    pub first_volley: Shift,
    /// Against a square, a column or limbered guns.
    pub dense_target: Shift,
    /// Whether those two are added to each die, or as the article literally has it, to the score needed.
    pub bonuses_help: bool,
    /// Whether a column that has not moved fires as a line does.
    pub columns_fire: bool,
    /// Whether a unit may fire at one that has charged it through its arc.
    pub closing_fire: bool,
}

/// A row of the firing table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Weapon {
    pub dice: DiceCount,
    pub to_hit: Score,
    pub range: Squares,
}

/// The saving throw, and what is added to each die.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Saves {
    /// The score that saves a hit.
    pub needed: Score,
    pub shaken: Shift,
    /// When under its fire.
    pub heavy_artillery: Shift,
    pub light_infantry: Shift,
    pub deployed_artillery: Shift,
    pub cover: Shift,
    pub buildings: Shift,
}

/// Duels with a skirmish screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Screens {
    pub screen_dice: DiceCount,
    pub light_infantry_dice: DiceCount,
    pub range: Squares,
}

/// Melee.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct MeleeRules {
    /// For infantry or cavalry, in each phase.
    pub dice: DiceCount,
    pub artillery_dice: DiceCount,
    /// Added for each support.
    #[schemars(range(min = 0, max = 3))]
    pub support_dice: u8,
    pub hit_on: Score,
    pub shaken: Shift,
    pub lost_first_phase: Shift,
    /// For defending it.
    pub cover: Shift,
    /// For defending them.
    pub buildings: Shift,
    /// In the first phase.
    pub lancers: Shift,
    /// For a pursuer that has been intercepted.
    pub intercepted: Shift,
    /// For each side.
    #[schemars(range(min = 0, max = 5))]
    pub most_supports: u8,
    /// Whether even the free 45 degrees stops a charge from being straight.
    pub free_turn_spoils_impact: bool,
    pub stationary: Stationary,
    /// Each row is a unit's own type, and each entry its opponent's.
    pub factors: ByType<ByType<Factor>>,
    /// The factors that take their place with Impact, where they are higher.
    pub impact: ByType<ByType<Factor>>,
}

/// The defenders against which a charge has Impact.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Stationary {
    NotPursuing,
    /// Only those that stood still in their last bound.
    DidNotMove,
}

/// A combat factor.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Factor(#[schemars(range(max = 20))] pub u8);

/// A value for each row, or each column, of the table of combat factors.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(rename = "ByType_of_{T}")]
pub struct ByType<T: Default> {
    pub line: T,
    pub column: T,
    pub square: T,
    pub light_infantry: T,
    pub light_cavalry: T,
    pub cavalry: T,
    pub artillery: T,
}

/// Rout and pursuit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct PursuitRules {
    /// The hit points lost when one unit is forced through another.
    #[schemars(range(min = 0, max = 6))]
    pub passing_through: u8,
    /// Whether routers move in both sides' bounds, or only in their own.
    pub every_bound: bool,
    pub free_hits: FreeHits,
}

/// What a pursuer does to its quarry in each bound.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum FreeHits {
    /// It rolls its melee dice.
    Dice,
    /// One hit point.
    One,
}

/// When units, brigades and armies have had enough.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Morale {
    /// A unit is SHAKEN when it has lost this share of its hit points.
    pub shaken_at: Share,
    /// Of its hit points.
    pub brigade_breaks_at: Share,
    /// Of its units, SHAKEN or lost.
    pub army_gives_in_at: Share,
    /// Whether a unit that is SHAKEN only because its brigade has broken counts for that.
    pub broken_brigades_count: bool,
}
