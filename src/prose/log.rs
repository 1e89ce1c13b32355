//! The history, told line by line from its events.

use super::fight::{FightReport, RegimentLoss};
use super::line::{Line, LogTurn, March, Tone, bad, events, good, quiet, said};
use super::names::Names;
use super::{fight, umpire};
use crate::base::engine::{ByRole, Role, Side};
use crate::base::grid::Square;
use crate::base::words::{capitalised, count, date, list, men, number, signed};
use crate::game::{Entry, Event, OffTableWorking, Seat};
use crate::model::rules::{EventResult, LocationResult};
use crate::systems::campaign::{
    Action, Casualties, Cause, Clash, ColumnId, Delay, Ending, Event as Campaign, Stop, Threat,
    Travel,
};

pub fn log(history: &[Entry], names: Names) -> Vec<LogTurn> {
    let events = events(history);
    let first_whole_turn = events.clone().find_map(|(event, _)| match event {
        Event::Campaign(Campaign::TurnBegan { turn }) => Some(*turn),
        _ => None,
    });
    let heading =
        |turn| LogTurn { turn, date: date(names.theatre.scenario.date(turn)), lines: Vec::new() };
    let mut turns = Vec::new();
    let mut current = heading(first_whole_turn.map_or(names.campaign.turn(), |turn| turn - 1));
    let mut teller = Teller { names, working: None, battle: None };
    let mut dice = Vec::new();
    let (mut previous, mut why) = (None, String::new());
    for (event, fresh) in events {
        let mut line = match event {
            _ if !names.knows_of(event) => {
                (dice, why) = (Vec::new(), String::new());
                continue;
            }
            Event::Seated { side, column, seat } => {
                quiet(seated(*side, *column, seat, names), "players")
            }
            Event::Rolled { faces, .. } => {
                dice.extend(faces);
                continue;
            }
            Event::BattleBegan { .. }
            | Event::Battle(_)
            | Event::Reasoned { .. }
            | Event::Campaign(Campaign::Mustered { .. })
            | Event::Reported(_) => continue,
            Event::Overruled { reason } => {
                why = umpire::reason(reason);
                continue;
            }
            Event::RolledAgain { discarded } => {
                said(umpire::rolled_again(discarded), "the-umpires-pen")
            }
            Event::BattleEnded { number } => {
                teller.battle = Some(*number);
                dice.clear();
                continue;
            }
            Event::OffTable(working) => {
                teller.working = Some(working);
                continue;
            }
            Event::Campaign(Campaign::TurnBegan { turn }) => {
                turns.push(std::mem::replace(&mut current, heading(*turn)));
                continue;
            }
            Event::Campaign(event) => teller.tell(event),
            Event::DiceChanged { own: true } => quiet("You took up your own dice.".into(), "dice"),
            Event::DiceChanged { own: false } => {
                quiet("The program took over the dice.".into(), "dice")
            }
            Event::RulesChanged(changes) => {
                said(crate::prose::house_rules::changed(changes), "house-rules")
            }
        };
        line = Line {
            text: capitalised(&line.text),
            dice: std::mem::take(&mut dice),
            why: std::mem::take(&mut why),
            fresh,
            // With the fog lifted, the enemy's own affairs are told too.
            tone: if event.secret_of(names.campaign) == Some(!names.side)
                && names.theatre.scenario.opposed
            {
                Tone::Quiet
            } else {
                line.tone
            },
            ..line
        };
        if let Some(before) =
            current.lines.pop_if(|_| previous.is_some_and(|first| make_one_line(first, event)))
        {
            line = Line {
                dice: before.dice,
                working: before.working,
                march: line.march.or(before.march),
                ..line
            };
        }
        previous = Some(event);
        current.lines.push(line);
    }
    turns.push(current);
    turns.retain(|turn| !turn.lines.is_empty());
    turns
}

fn seated(side: Side, column: Option<ColumnId>, seat: &Seat, names: Names) -> String {
    let who = match seat {
        Seat::Person(name) if name.is_empty() => "a player",
        Seat::Person(name) => name,
        Seat::Computer => "the computer",
    };
    format!(
        "{who} took command of {}.",
        column.map_or_else(|| names.party(side), |id| names.column(id))
    )
}

/// A roll is told with its move, and an advance with the town that it takes.
fn make_one_line(first: &Event, second: &Event) -> bool {
    let (Event::Campaign(first), Event::Campaign(second)) = (first, second) else { return false };
    matches!(
        (first, second),
        (Campaign::MovementRolled { .. }, Campaign::Moved { .. })
            | (Campaign::Advanced { .. }, Campaign::Occupied { .. })
    )
}

fn marching(column: ColumnId, from: Square, path: &[Square], line: Line) -> Line {
    let route = [&from].into_iter().chain(path).map(|&area| area.into()).collect();
    Line { march: Some(March { column: column.0, route }), ..line }
}

/// Tells events in the past tense, whose verbs agree with "the flotilla" and "the Mamelukes" alike.
struct Teller<'a> {
    names: Names<'a>,
    /// The working of the fight that is about to be told.
    working: Option<&'a OffTableWorking>,
    /// Or the battle in which it was settled.
    battle: Option<u32>,
}

impl Teller<'_> {
    fn tell(&mut self, event: &Campaign) -> Line {
        let names = self.names;
        let (who, turn) = (|id: &ColumnId| names.column(*id), names.turn());
        match event {
            Campaign::TurnBegan { .. } | Campaign::Mustered { .. } => Line::default(),
            Campaign::WoundedRejoined { men: back, .. } => {
                quiet(format!("{} rejoined the colours.", men(*back)), "after-a-fight")
            }
            Campaign::Halted { column, at, cause, turns_left } => {
                let doing = match cause {
                    Delay::Supply => "waited for supplies",
                    Delay::Cataract => "lay held up",
                };
                let left = if *turns_left > 0 {
                    format!(", with {} to go", names.turns(*turns_left))
                } else {
                    String::new()
                };
                quiet(format!("{} {doing} {}{left}.", who(column), names.at(*at)), "halts-and-rest")
            }
            Campaign::Rested { column, at, refreshed, heartened } => {
                let effect = match (refreshed, heartened) {
                    (_, true) => ", and the men took heart again",
                    (true, _) => ", and the men got their strength back",
                    _ => "",
                };
                quiet(
                    format!("{} rested {}{effect}.", who(column), names.at(*at)),
                    "halts-and-rest",
                )
            }
            Campaign::CutOff { column, at, still, lost } => {
                let cost = if *lost > 0 {
                    format!(", and lost {} to hunger and straggling", men(*lost))
                } else {
                    String::new()
                };
                let still = if *still { "still " } else { "" };
                bad(
                    format!(
                        "{} {still}had no line of supply {}{cost}.",
                        who(column),
                        names.at(*at)
                    ),
                    "supply",
                )
            }
            Campaign::Resupplied { column, at } => {
                good(format!("The wagons reached {} {}.", who(column), names.at(*at)), "supply")
            }
            Campaign::Sighted { column, at, men: 0, .. } => {
                said(format!("Word came of {} {}.", who(column), names.at(*at)), "the-fog-of-war")
            }
            Campaign::Sighted { column, at, men: strength, .. } => said(
                format!(
                    "Word came of {}, about {}, {}.",
                    who(column),
                    men(*strength),
                    names.at(*at)
                ),
                "the-fog-of-war",
            ),
            Campaign::TownFell { location, to } => bad(
                format!(
                    "News came that {} had fallen to {}.",
                    names.area(*location),
                    names.party(*to)
                ),
                "the-fog-of-war",
            ),
            Campaign::FogLifted { side, lifted } => {
                let did = if *lifted { "lifted" } else { "let down again" };
                said(
                    format!("The fog of war was {did} for {}.", names.party(*side)),
                    "the-fog-of-war",
                )
            }
            Campaign::Attacked { clash: Clash { columns, .. }, at } => said(
                format!(
                    "{} fell on {} {}.",
                    who(&columns.attacker),
                    who(&columns.defender),
                    names.at(*at)
                ),
                "when-columns-meet",
            ),
            Campaign::MarchedToTheGuns { column, needed, in_time } => {
                let how = if *in_time { "and came up in time" } else { "but came too late" };
                let line = said(
                    format!("{} marched to the guns, {how}.", who(column)),
                    "marching-to-the-guns",
                );
                Line {
                    working: if *needed > 1 { format!("{needed} needed") } else { String::new() },
                    ..line
                }
            }
            Campaign::StoodFast { column, at } => {
                quiet(format!("{} stood fast {}.", who(column), names.at(*at)), "halts-and-rest")
            }
            Campaign::Woken { column } => {
                quiet(format!("{} made ready to move.", who(column)), "halts-and-rest")
            }
            Campaign::Split { column, members, men: strength, .. } => {
                let going = list(
                    members.iter().map(|&member| names.campaign.name_of(member, names.theatre)),
                );
                said(
                    format!("{} detached {going}: {}.", who(column), men(*strength)),
                    "splitting-and-joining",
                )
            }
            Campaign::Joined { column, absorbed, at } => said(
                format!("{} joined {} {}.", who(absorbed), who(column), names.at(*at)),
                "splitting-and-joining",
            ),
            Campaign::Embarked { boats, troops, at, men: aboard } => said(
                format!(
                    "{}, {}, went aboard {} {}.",
                    who(troops),
                    men(*aboard),
                    who(boats),
                    names.at(*at)
                ),
                "boats",
            ),
            Campaign::Landed { boats, troops, at } => said(
                format!("{} landed from {} {}.", who(troops), who(boats), names.at(*at)),
                "boats",
            ),
            Campaign::MovementRolled { column, travel, die, pace, forced } => {
                let speed = if *travel == Travel::ByWater { "boats" } else { "its pace" };
                let bonuses = [(pace, speed), (forced, "a forced march")]
                    .into_iter()
                    .filter(|bonus| *bonus.0 > 0);
                let working = list(bonuses.map(|(areas, why)| format!("+{areas} for {why}")));
                Line {
                    working,
                    ..said(
                        format!(
                            "{} could move {}.",
                            who(column),
                            count(die + pace + forced, "area")
                        ),
                        "marching",
                    )
                }
            }
            Campaign::Moved { column, travel, from, path, stop, .. } => marching(
                *column,
                *from,
                path,
                said(self.moved(*column, *travel, *from, path, *stop), "marching"),
            ),
            Campaign::FatigueTested { column, roll, general, ground, needed, tired } => {
                let parts =
                    [(i64::from(*general), "the general"), ((*ground).into(), "rough going")];
                let parts = parts
                    .into_iter()
                    .filter(|part| part.0 != 0)
                    .map(|(value, why)| format!(", with {} for {why}", signed(value)));
                let line = match tired {
                    true => bad(
                        format!("The forced march left {} tired.", who(column)),
                        "forced-marches",
                    ),
                    false => quiet("The men bore the forced march well.".into(), "forced-marches"),
                };
                Line {
                    working: format!(
                        "total {}{}; {needed} needed",
                        i64::from(*roll) + i64::from(*general) + i64::from(*ground),
                        parts.collect::<String>()
                    ),
                    ..line
                }
            }
            Campaign::CataractEntered { column, at, turns: 0 } => {
                said(format!("{} found a clear channel {}.", who(column), names.at(*at)), "boats")
            }
            Campaign::CataractEntered { at, turns, .. } => bad(
                format!(
                    "It would take {} to work the boats past {}.",
                    names.turns(*turns),
                    names.area(*at)
                ),
                "boats",
            ),
            Campaign::ArrivalRolled { column, at, result } => match result {
                EventResult::Supply(turns) if turns.0 > 0 => bad(
                    format!(
                        "Supplies failed, and {} had to halt for {}.",
                        who(column),
                        names.turns(turns.0)
                    ),
                    "event-areas",
                ),
                EventResult::Empty | EventResult::Supply(_) => {
                    said(format!("All was quiet {}.", names.at(*at)), "event-areas")
                }
                EventResult::EnemyNear => {
                    said("The scouts came in with word of the enemy.".into(), "event-areas")
                }
                EventResult::Ambush => {
                    bad(format!("{} fell into an ambush.", who(column)), "event-areas")
                }
            },
            Campaign::FalseAlarm { .. } => said("It was a false alarm.".into(), "event-areas"),
            Campaign::LocationRolled { location, result: LocationResult::Empty, .. } => {
                good(format!("{} was empty.", names.area(*location)), "locations")
            }
            Campaign::LocationRolled { location, .. } => {
                said(format!("{} was held.", names.area(*location)), "locations")
            }
            Campaign::StillEmpty { location, .. } if names.theatre.scenario.opposed => {
                said(format!("There were no troops in {}.", names.area(*location)), "locations")
            }
            Campaign::StillEmpty { location, .. } => {
                said(format!("{} was still empty.", names.area(*location)), "locations")
            }
            Campaign::Occupied { column, location } => {
                let objective = names.place(*location).is_some_and(|place| place.objective);
                let prize = if objective { ", an objective of the campaign" } else { "" };
                good(
                    format!("{} took possession of {}{prize}.", who(column), names.area(*location)),
                    "locations",
                )
            }
            Campaign::EnemyFound { enemy, at, threat, large, men: strength } => {
                let force = format!(
                    "{}, a {} force of {}",
                    who(enemy),
                    if *large { "large" } else { "small" },
                    men(*strength)
                );
                let text = match threat {
                    Threat::Near => format!("They had found {force}, {}.", names.at(*at)),
                    Threat::Ambush => format!("It was the work of {force}."),
                    Threat::Garrison { .. } => format!("Its defenders were {force}."),
                };
                said(text, "the-enemy")
            }
            // Its exact strength is not known in the fog.
            Campaign::EnemyMetAgain { at, .. } if names.theatre.scenario.opposed => {
                said(format!("The garrison of {} shut the gates.", names.area(*at)), "locations")
            }
            Campaign::EnemyMetAgain { enemy, at, men: strength, .. } => said(
                format!(
                    "{} was still held by {}, with {}.",
                    names.area(*at),
                    who(enemy),
                    men(*strength)
                ),
                "locations",
            ),
            Campaign::AttackOrdered { column, .. } => {
                said(format!("{} prepared to attack.", who(column)), "meeting-the-enemy")
            }
            Campaign::AvoidanceTried { column, enemy, needed, escaped } => {
                let line = match escaped {
                    true => said(
                        format!("{} kept clear of {}.", who(column), who(enemy)),
                        "meeting-the-enemy",
                    ),
                    false => bad(
                        format!("{} failed to keep clear of {}.", who(column), who(enemy)),
                        "meeting-the-enemy",
                    ),
                };
                Line {
                    working: if *needed > 1 { format!("{needed} needed") } else { String::new() },
                    ..line
                }
            }
            Campaign::StayedPut { column } => {
                quiet(format!("{} went no farther.", who(column)), "meeting-the-enemy")
            }
            Campaign::FellBack { column, from, path } => {
                let went = if names.campaign[*column].side == names.side {
                    "fell back"
                } else {
                    "drew off"
                };
                let text = format!(
                    "{} {went} to {}.",
                    who(column),
                    names.area(*path.last().unwrap_or(from))
                );
                marching(*column, *from, path, said(text, "after-a-fight"))
            }
            Campaign::StoodItsGround { column, garrison: true } => said(
                format!("A draw was not enough to turn {} out of the town.", who(column)),
                "after-a-fight",
            ),
            Campaign::StoodItsGround { column, .. } => said(
                format!("{} had nowhere to withdraw to, and stayed.", who(column)),
                "after-a-fight",
            ),
            Campaign::Advanced { column, from, to } => marching(
                *column,
                *from,
                &[*to],
                quiet(format!("{} advanced to {}.", who(column), names.area(*to)), "locations"),
            ),
            Campaign::EnemyBlocks { enemy, at, turns } => said(
                format!(
                    "{} would bar the way {} for {}.",
                    who(enemy),
                    names.at(*at),
                    names.turns(*turns)
                ),
                "the-enemy",
            ),
            Campaign::EnemyLeft { enemy, at } => said(
                format!("{} moved off, and the way was open {}.", who(enemy), names.at(*at)),
                "the-enemy",
            ),
            Campaign::EnemyDispersed { enemy } => {
                quiet(format!("{} scattered.", who(enemy)), "after-a-fight")
            }
            Campaign::Fought(action) => self.fought(action),
            Campaign::GeneralFell { general } => {
                let name = &names.theatre.scenario.general(*general).name;
                bad(format!("{name} was lost in the fighting."), "the-result")
            }
            Campaign::LossCorrected { .. }
            | Campaign::StrengthSet { .. }
            | Campaign::StateSet { .. }
            | Campaign::Placed { .. }
            | Campaign::Reinforced { .. } => {
                said(umpire::ruling(event, names).unwrap_or_default(), "the-umpires-pen")
            }
            Campaign::WoundedTended { next_turn, later, later_after, .. } => quiet(
                format!(
                    "Of those who fell, {} would be back in a {turn}, and {} more once they had spent {} in supply.",
                    number(*next_turn),
                    number(*later),
                    names.turns(*later_after)
                ),
                "after-a-fight",
            ),
            Campaign::Surrendered { column, men: 0 } => bad(
                format!("With no way out, {} fell into the enemy’s hands.", who(column)),
                "boats",
            ),
            Campaign::Surrendered { column, men: taken } => bad(
                format!("With no way out, {} surrendered: {}.", who(column), men(*taken)),
                "after-a-fight",
            ),
            Campaign::Disbanded { column, men: left } => bad(
                format!(
                    "Only {} remained of {}, too few to keep together.",
                    men(*left),
                    who(column)
                ),
                "after-a-fight",
            ),
            Campaign::Ended { ending } => self.ended(*ending),
        }
    }

    fn ended(&self, Ending { winner, cause }: Ending) -> Line {
        let won = winner.map(|winner| winner == self.names.side);
        let why = match (cause, won) {
            (Cause::Objectives, _) => "",
            (Cause::TurnLimit, _) => "time ran out, and ",
            (Cause::Recalled, Some(true)) => "the enemy was too weak to go on, and ",
            (Cause::Recalled, Some(false)) => "the army was too weak to go on, and ",
            (Cause::Recalled, None) => "both armies were too weak to go on, and ",
        };
        match won {
            Some(true) => good(format!("{why}the campaign was won."), "winning"),
            Some(false) => bad(format!("{why}the campaign was lost."), "winning"),
            None => said(format!("{why}the campaign was drawn."), "winning"),
        }
    }

    fn moved(
        &self,
        column: ColumnId,
        travel: Travel,
        from: Square,
        path: &[Square],
        stop: Stop,
    ) -> String {
        let (names, who) = (self.names, self.names.column(column));
        let verb = if travel == Travel::ByWater { "sailed" } else { "marched" };
        let distance = count(path.len() as u64, "area");
        match (path.last(), stop) {
            (None, Stop::Outside(location)) => {
                format!("{who} sent scouts into {}.", names.area(location))
            }
            (None, _) => format!("{who} found no way forward {}.", names.at(from)),
            (Some(&to), Stop::Outside(location)) => {
                let at = names.place(to).map(|_| format!(" {},", names.at(to))).unwrap_or_default();
                format!("{who} {verb} {distance}, and halted{at} outside {}.", names.area(location))
            }
            (Some(&to), Stop::BesideEnemy) if names.theatre.scenario.opposed => {
                format!("{who} {verb} {distance}, and came up with the enemy {}.", names.at(to))
            }
            (Some(&to), _) => format!("{who} {verb} {distance} to {}.", names.area(to)),
        }
    }

    fn fought(&mut self, action: &Action) -> Line {
        let (Names { campaign, theatre, .. }, &Action { clash, at, fates, ref casualties, .. }) =
            (self.names, action);
        let (columns, losses) = (
            ByRole::new(|role| capitalised(&self.names.fighting(clash.columns[role]))),
            action.losses(),
        );
        let report = self.working.take().map(|working| {
            let mut report = FightReport::new(working, &columns, &self.names.at(at));
            for role in Role::BOTH {
                report.armies[role].side = Some(campaign[clash.columns[role]].side);
                report.armies[role].regiments = (casualties[role].iter())
                    .map(|&Casualties { regiment, had, lost, .. }| RegimentLoss {
                        name: campaign.unit(regiment, theatre).name.clone(),
                        had,
                        lost,
                    })
                    .collect();
            }
            Box::new(report)
        });
        let own = if campaign[clash.columns.attacker].side == self.names.side {
            Role::Attacker
        } else {
            Role::Defender
        };
        let tone = match (fates[own].is_beaten(), fates[!own].is_beaten()) {
            (true, _) => Tone::Bad,
            (_, true) => Tone::Good,
            _ => Tone::Plain,
        };
        Line {
            tone,
            fight: report,
            battle: self.battle.take(),
            ..said(fight::summary(&columns, fates, losses), "off-table-combat")
        }
    }
}
