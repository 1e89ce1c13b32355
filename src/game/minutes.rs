//! What the computer knew and meant in a turn on the map, to be told when the war is over.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::base::engine::Side;
use crate::opponent::{Mission, Strategy};
use crate::systems::campaign::{Area, Campaign, ColumnId, Theatre, Turn};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Minutes {
    pub side: Side,
    pub turn: Turn,
    pub reports: Vec<Report>,
    /// Those that are new in this turn.
    pub missions: Vec<(ColumnId, Mission)>,
    /// The column that is to send off a part of itself, and what for.
    pub detachment: Option<(ColumnId, Mission)>,
}

/// An enemy column as it was last seen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Report {
    pub column: ColumnId,
    pub men: u32,
    pub at: Area,
    pub seen: Turn,
    /// Where it really was, if it was on the map.
    pub truly: Option<Area>,
}

impl Minutes {
    /// Unless he has not thought his plan over since `before`. Where there is no fog, he has no reports.
    pub(super) fn of(
        side: Side,
        [before, after]: [&Strategy; 2],
        campaign: &Campaign,
        theatre: &Theatre,
    ) -> Option<Self> {
        let seen = campaign.sightings(side).filter(|(_, it)| it.duty.marches());
        let reports = seen.filter(|_| campaign.is_fogged(side, theatre)).map(|(column, it)| {
            let truth = Some(&campaign[column]).filter(|it| it.exists() && !it.is_away());
            Report {
                column,
                men: it.men,
                at: it.area,
                seen: it.turn,
                truly: truth.map(|it| it.area),
            }
        });
        let is_new = |&(column, mission): &(ColumnId, Mission)| match mission {
            Mission::Garrison(at) if at == campaign[column].area && !campaign[column].marches() => {
                false
            }
            _ => before.missions().all(|old| old != (column, mission)),
        };
        (after.turn() != before.turn()).then(|| Self {
            side,
            turn: after.turn(),
            reports: reports.collect(),
            missions: after.missions().filter(is_new).collect(),
            detachment: after.detachment(),
        })
    }
}
