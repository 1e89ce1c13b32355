//! The history, told line by line from its events.
//!
//! It is in the past tense, whose verbs agree with "the flotilla" and "the Mamelukes" alike.

mod aftermath;
mod calendar;
mod careers;
mod columns;
mod contact;
mod marches;
mod sieges;

use super::line::{Line, LogTurn, March, Tone, events, quiet, said};
use super::names::Names;
use super::umpire;
use crate::base::engine::Side;
use crate::base::words::capitalised;
use crate::game::{Answer, Entry, Event, Seat};
use crate::model::rules::EventResult;
use crate::systems::campaign::{Area, ColumnId, Event as Campaign};

pub fn log(history: &[Entry], names: Names) -> Vec<LogTurn> {
    let events = events(history);
    let first_whole_turn = events.clone().find_map(|(event, _)| match event {
        Event::Campaign(Campaign::TurnBegan { turn }) => Some(*turn),
        _ => None,
    });
    let heading =
        |turn| LogTurn { turn, date: names.theatre.scenario.when(turn), lines: Vec::new() };
    let mut turns = Vec::new();
    let mut current = heading(first_whole_turn.map_or(names.campaign.turn(), |turn| turn - 1));
    // How the next fight was settled: its off-table working, or the number of its battle.
    let (mut working, mut battle) = (None, None);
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
            Event::SentOff { column, goal } => quiet(
                format!("{} had orders to make for {}.", names.column(*column), names.area(*goal)),
                "standing-orders",
            ),
            Event::AnswerLeft { column, answer } => {
                let orders = match answer {
                    Answer::Ask => "ask what to do",
                    Answer::Stand => "stand and fight",
                    Answer::Avoid => "get away",
                };
                let who = names.column(*column);
                quiet(format!("{who} had orders to {orders} if attacked."), "standing-orders")
            }
            Event::Rolled { faces, .. } => {
                dice.extend(faces);
                continue;
            }
            Event::BattleBegan { .. }
            | Event::Battle(_)
            | Event::Reasoned { .. }
            | Event::Planned(_)
            | Event::Campaign(Campaign::Mustered { .. })
            | Event::Reported(_) => continue,
            // The map shows the garrisons that are known from the start.
            Event::Campaign(Campaign::Sighted { column, .. })
                if current.turn == 1
                    && names
                        .theatre
                        .scenario
                        .columns
                        .get(column.0)
                        .is_some_and(|it| it.0.garrison) =>
            {
                continue;
            }
            Event::Overruled { reason } => {
                why = umpire::reason(reason);
                continue;
            }
            Event::RolledAgain { discarded } => {
                said(umpire::rolled_again(discarded), "the-umpires-pen")
            }
            Event::Refiled { at, .. } => said(
                format!("The result of the fight {} was entered afresh.", names.at(*at)),
                "the-umpires-pen",
            ),
            Event::BattleEnded { number } => {
                battle = Some(*number);
                dice.clear();
                continue;
            }
            Event::OffTable(latest) => {
                working = Some(&**latest);
                continue;
            }
            Event::Campaign(Campaign::TurnBegan { turn }) => {
                turns.push(std::mem::replace(&mut current, heading(*turn)));
                continue;
            }
            Event::Campaign(Campaign::Fought(fight)) => {
                Line { battle: battle.take(), ..aftermath::fought(names, fight, working.take()) }
            }
            Event::Campaign(event) => tell(event, names),
            // It may be the rival who reads this.
            Event::DiceChanged { own: true } if names.theatre.scenario.opposed => {
                quiet("Real dice were taken up.".into(), "dice")
            }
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

/// A roll is told with its move or its event, and an advance with the town that it takes.
fn make_one_line(first: &Event, second: &Event) -> bool {
    let (Event::Campaign(first), Event::Campaign(second)) = (first, second) else { return false };
    matches!(
        (first, second),
        (Campaign::MovementRolled { .. }, Campaign::Moved { .. })
            | (Campaign::Advanced { .. }, Campaign::Occupied { .. })
            | (
                Campaign::ArrivalRolled { result: EventResult::Event(_), .. },
                Campaign::Happened { .. }
            )
    )
}

fn marching(column: ColumnId, from: Area, path: &[Area], line: Line, names: Names) -> Line {
    let route = [&from].into_iter().chain(path).map(|&area| names.theatre.map().spot(area));
    let (column, route) = (names.column_number(column), route.collect());
    Line { march: Some(March { column, route }), ..line }
}

/// Every kind of event is named here, so that a new one cannot be left untold.
fn tell(event: &Campaign, names: Names) -> Line {
    use Campaign::*;
    let line = match event {
        TurnBegan { .. } | Mustered { .. } | Fought(_) => None,
        Career { side, news } => Some(careers::line(*side, news, names)),
        WoundedRejoined { .. }
        | Halted { .. }
        | Rested { .. }
        | CutOff { .. }
        | Resupplied { .. }
        | StoodFast { .. }
        | Woken { .. }
        | Split { .. }
        | Joined { .. }
        | Embarked { .. }
        | Sailed { .. }
        | CameAshore { .. }
        | Landed { .. } => columns::tell(event, names),
        MovementRolled { .. }
        | Moved { .. }
        | FatigueTested { .. }
        | CataractEntered { .. }
        | ArrivalRolled { .. }
        | FalseAlarm { .. }
        | LocationRolled { .. }
        | StillEmpty { .. }
        | Occupied { .. } => marches::tell(event, names),
        Sighted { .. }
        | TownFell { .. }
        | FogLifted { .. }
        | Attacked { .. }
        | MarchedToTheGuns { .. }
        | EnemyFound { .. }
        | EnemyMetAgain { .. }
        | AttackOrdered { .. }
        | AvoidanceTried { .. }
        | PaidForRetreat { .. }
        | StayedPut { .. }
        | EnemyBlocks { .. }
        | EnemyLeft { .. } => contact::tell(event, names),
        FellBack { .. }
        | SallyEnded { .. }
        | ReplyGranted { .. }
        | StoodItsGround { .. }
        | Advanced { .. }
        | EnemyDispersed { .. }
        | GeneralFell { .. }
        | WoundedTended { .. }
        | Surrendered { .. }
        | SweptUp { .. }
        | Disbanded { .. }
        | MeltedAway { .. }
        | WillGather { .. }
        | Gathered { .. }
        | Hold { .. }
        | Ended { .. } => aftermath::tell(event, names),
        Siege { .. } | WentInside { .. } | TrainLost { .. } => sieges::tell(event, names),
        SeasonBegan(_)
        | SeasonEnded { .. }
        | Wasted { .. }
        | Drafted { .. }
        | Happened { .. }
        | Chose { .. }
        | Effect { .. } => calendar::tell(event, names),
        LossCorrected { .. }
        | ResultCorrected { .. }
        | Overloaded { .. }
        | StrengthSet { .. }
        | StateSet { .. }
        | TableGiven { .. }
        | DefencesSet { .. }
        | Penned { .. }
        | NationGiven { .. }
        | CareersSet { .. }
        | GeneralSet { .. }
        | QualitySet { .. }
        | Placed { .. }
        | Reinforced { .. } => {
            umpire::ruling(event, names).map(|text| said(text, "the-umpires-pen"))
        }
    };
    line.unwrap_or_default()
}
