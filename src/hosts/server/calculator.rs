//! The off-table calculator.

use axum::Json;
use axum::extract::State;
use serde::{Deserialize, Serialize};

use super::failure::Body;
use super::{Failure, Shared};
use crate::base::engine::ByRole;
use crate::files::army_spec::ArmyError;
use crate::game::{OffTableWorking, off_table_dice};
use crate::model::army::{Meeting, Terrain};
use crate::model::rules::{Key, Rules};
use crate::prose::fight::FightReport;
use crate::systems::off_table::{Army, Matchup};
use crate::view::odds::OddsView;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Nation {
    profile: String,
    name: String,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct FightForm {
    armies: ByRole<ArmyForm>,
    terrain: Terrain,
    meeting: Meeting,
    dice: DiceForm,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ArmyForm {
    profile: String,
    /// As typed.
    men: String,
    general: u8,
    veteran: bool,
    raw: bool,
    tired: bool,
    forced_march: bool,
    unsupplied: bool,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum DiceForm {
    /// Only the odds are wanted.
    Unrolled,
    Roll,
    Own(ByRole<u8>),
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Calculation {
    odds: OddsView,
    fight: Option<FightReport>,
}

pub async fn profiles(State(app): Shared) -> Result<Json<Vec<Nation>>, Failure> {
    let rules = app.rules()?;
    let nations = rules.profiles.iter();
    Ok(Json(
        nations
            .map(|(key, profile)| Nation { profile: key.to_string(), name: profile.name.clone() })
            .collect(),
    ))
}

pub async fn calculate(
    State(app): Shared,
    body: Body<FightForm>,
) -> Result<Json<Calculation>, Failure> {
    let Json(FightForm { armies, terrain, meeting, dice }) = body?;
    let rules = app.rules()?;
    let army = |who, form: &ArmyForm| {
        form.army(&rules).map_err(|fault| Failure::refused(format!("The {who}: {fault}.")))
    };
    let armies = ByRole {
        attacker: army("attacker", &armies.attacker)?,
        defender: army("defender", &armies.defender)?,
    };
    let matchup = Matchup { armies, terrain, meeting };
    let dice = match dice {
        DiceForm::Unrolled => None,
        DiceForm::Roll => Some(off_table_dice(None, None)),
        DiceForm::Own(faces) => {
            Some(off_table_dice(Some(&format!("{} {}", faces.attacker, faces.defender)), None))
        }
    };
    let dice = dice.transpose().map_err(Failure::refused)?;
    Ok(Json(Calculation {
        odds: OddsView::for_attacker(&matchup, &rules),
        fight: dice
            .map(|dice| FightReport::on_paper(&OffTableWorking::new(&matchup, dice, &rules))),
    }))
}

impl ArmyForm {
    fn army(&self, rules: &Rules) -> Result<Army, ArmyError> {
        let &Self { general, veteran, raw, tired, forced_march, unsupplied, .. } = self;
        let (profile, men) = (Key::new(&self.profile), crate::files::army_spec::men(&self.men)?);
        let army = Army { profile, men, general, veteran, raw, tired, forced_march, unsupplied };
        crate::files::army_spec::check_army(&army, rules).map(|()| army)
    }
}
