//! What a fight did for the regiments and generals who were in it.

use super::Scene;
use crate::base::engine::Role;
use crate::base::words::{in_sentence, in_words, list, men, nth, number};
use crate::model::army::{Fate, Quality, RegimentId};
use crate::prose::annals::Fight;
use crate::prose::diary::memory::Refrain;
use crate::prose::diary::writer::Writer;
use crate::prose::voice::{Wordings, wordings};
use crate::systems::campaign::{CareerEvent, Event, GeneralId, GeneralsFate, SiegeEvent};

/// More regiments than this are counted, and not named.
const MOST_NAMED: usize = 4;
/// The part of a brigade whose loss is worth telling for itself.
const A_HARD_DAY: u32 = 4;
/// The times that a brigade must have led for it to be remarked on.
const OFTEN: usize = 3;

impl Writer<'_> {
    /// Our brigade that led, or in a battle bore the brunt, if it won an honour, had often led, or suffered.
    pub(super) fn leaders(&mut self, scene @ Scene { fight, .. }: Scene) {
        let (casualties, leaders) =
            (&fight.record.casualties[fight.own], &fight.record.leaders[fight.own]);
        let theirs: Vec<_> =
            casualties.iter().filter(|it| leaders.contains(&it.regiment)).collect();
        let Some(&first) = leaders.first() else { return };
        let (who, honour) = (self.names.brigade(leaders), self.honour(fight, first));
        let (lost, had): (u32, u32) =
            (theirs.iter().map(|it| it.lost).sum(), theirs.iter().map(|it| it.had).sum());
        let before = self.memory.fights_led_by(first);
        let times = if self.memory.is_whole { before.len() + 1 } else { 1 };
        let is_alone = theirs.len() == casualties.len();
        let has_suffered = lost > had / A_HARD_DAY
            && honour.is_empty()
            && !is_alone
            && self.takes_up(Refrain::HardDay);
        let is_often = times >= OFTEN && times % 2 == 1;
        if honour.is_empty() && (is_alone || !(has_suffered || is_often)) {
            return;
        } else if is_alone && who.contains(&fight.name) {
            // A garrison's own name would be no news as an honour.
            return;
        } else if is_alone {
            return self.say(&[wordings!["{who}"], honour]);
        }
        let (nth, is_chosen) = (nth(times), scene.working().is_some());
        let led = match fight.own {
            // The reader may not have been told at the time.
            _ if times == OFTEN && before[0].name != before[1].name => {
                let places = list(before.iter().map(|it| in_sentence(&it.name)));
                wordings!["{who}, who had borne the brunt at {places}, did so again"]
            }
            Role::Attacker if is_often && is_chosen => {
                wordings!["{who} led for the {nth} time in the campaign"]
            }
            _ if is_often => wordings!["for the {nth} time in the campaign, {who} bore the brunt"],
            Role::Attacker if is_chosen => wordings!["{who} led the attack", "{who} went in first"],
            _ => wordings!["{who} bore the brunt", "{who} had the hardest of it"],
        };
        let (lost, had) = (men(lost), number(had));
        let price = match has_suffered {
            true => wordings![", losing {lost} out of {had}", ", and lost {lost} out of {had}"],
            false => Vec::new(),
        };
        if honour.is_empty() {
            return self.may_say(&[led, price]);
        }
        // After a few, the honour is enough.
        let is_novel = self.memory.fights.iter().filter(|it| !it.honoured.is_empty()).count() < 2;
        match is_novel || (is_often && times > OFTEN) {
            true => self.say(&[led, wordings![", and"], honour]),
            false => self.say(&[wordings!["{who}"], honour]),
        }
    }

    /// What a regiment did in winning one, if it did.
    fn honour(&self, fight: &Fight, regiment: RegimentId) -> Wordings {
        let (regiment, honour) = (self.names.campaign.parent_of(regiment), &fight.name);
        let earlier = self.memory.fights.iter().filter(|it| it.honoured.contains(&regiment));
        let earlier = list(earlier.map(|it| format!("“{}”", it.name)));
        match earlier.is_empty() {
            _ if !fight.honoured.contains(&regiment) => Vec::new(),
            true => wordings![
                " won “{honour}” for their colours",
                " earned the battle honour “{honour}”",
                " would carry “{honour}” on their colours from that day"
            ],
            false => wordings![" added “{honour}” to {earlier} on their colours"],
        }
    }

    pub(super) fn generals(&mut self, Scene { fight, episode }: Scene) {
        let names = self.names;
        // The governor's fate is told with his garrison's.
        let governor = episode.campaign_events().find_map(|event| match *event {
            Event::Siege { news: SiegeEvent::Captured { governor, .. }, .. } => governor,
            _ => None,
        });
        let is_ours = |general| fight.role_of(general) == Some(fight.own);
        let taken = fight
            .hit
            .iter()
            .filter(|&(&it, &fate)| fate == GeneralsFate::Captured && Some(it) != governor);
        let (ours, theirs): (Vec<_>, Vec<_>) =
            taken.map(|(&general, _)| general).partition(|&it| is_ours(it));
        for (generals, is_ours) in
            [(ours, true), (theirs, false)].into_iter().filter(|it| !it.0.is_empty())
        {
            let who = list(generals.into_iter().map(|it| names.general(it)));
            self.say(&[match is_ours {
                true => {
                    wordings!["{who} fell into the enemy’s hands", "the enemy took {who} prisoner",]
                }
                false => wordings!["our prisoners included {who}", "{who} fell into our hands"],
            }]);
        }
        let mut hit: Vec<_> =
            fight.hit.iter().filter(|it| *it.1 != GeneralsFate::Captured).collect();
        for ours in [true, false] {
            let is_wounded = |(general, fate): &(&GeneralId, &GeneralsFate)| {
                is_ours(**general) == ours && **fate == GeneralsFate::Wounded
            };
            if hit.iter().filter(|it| is_wounded(it)).count() > 1 {
                let who =
                    list(hit.extract_if(.., |it| is_wounded(it)).map(|it| names.general(*it.0)));
                let whose = if ours { "our" } else { "the enemy’s" };
                self.say(&[wordings![
                    "{who} were among {whose} wounded",
                    "{whose} wounded included {who}"
                ]]);
            }
        }
        for (&general, &fate) in hit {
            let turns = episode.campaign_events().find_map(|event| match *event {
                Event::Career {
                    news: CareerEvent::Hit { general: it, turns: turns @ 1.., .. },
                    ..
                } if it == general => Some(turns),
                _ => None,
            });
            let time = turns
                .filter(|_| is_ours(general) && fate == GeneralsFate::Wounded)
                .map(|it| self.time(it));
            let away = time.map(|time| {
                wordings![", and would be away for {time}", ", and would need {time} to recover",]
            });
            let hit = self.hit(general, fate, fight);
            self.say(&[hit, away.unwrap_or_default()]);
        }
        for event in episode.campaign_events() {
            let &Event::Career { side, ref news } = event else { continue };
            match *news {
                // One who took over and was hit in his turn is passed over.
                CareerEvent::TookOver { general, column, is_new }
                    if side == names.side
                        && !fight.hit.contains_key(&general)
                        && fight.hit.keys().any(|&it| is_ours(it)) =>
                {
                    let (him, column) = (names.general(general), names.fighting(column));
                    self.say(&[match is_new {
                        true => {
                            wordings!["{him} had to take command", "the command passed to {him}",]
                        }
                        false => wordings![
                            "{him} took over {column}",
                            "the command of {column} fell to {him}"
                        ],
                    }])
                }
                CareerEvent::Rerated { general, has_risen, .. }
                    if side == names.side
                        && !fight.hit.contains_key(&general)
                        && self.takes_up(Refrain::Reputation) =>
                {
                    let him = names.general(general);
                    self.say(&[match has_risen {
                        true => wordings![
                            "the army’s confidence in {him} was growing",
                            "success was teaching {him} his trade"
                        ],
                        false => wordings!["the army was losing faith in {him}"],
                    }])
                }
                _ => {}
            }
        }
    }

    fn hit(&self, general: GeneralId, fate: GeneralsFate, fight: &Fight) -> Wordings {
        let is_ours = fight.role_of(general) == Some(fight.own);
        let led_the_enemy = fight.record.troops[!fight.own].general == Some(general);
        let (him, is_the_chief) = (self.names.general(general), self.memory.chief == Some(general));
        let last_wound = self
            .memory
            .fights
            .iter()
            .rfind(|it| it.hit.get(&general) == Some(&GeneralsFate::Wounded));
        match (fate, is_ours, last_wound.map(|it| in_sentence(&it.name))) {
            // A form's "lost" does not say how.
            (GeneralsFate::Killed, ..) if !self.names.theatre.scenario.careers => {
                wordings!["{him} was lost in the fighting", "{him} did not come back"]
            }
            (GeneralsFate::Killed, true, _) if is_the_chief => {
                wordings!["the day cost the army its commander, for {him} was among the dead"]
            }
            (_, true, None) if is_the_chief => {
                wordings!["{him} himself was wounded"]
            }
            (GeneralsFate::Killed, true, Some(place)) => {
                wordings!["{him} had survived a wound at {place}, but this time he was killed"]
            }
            (GeneralsFate::Killed, true, None) => wordings![
                "{him} was killed in the fighting",
                "{him} did not live through the day",
                "our dead included {him}"
            ],
            (GeneralsFate::Killed, ..) if led_the_enemy && fight.is_a_defeat() => {
                wordings!["{him} did not live to enjoy his victory, for he was killed on the field"]
            }
            (GeneralsFate::Killed, ..) if led_the_enemy => {
                wordings!["the enemy lost their commander, for {him} was killed"]
            }
            (GeneralsFate::Killed, false, _) => {
                wordings!["on the enemy’s side {him} was killed", "the enemy’s dead included {him}"]
            }
            (_, true, Some(place)) => {
                wordings!["{him}, who had been hurt at {place}, was wounded again"]
            }
            (_, true, None) => {
                wordings!["{him} was wounded", "{him} was carried wounded from the field"]
            }
            _ if led_the_enemy => {
                wordings!["{him} was himself wounded", "{him} came out of it wounded"]
            }
            (_, false, _) => wordings![
                "on the enemy’s side {him} was wounded",
                "the enemy’s wounded included {him}",
                "{him} was among the enemy’s wounded",
            ],
        }
    }

    /// The best change of quality, or else the worst. The enemy's are his own affair.
    pub(super) fn regiments(&mut self, Scene { fight, episode }: Scene) {
        let names = self.names;
        let changes = episode.campaign_events().filter_map(|event| match *event {
            Event::Career {
                side,
                news: CareerEvent::Regraded { ref regiments, quality, has_risen },
            } if side == names.side && fight.prisoners == 0 => {
                Some(((has_risen, quality == Quality::Veteran), regiments))
            }
            _ => None,
        });
        let Some((change, regiments)) = changes.max_by_key(|it| it.0) else { return };
        let who = match regiments.len() {
            ..=MOST_NAMED => list(regiments.iter().map(|&id| names.regiment(id))),
            many => {
                let (first, others) = (names.regiment(regiments[0]), in_words(many as u64 - 1));
                format!("{first} and {others} other units")
            }
        };
        let told = match change {
            (true, true) => wordings![
                "{who} had now seen enough to be called veterans",
                "the day made veterans of {who}",
            ],
            (true, false) => wordings![
                "{who} had begun as raw troops, but had now learned their trade",
                "by now the war had made soldiers of {who}",
            ],
            (false, _)
                if fight.record.fates[fight.own] == Fate::Routed
                    && self.takes_up(Refrain::Demotion) =>
            {
                wordings![
                    "the rout left {who} badly shaken",
                    "{who} would be slow to get over such a flight"
                ]
            }
            (false, _) => return,
        };
        self.say(&[told]);
    }
}
