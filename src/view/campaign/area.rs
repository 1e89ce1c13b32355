//! One square of the map, when the player points at it.

use serde::Serialize;

use crate::base::engine::{Engine, Side};
use crate::base::grid::{Spot, Square};
use crate::base::words::capitalised;
use crate::game::{Game, explain};
use crate::model::army::Terrain;
use crate::prose::names::{Known, Names};
use crate::systems::campaign::{Ground, Order, PlaceKind, Step};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct AreaView {
    pub at: Spot,
    pub name: String,
    pub ground: &'static str,
    /// While a route is being chosen, why the move cannot end here.
    pub why_not: Option<String>,
}

impl AreaView {
    pub fn of(game: &Game, side: Side, at: Square) -> Option<Self> {
        let known = Known::to(side, game)?;
        let names = known.names();
        let Names { campaign, theatre, .. } = names;
        let map = theatre.map();
        let (ground, is_area) = match *map.ground.get(at)? {
            _ if map.is(at, PlaceKind::Location) => ("A town, which counts as rough", true),
            Ground::Land(Terrain::Open) => ("Open country", true),
            Ground::Land(Terrain::Rough) => ("Rough country", true),
            Ground::River(_) => ("River, for boats only", true),
            Ground::Crossing(_) => ("A river crossing", true),
            Ground::Sea => ("Open water", false),
            Ground::Mountains => ("Trackless hills", false),
            Ground::Woods => ("Trackless woods", false),
            Ground::Blank | Ground::Fields | Ground::Dunes => ("Trackless country", false),
        };
        let leads_here = |order: &Order| matches!(*order, Order::MoveTo(to) | Order::Approach { location: to, .. } if to == at);
        let refused = matches!(campaign.step(), Step::Route { .. })
            && !campaign.orders(theatre).iter().any(leads_here);
        Some(Self {
            at: at.into(),
            name: if is_area || names.place(at).is_some() {
                capitalised(&names.area(at))
            } else {
                "Off the road".into()
            },
            ground,
            why_not: refused
                .then(|| explain(campaign.why_not(Order::MoveTo(at), theatre), theatre))
                .flatten(),
        })
    }
}
