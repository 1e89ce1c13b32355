//! What a commander cares about, and how much. The unit is one of the enemy's hit points.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema, clap::ValueEnum,
)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum Temperament {
    Cautious,
    #[default]
    Steady,
    Rash,
}

#[derive(Clone, Copy, Debug)]
#[cfg_attr(test, derive(Serialize, Deserialize))]
pub(super) struct Doctrine {
    /// A unit's coming to count against its army, its rout, and its loss.
    pub shaken: f32,
    pub rout: f32,
    pub destroyed: f32,
    /// Each hit point of a battery.
    pub guns: f32,
    /// How much more a hit point matters in a brigade that is about to break.
    pub brittle: f32,
    /// His own losses, against the enemy's.
    pub own_losses: f32,

    /// For charging at all, and for making infantry form square.
    pub dash: f32,
    pub pinning: f32,
    /// How far he looks at where a charge will leave him.
    pub aftermath: f32,
    pub support: f32,
    pub interception: f32,
    pub rally: f32,

    /// Fire in this bound, and in those to come.
    pub fire_now: f32,
    pub fire_later: f32,
    /// A charge that he could make in his next bound.
    pub prospect: f32,
    /// The worst charge that the enemy could make, the others, and the enemy's fire.
    pub danger: f32,
    pub more_danger: f32,
    pub exposure: f32,

    /// A friend beside it in the line, and each row that it is out in front of the infantry.
    pub abreast: f32,
    pub out_in_front: f32,
    /// Each enemy at hand on its flank or rear.
    pub open_flank: f32,
    /// The steps from the enemy at which the reserve waits for its moment.
    pub reserve: f32,

    /// A square nearer the goal, for each arm. SHAKEN units have their own, usually backwards.
    pub foot_advance: f32,
    pub horse_advance: f32,
    pub gun_advance: f32,
    pub shaken_advance: f32,
    /// The part of a step that an eighth of a turn is taken to cost.
    pub turning: f32,
    /// The range inside which guns go no nearer.
    pub gun_range: f32,
    pub objective: f32,
    pub shelter: f32,
    /// A friend in the next square, and standing in front of his own guns.
    pub company: f32,
    pub masking: f32,
    /// His liking for each formation, whatever the odds. Idle guns have no enemy in view.
    pub column: f32,
    pub square: f32,
    pub guns_in_action: f32,
    pub idle_guns: f32,

    /// The turns after which he is twice as keen to close.
    pub patience: f32,
}

impl Temperament {
    pub const ALL: [Self; 3] = [Self::Cautious, Self::Steady, Self::Rash];
}

impl Doctrine {
    /// Found by self-play: see `tests/tuning.rs`.
    pub const STEADY: Self = Self {
        shaken: 6.53,
        rout: 1.66,
        destroyed: 0.34,
        guns: 3.15,
        brittle: 1.5,
        own_losses: 1.24,
        dash: -0.2,
        pinning: 0.9,
        aftermath: 0.22,
        support: 2.66,
        interception: 1.98,
        rally: 3.3,
        fire_now: 1.73,
        fire_later: 0.62,
        prospect: 0.2,
        danger: 0.73,
        more_danger: 0.17,
        exposure: 1.72,
        abreast: 0.0,
        out_in_front: 0.0,
        open_flank: 0.0,
        reserve: 0.0,
        foot_advance: 0.28,
        horse_advance: 0.41,
        gun_advance: 0.15,
        shaken_advance: -0.27,
        turning: 0.2,
        gun_range: 3.0,
        objective: 2.5,
        shelter: 0.61,
        company: 0.04,
        masking: 0.51,
        column: -0.52,
        square: -0.8,
        guns_in_action: 1.65,
        idle_guns: 0.5,
        patience: 8.0,
    };

    /// One who searches also keeps a line, guards his flanks and holds a reserve. These are for the
    /// sake of the game: they neither win nor lose it.
    pub const GENERAL: Self = Self {
        company: 0.1,
        abreast: 0.12,
        out_in_front: 0.15,
        open_flank: 0.2,
        reserve: 3.0,
        ..Self::STEADY
    };

    /// The old style: everyone in column, horse in front, guns well forward, and never mind the fire.
    pub const COLUMNS: Self = Self {
        shaken: 3.0,
        guns: 1.3,
        dash: 0.3,
        fire_now: 0.8,
        prospect: 0.35,
        exposure: 0.3,
        foot_advance: 0.5,
        horse_advance: 0.4,
        gun_advance: 0.5,
        gun_range: 2.0,
        company: 0.25,
        column: 1.0,
        guns_in_action: 0.3,
        ..Self::STEADY
    };

    pub fn tempered(self, temperament: Temperament) -> Self {
        let (care, haste, dash) = match temperament {
            Temperament::Cautious => (1.5, 0.55, -2.0),
            Temperament::Steady => return self,
            Temperament::Rash => (0.55, 1.8, 1.2),
        };
        Self {
            own_losses: self.own_losses * care,
            shelter: self.shelter * care,
            foot_advance: self.foot_advance * haste,
            horse_advance: self.horse_advance * haste,
            dash: self.dash + dash,
            ..self
        }
    }

    /// How much dearer he counts his own losses than a steady man does.
    pub fn care(&self) -> f32 {
        self.own_losses / Self::STEADY.own_losses
    }

    /// How keen he is to close, from 1 at dawn. Without it, two careful men would never meet.
    pub fn urgency(&self, turn: u16) -> f32 {
        let waited = f32::from(turn) / self.patience;
        1.0 + waited * waited
    }
}
