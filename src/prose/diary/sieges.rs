//! Sieges. Only their turning points are told, and what each had cost when it was over.

use super::memory::{Refrain, Siege, Topic, is_a_capitulation};
use super::writer::Writer;
use crate::base::engine::{Role, Side};
use crate::base::words::{count, men, nth, number};
use crate::prose::siege::governor;
use crate::prose::voice::{Wordings, each_with, wordings};
use crate::systems::campaign::{Area, Defences, Event, GeneralId, Progress, Reply, SiegeEvent};

/// The least part of the army whose loss in a siege is worth a sentence.
const A_COSTLY_SIEGE: u32 = 300;

impl Writer<'_> {
    /// Whether the story of a siege will say what became of a place.
    pub fn is_under_siege(&self, place: Area) -> bool {
        self.memory.sieges.get(&place).is_some_and(|siege| siege.besieger.is_some())
    }

    /// The news of the sieges that began among some events, and that of any from before.
    pub fn sieges_by_age<'a>(&self, events: &[&'a Event]) -> (Vec<&'a Event>, Vec<&'a Event>) {
        let mut begun = Vec::new();
        events.iter().partition(|event| match ***event {
            Event::Siege { at, ref news, .. } => {
                begun.extend(matches!(news, SiegeEvent::Begun { .. }).then_some(at));
                begun.contains(&at)
            }
            _ => false,
        })
    }

    /// One place at a time. Our own sieges are begun in their columns' stories.
    pub fn sieges(&mut self, events: &[&Event]) {
        let all = events.iter().filter_map(|event| match **event {
            Event::Siege { at, besieger, ref news } => Some((at, besieger, news)),
            _ => None,
        });
        let mut all: Vec<_> = all.collect();
        all.sort_by_key(|it| it.0);
        let (mut named, mut is_meanwhile) = (None, !self.is_silent());
        for (number, &(at, besieger, news)) in all.iter().enumerate() {
            let place = if named == Some(at) { "the place".into() } else { self.names.area(at) };
            let (said, next) =
                (self.sentences(), all.get(number + 1).filter(|it| it.0 == at).map(|it| it.2));
            let sequel = next.map(|it| self.fate_of_the_garrison(it)).unwrap_or_default();
            match *news {
                SiegeEvent::Pressed(progress) => self.pressed(
                    (at, place),
                    besieger,
                    progress,
                    next.is_some_and(is_a_capitulation),
                ),
                SiegeEvent::Begun { column, guns, defences, .. } if besieger != self.names.side => {
                    let (who, deed) = (
                        self.names.column(column),
                        self.investment((at, false), besieger, guns, defences),
                    );
                    self.memory.mention(Topic::Sighting(column), self.turn);
                    let subject = match std::mem::take(&mut is_meanwhile) {
                        true => wordings!["meanwhile {who}", "{who}"],
                        false => wordings!["{who}"],
                    };
                    self.say(&[subject, deed]);
                }
                SiegeEvent::Summoned { reply: Reply::Refuses, governor: general, .. } => {
                    let siege = self.memory.sieges.entry(at).or_default();
                    if !std::mem::replace(&mut siege.has_refused, true)
                        && self.takes_up(Refrain::Summons)
                    {
                        let him = self.governor(general, besieger);
                        self.may_say(&[wordings![
                            "{him} was summoned to give up {place}, but would not hear of terms",
                            "a summons to give up {place} was refused"
                        ]]);
                    }
                }
                SiegeEvent::Summoned { governor: general, .. } => {
                    let him = self.governor(general, besieger);
                    let to = if besieger == self.names.side { "us" } else { "the enemy" };
                    let fell = wordings![
                        "{him} surrendered {place} to {to}",
                        "the gates of {place} were opened to {to}"
                    ];
                    self.end_of_the_siege(at, fell, " a siege of", sequel);
                }
                SiegeEvent::StarvedOut => {
                    let fell = wordings![
                        "{place} was starved into surrender",
                        "hunger opened the gates of {place}"
                    ];
                    self.end_of_the_siege(at, fell, " a siege of", sequel);
                }
                SiegeEvent::Raised { by_order, .. } => {
                    let end = match (by_order, besieger == self.names.side) {
                        (true, true) => wordings![
                            "we gave up the siege of {place}",
                            "we raised the siege of {place}",
                            "the trenches before {place} were abandoned"
                        ],
                        (false, true) => wordings!["the siege of {place} had to be abandoned"],
                        (_, false) => wordings![
                            "the enemy gave up the siege of {place}",
                            "the besiegers marched away from {place}"
                        ],
                    };
                    self.end_of_the_siege(at, end, "", Vec::new());
                }
                SiegeEvent::Begun { .. }
                | SiegeEvent::MarchedOut { .. }
                | SiegeEvent::Captured { .. } => {}
            }
            named = if self.sentences() > said { Some(at) } else { named };
        }
    }

    fn governor(&self, general: Option<GeneralId>, besieger: Side) -> String {
        match general {
            None if besieger != self.names.side => "our governor".into(),
            _ => governor(general, self.names),
        }
    }

    /// `of_what` goes before the time that it lasted.
    fn end_of_the_siege(&mut self, at: Area, end: Wordings, of_what: &str, sequel: Wordings) {
        let siege = self.memory.sieges.get(&at).filter(|it| it.besieger.is_some());
        let turns = siege.map(|it| self.turn - it.began).filter(|&it| it > 0);
        let after = turns.map(|it| self.time(it)).map(|time| wordings![" after{of_what} {time}"]);
        self.say(&[end, after.unwrap_or_default(), sequel]);
        self.cost_of_the_siege(at, false);
    }

    /// As a clause that follows the fall of its fortress.
    pub fn fate_of_the_garrison(&self, news: &SiegeEvent) -> Wordings {
        match *news {
            SiegeEvent::MarchedOut { to: Some(to), .. } => {
                let to = self.names.area(to);
                wordings![
                    ", and the garrison marched out to {to} with the honours of war",
                    ", on condition that the garrison went free to {to}"
                ]
            }
            SiegeEvent::MarchedOut { to: None, .. } => {
                wordings![", and the garrison marched out with the honours of war"]
            }
            SiegeEvent::Captured { men: taken, governor } => {
                match (governor.map(|it| self.names.general(it)), (taken > 0).then(|| men(taken))) {
                    (Some(general), Some(taken)) => wordings![
                        ", and {general} was taken prisoner with {taken}",
                        ", and {general} went into captivity with {taken}"
                    ],
                    (None, Some(taken)) => wordings![
                        ", and {taken} of the garrison laid down their arms",
                        ", and {taken} went into captivity"
                    ],
                    (Some(general), None) => wordings![", and {general} was taken prisoner"],
                    (None, None) => Vec::new(),
                }
            }
            _ => Vec::new(),
        }
    }

    /// What the besiegers did, with a space before it. The siege is remembered from here.
    pub fn investment(
        &mut self,
        (at, is_named): (Area, bool),
        side: Side,
        guns: u32,
        defences: Defences,
    ) -> Wordings {
        let number = self.memory.sieges.get(&at).map_or(0, |it| it.number) + 1;
        let (besieger, began, began_without_guns) = (Some(side), self.turn, guns == 0);
        let siege = Siege { number, besieger, began, began_without_guns, ..Siege::default() };
        self.memory.sieges.insert(at, siege);
        let (place, nth) = (self.names.area(at), nth(number));
        let invested = match number {
            1 if is_named => wordings![" began a siege", " opened trenches"],
            1 => wordings![" laid siege to {place}", " opened the siege of {place}"],
            _ => {
                wordings![" began the {nth} siege of {place}", " opened the {nth} siege of {place}",]
            }
        };
        let means = match defences.food.map(|turns| (turns, self.time(turns))) {
            _ if defences.is_breached() => wordings![", where the old breach still lay open"],
            _ if guns > 0 => {
                let guns = count(guns, "gun");
                wordings![" with {guns}", ", bringing up {guns}", ", and got {guns} into battery"]
            }
            _ if !self.takes_up(Refrain::NoGuns) => Vec::new(),
            None => wordings![
                ", with no guns, and no way to stop ships from feeding it",
                ", as yet without guns"
            ],
            Some((0, _)) => wordings![", whose magazines were empty"],
            Some((_, time)) => wordings![
                "; there were no siege guns at hand, and the place had food for {time}",
                ", as yet without guns",
            ],
        };
        each_with(&invested, &means)
    }

    fn pressed(
        &mut self,
        (at, place): (Area, String),
        besieger: Side,
        progress: Progress,
        is_the_end: bool,
    ) {
        let began = self.turn.saturating_sub(progress.turn);
        let siege = self.memory.sieges.entry(at).or_insert(Siege {
            besieger: Some(besieger),
            began,
            ..Siege::default()
        });
        Role::BOTH.into_iter().for_each(|role| siege.losses[role] += progress.losses[role]);
        let (were_guns_awaited, Progress { before, after, .. }) =
            (siege.began_without_guns, progress);
        let (nth, turn, said) = (nth(progress.turn.into()), self.names.turn(), self.sentences());
        let whose = if besieger == self.names.side { "our" } else { "the enemy’s" };
        if after.is_breached() && !before.is_breached() {
            self.say(&[match were_guns_awaited {
                true => wordings![
                    "{whose} siege guns had reached {place}, and now opened a breach",
                    "with the siege train up, a breach was made at {place}",
                    "the guns had come up to {place}, and in the {nth} {turn} of the siege they brought down the wall"
                ],
                false => wordings![
                    "in the {nth} {turn} of the siege {whose} guns opened a breach at {place}",
                    "{whose} batteries brought down the wall of {place}",
                ],
            }]);
        } else if progress.sortie && self.takes_up(Refrain::Sortie) {
            let lost = men(progress.losses.attacker);
            let whom = if besieger == self.names.side { "us" } else { "the enemy" };
            self.may_say(&[wordings![
                "a sortie from {place} cost {whom} {lost}",
                "the garrison of {place} raided {whose} trenches, and put {lost} out of action"
            ]]);
        }
        if after.is_hungry() && !before.is_hungry() && !is_the_end {
            let place = if self.sentences() > said { "the place" } else { &place };
            self.may_say(&[wordings![
                "inside {place}, the last of the food was eaten",
                "{place} had come to the end of its stores",
                "hunger began to tell inside {place}",
            ]]);
        }
    }

    /// Of one that has just ended, not counting any storm.
    pub fn cost_of_the_siege(&mut self, at: Area, after_a_fight: bool) {
        let siege =
            self.memory.sieges.get(&at).filter(|it| it.besieger.is_some() && self.memory.is_whole);
        let Some(&siege) = siege else { return };
        let [lost, theirs] = siege.cost(self.names.side);
        let (own, theirs) = (men(lost), number(theirs));
        self.may_say(&[match siege.besieger == Some(self.names.side) {
            _ if lost <= self.memory.army / A_COSTLY_SIEGE => Vec::new(),
            true if after_a_fight => wordings![
                "we had already lost {own} in the trenches",
                "the siege had cost us another {own}"
            ],
            true => wordings![
                "the work in the trenches had cost us {own}",
                "we had lost {own} in the trenches"
            ],
            false if after_a_fight => wordings!["the siege had cost us another {own}"],
            false => wordings!["the defence had cost us {own}, and the enemy {theirs}"],
        }]);
    }
}
