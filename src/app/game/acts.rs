//! Everything that changes a game's history.

use super::access::owner;
use super::action::{Action, Request};
use super::{OpenGame, amended};
use crate::app::Error;
use crate::base::engine::Side;
use crate::base::grid::Square;
use crate::game::{Entry, Game, Refused};
use crate::lab::Fights;
use crate::model::rules::Rules;
use crate::store::{Change, Fault, Timeline};
use crate::systems::battle::BrigadeId;

impl OpenGame {
    /// It is on the disk before this returns, and a refusal changes nothing.
    pub fn act(&mut self, request: impl Into<Request>) -> Result<(), Error> {
        let Request { revision, stamp, action } = request.into();
        Ok(self.file.change(|timeline| {
            let is_another_copy =
                stamp.map(|seen| Ok::<_, Fault>(seen != timeline.stamp()?)).transpose()?;
            if revision.is_some_and(|seen| seen != timeline.revision)
                || is_another_copy == Some(true)
            {
                return Err(Fault::Stale);
            }
            self.asker.may(&action, timeline)?;
            let (mut game, side) = (timeline.game.clone(), self.asker.side_in(&timeline.game));
            // They are adopted with an order, so that one undo takes back both.
            let adopted = match action {
                Action::Undo => return Ok(Change::Undo),
                Action::Redo => return Ok(Change::Redo),
                Action::Command(_) | Action::StandIn(_) | Action::Result(_) => {
                    amended(&game, &self.house)?.and_then(|rules| game.adopt(rules))
                }
                _ => None,
            };
            let mut entry = decide(action, &mut game, side, timeline)?;
            entry.side = entry.side.or(Some(side));
            entry.events.splice(..0, adopted);
            Ok(Change::Append(Box::new(game), entry))
        })?)
    }

    /// The computer decides, to the end or for so many decisions. Returns how many it made.
    pub fn autoplay(&mut self, most: Option<u64>, fights: Fights) -> Result<u64, Error> {
        let mut played = 0;
        while most.is_none_or(|most| played < most)
            && !self.look(|sight| Ok(sight.game().is_finished()))?
        {
            self.act(Action::StandIn(fights))?;
            played += 1;
        }
        Ok(played)
    }
}

fn decide(
    action: Action,
    game: &mut Game,
    side: Side,
    timeline: &Timeline,
) -> Result<Entry, Fault> {
    Ok(match action {
        Action::Command(command) => game.command(&command)?,
        Action::StandIn(Fights::Computer) if let Ok(entry) = game.command("fight computer") => {
            entry
        }
        Action::StandIn(_) => game.stand_in()?,
        Action::OwnDice(own) => game.use_own_dice(own),
        Action::Computer(sides) => game.hand_over(sides),
        Action::Opponent(opponent) => game.face(opponent),
        Action::Delegate { brigade, over } => game.hand_over_brigade(BrigadeId(brigade), over)?,
        Action::Seat { side: army, column, seat } => {
            let column = column.map(|number| game.column_to_share(number, side)).transpose()?;
            game.seat(army, column, seat)?
        }
        Action::LiftFog(lifted) => game.lift_fog(side, lifted)?,
        Action::Rules(changes) => {
            let rules = Rules::printed().and_then(|printed| printed.with_changes(&changes));
            game.change_rules(rules.map_err(Refused::because)?)?
        }
        Action::Kit(kit) => game.use_kit(kit)?,
        Action::Paint { x, y, ground } => game.paint(&[(Square { x, y }, ground)])?,
        Action::SetOut { kit, squares } => {
            let entry = game.use_kit(kit)?;
            if squares.is_empty() { entry } else { game.paint(&squares)? }
        }
        Action::Result(answers) => game.report(&game.outcome_of(&answers)?)?,
        Action::Umpire { ruling, reason } => {
            game.overrule(side, &ruling, &reason, &timeline.history(usize::MAX)?.0)?
        }
        // It takes the place of a decision, so it belongs to whoever made that.
        Action::RollAgain { reason } => {
            let last = timeline.last_to_roll_again()?;
            let side = owner(&last);
            Entry { side, ..game.roll_again(last.before, &last.entry, &reason)? }
        }
        Action::Undo | Action::Redo => {
            return Err(Refused::because("That is not a decision.").into());
        }
    })
}
