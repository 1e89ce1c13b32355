//! What happened, with its dice and numbers, so that it can be told later without the rules.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{
    Area, Campaign, CareerEvent, Casualties, Clash, ColumnId, ColumnState, Consequence, Defences,
    Ending, FightRecord, GeneralId, GeneralsFate, Member, RollCall, Season, SiegeEvent, Stop,
    Threat, Travel, Turn,
};
use crate::base::engine::Side;
use crate::model::army::{Arm, Quality, RegimentId};
use crate::model::rules::{EventResult, Key, LocationResult};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[schemars(rename = "CampaignEvent")]
pub enum Event {
    TurnBegan {
        turn: Turn,
    },
    /// Time is up, but the first side may answer the taking of these objectives.
    ReplyGranted {
        to: Vec<Area>,
    },
    WoundedRejoined {
        side: Side,
        men: u32,
    },
    /// An army's strength at the start of its move.
    Mustered {
        side: Side,
        present: u32,
        recovering: u32,
    },
    Halted {
        column: ColumnId,
        at: Area,
        cause: Delay,
        turns_left: Turn,
    },
    /// It began its turn with no line of supply, and lost so many men by it.
    CutOff {
        column: ColumnId,
        at: Area,
        still: bool,
        lost: u32,
    },
    Resupplied {
        column: ColumnId,
        at: Area,
    },
    Rested {
        column: ColumnId,
        at: Area,
        refreshed: bool,
        heartened: bool,
    },
    StoodFast {
        column: ColumnId,
        at: Area,
    },
    Woken {
        column: ColumnId,
    },

    Split {
        column: ColumnId,
        detachment: ColumnId,
        members: Vec<Member>,
        men: u32,
    },
    Joined {
        column: ColumnId,
        absorbed: ColumnId,
        at: Area,
    },
    Embarked {
        boats: ColumnId,
        troops: ColumnId,
        at: Area,
        men: u32,
    },
    Landed {
        boats: ColumnId,
        troops: ColumnId,
        at: Area,
    },
    Sailed {
        column: ColumnId,
        from: Area,
        to: Area,
        turns: Turn,
        /// Whether it has failed to take the port that it leaves.
        is_repulsed: bool,
    },
    CameAshore {
        column: ColumnId,
        from: Area,
        at: Area,
        troops: RollCall,
    },

    MovementRolled {
        column: ColumnId,
        travel: Travel,
        die: u8,
        pace: u8,
        forced: u8,
        #[serde(default)]
        season: i8,
        /// The areas lost by waiting for a siege train.
        #[serde(default)]
        train: u8,
    },
    Moved {
        column: ColumnId,
        travel: Travel,
        from: Area,
        path: Vec<Area>,
        stop: Stop,
        troops: RollCall,
    },
    FatigueTested {
        column: ColumnId,
        roll: u8,
        general: u8,
        ground: i8,
        #[serde(default)]
        again: i8,
        needed: i8,
        tired: bool,
        #[serde(default)]
        stragglers: u32,
    },
    CataractEntered {
        column: ColumnId,
        at: Area,
        turns: Turn,
    },
    ArrivalRolled {
        column: ColumnId,
        at: Area,
        result: EventResult,
    },
    /// The table brought an enemy, but there was no free area for it to be in.
    FalseAlarm {
        column: ColumnId,
    },
    LocationRolled {
        column: ColumnId,
        location: Area,
        result: LocationResult,
    },
    /// A column came up to a location that is already known to be empty.
    StillEmpty {
        column: ColumnId,
        location: Area,
    },
    Occupied {
        column: ColumnId,
        location: Area,
    },

    EnemyFound {
        enemy: ColumnId,
        at: Area,
        threat: Threat,
        large: bool,
        men: u32,
    },
    EnemyMetAgain {
        column: ColumnId,
        enemy: ColumnId,
        at: Area,
        men: u32,
    },
    AttackOrdered {
        column: ColumnId,
        enemy: ColumnId,
    },
    AvoidanceTried {
        column: ColumnId,
        enemy: ColumnId,
        needed: u8,
        escaped: bool,
    },
    StayedPut {
        column: ColumnId,
    },
    FellBack {
        column: ColumnId,
        from: Area,
        path: Vec<Area>,
    },
    PaidForRetreat {
        column: ColumnId,
        stragglers: u32,
        tired: bool,
    },
    /// A garrison that came out to fight was driven back inside.
    SallyEnded {
        column: ColumnId,
        town: Area,
    },
    /// It should have given ground, but had nowhere to go or a town to hold.
    StoodItsGround {
        column: ColumnId,
        garrison: bool,
    },
    Advanced {
        column: ColumnId,
        from: Area,
        to: Area,
    },
    EnemyBlocks {
        enemy: ColumnId,
        at: Area,
        turns: Turn,
    },
    EnemyLeft {
        enemy: ColumnId,
        at: Area,
    },
    EnemyDispersed {
        enemy: ColumnId,
    },

    /// What its enemy saw of a column, with its men in round figures.
    Sighted {
        column: ColumnId,
        at: Area,
        men: u32,
        arm: Arm,
    },
    /// The other side learnt of it.
    TownFell {
        location: Area,
        to: Side,
    },
    FogLifted {
        side: Side,
        lifted: bool,
    },
    /// One marching column fell on another.
    Attacked {
        clash: Clash,
        at: Area,
    },
    MarchedToTheGuns {
        column: ColumnId,
        needed: u8,
        in_time: bool,
    },

    Fought(Box<FightRecord>),
    /// As a result form said.
    GeneralFell {
        general: GeneralId,
        #[serde(default)]
        was_taken: bool,
    },
    Career {
        side: Side,
        news: CareerEvent,
    },
    /// Detachments were taken without a fight.
    SweptUp {
        column: ColumnId,
        by: ColumnId,
        at: Area,
        men: u32,
    },
    WoundedTended {
        side: Side,
        next_turn: u32,
        later: u32,
        later_after: Turn,
    },
    Surrendered {
        column: ColumnId,
        men: u32,
    },
    Disbanded {
        column: ColumnId,
        men: u32,
    },
    TrainLost {
        regiment: RegimentId,
        guns: u32,
    },
    MeltedAway {
        column: ColumnId,
        at: Area,
    },
    WillGather {
        column: ColumnId,
        turns: Turn,
    },
    Gathered {
        column: ColumnId,
        at: Area,
        men: u32,
    },
    /// A side has enough objectives, and wins if it still has in this turn; or it no longer has.
    Hold {
        side: Side,
        until: Option<Turn>,
    },
    Ended {
        ending: Ending,
    },

    Siege {
        at: Area,
        besieger: Side,
        news: SiegeEvent,
    },
    WentInside {
        column: ColumnId,
        at: Area,
        men: u32,
    },

    SeasonBegan(Season),
    /// And no other began.
    SeasonEnded {
        name: String,
    },
    Wasted {
        side: Side,
        men: u32,
        season: String,
    },
    Drafted {
        side: Side,
        men: u32,
    },
    /// A written event, the course that was taken in it, and each thing that came of it.
    Happened {
        side: Side,
        name: String,
        text: String,
    },
    Chose {
        side: Side,
        label: String,
        #[serde(default)]
        text: String,
    },
    Effect {
        side: Side,
        consequence: Consequence,
    },

    /// This and those below are the umpire's doing. Fights are numbered from 1.
    LossCorrected {
        fight: usize,
        at: Area,
        regiment: RegimentId,
        was: u32,
        lost: u32,
    },
    /// Each regiment's entry before and after, and the generals who fell after all, or did not.
    ResultCorrected {
        fight: usize,
        at: Area,
        losses: Vec<[Casualties; 2]>,
        fell: Vec<GeneralId>,
        spared: Vec<GeneralId>,
    },
    Overloaded {
        column: ColumnId,
        men: u32,
        capacity: u32,
    },
    StrengthSet {
        regiment: RegimentId,
        was: u32,
        men: u32,
    },
    StateSet {
        column: ColumnId,
        state: ColumnState,
    },
    TableGiven {
        at: Area,
        table: Key,
    },
    /// With none, the place is no longer a fortress.
    DefencesSet {
        at: Area,
        defences: Option<Defences>,
    },
    /// The umpire has written an event.
    Penned {
        side: Side,
        name: String,
    },
    CareersSet {
        are_on: bool,
    },
    /// With a fight, it is that fight's form that has been corrected.
    GeneralSet {
        general: GeneralId,
        side: Side,
        rating: u8,
        fate: GeneralsFate,
        fight: Option<usize>,
    },
    QualitySet {
        regiment: RegimentId,
        quality: Quality,
    },
    NationGiven {
        regiment: RegimentId,
        nation: String,
    },
    Placed {
        column: ColumnId,
        from: Area,
        to: Area,
    },
    /// With an area, it came as a column of its own.
    Reinforced {
        column: ColumnId,
        regiment: RegimentId,
        men: u32,
        at: Option<Area>,
    },
}

impl Event {
    /// Whether it is a fight, or of a kind that follows straight from one.
    pub fn belongs_to_a_fight(&self) -> bool {
        use Event::*;
        if let Career { news, .. } = self {
            return !matches!(news, CareerEvent::ChosenToLead(_) | CareerEvent::Recovered { .. });
        }
        matches!(
            self,
            Fought(_)
                | GeneralFell { .. }
                | FellBack { .. }
                | SallyEnded { .. }
                | StoodItsGround { .. }
                | Surrendered { .. }
                | Disbanded { .. }
                | EnemyDispersed { .. }
                | Advanced { .. }
                | Sailed { is_repulsed: true, .. }
                | Occupied { .. }
                | WoundedTended { .. }
                | EnemyBlocks { .. }
                | TrainLost { .. }
                | MeltedAway { .. }
                | WillGather { .. }
                | Siege {
                    news: SiegeEvent::Captured { .. } | SiegeEvent::Raised { by_order: false, .. },
                    ..
                }
                | Hold { .. }
                | Ended { .. }
        )
    }

    /// The side that alone knows of it in an opposed campaign, unless both do.
    pub fn secret_of(&self, campaign: &Campaign) -> Option<Side> {
        use Event::*;
        match *self {
            TurnBegan { .. }
            | ReplyGranted { .. }
            | Ended { .. }
            | SallyEnded { .. }
            | FogLifted { .. }
            | Attacked { .. }
            | AvoidanceTried { .. }
            | MarchedToTheGuns { in_time: true, .. }
            | Fought(_)
            | GeneralFell { .. }
            | StoodItsGround { .. }
            | EnemyDispersed { .. }
            | Surrendered { .. }
            | Disbanded { .. }
            | TrainLost { .. }
            | MeltedAway { .. }
            | Hold { .. }
            | Siege { .. }
            | SeasonBegan(_)
            | SeasonEnded { .. }
            | DefencesSet { .. }
            | TableGiven { .. }
            | SweptUp { .. }
            | CareersSet { .. }
            | GeneralSet { .. }
            | LossCorrected { .. }
            | ResultCorrected { .. } => None,

            WoundedRejoined { side, .. }
            | Mustered { side, .. }
            | WoundedTended { side, .. }
            | Wasted { side, .. }
            | Drafted { side, .. }
            | Happened { side, .. }
            | Chose { side, .. }
            | Effect { side, .. }
            | Penned { side, .. } => Some(side),
            Career { side, ref news } => news.is_secret().then_some(side),
            TownFell { to, .. } => Some(!to),
            Overloaded { column, .. } => Some(campaign[column].side),
            StrengthSet { regiment, .. }
            | QualitySet { regiment, .. }
            | NationGiven { regiment, .. } => Some(campaign[regiment].side),
            Sighted { column: enemy, .. }
            | EnemyFound { enemy, .. }
            | EnemyBlocks { enemy, .. }
            | EnemyLeft { enemy, .. } => Some(!campaign[enemy].side),

            Halted { column, .. }
            | CutOff { column, .. }
            | Resupplied { column, .. }
            | Rested { column, .. }
            | StoodFast { column, .. }
            | Woken { column }
            | Split { column, .. }
            | Joined { column, .. }
            | Embarked { boats: column, .. }
            | Landed { boats: column, .. }
            | Sailed { column, .. }
            | CameAshore { column, .. }
            | MovementRolled { column, .. }
            | Moved { column, .. }
            | FatigueTested { column, .. }
            | CataractEntered { column, .. }
            | ArrivalRolled { column, .. }
            | FalseAlarm { column }
            | LocationRolled { column, .. }
            | StillEmpty { column, .. }
            | Occupied { column, .. }
            | EnemyMetAgain { column, .. }
            | AttackOrdered { column, .. }
            | StayedPut { column }
            | FellBack { column, .. }
            | PaidForRetreat { column, .. }
            | Advanced { column, .. }
            | MarchedToTheGuns { column, .. }
            | WillGather { column, .. }
            | Gathered { column, .. }
            | WentInside { column, .. }
            | StateSet { column, .. }
            | Placed { column, .. }
            | Reinforced { column, .. } => Some(campaign[column].side),
        }
    }
}

/// What holds a column up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Delay {
    Supply,
    /// Or a written event.
    Cataract,
}
