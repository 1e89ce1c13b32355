//! What the columns did between the fights: a clause for plain marching, and sentences for the rest.

use std::cmp::Reverse;

use super::deeds::{Part, Setting};
use super::episodes::Episode;
use super::memory::{Refrain, Topic};
use super::routes::March;
use super::writer::Writer;
use crate::base::words::list;
use crate::prose::voice::{Wordings, each_with, wordings};
use crate::systems::campaign::{Area, ColumnId, Delay, Event, PlaceKind, SiegeEvent, Stop, Turn};

/// The most marches that are told at once.
const MOST_MARCHES: usize = 2;
/// The part of the army that makes a column one of the chief, and that below which it is not followed.
const OF_THE_ARMY: (u32, u32) = (4, 12);
/// An army with no more columns than this has them all followed.
const FEW_COLUMNS: usize = 4;
/// The turns after which a column that has reached no town is worth a word: a chief one, and another.
const OUT_OF_MIND: (Turn, Turn) = (4, 6);

/// One column's part in an episode.
struct Story {
    column: ColumnId,
    parts: Vec<Part>,
    /// Until something else happens, each move lengthens this.
    march: Option<March>,
    is_forced: bool,
    /// Those who marched, if it did.
    men: u32,
    /// Where its marches left it.
    end: Option<Area>,
    /// Whether any of it is too important to leave out.
    matters: bool,
}

fn story_of(stories: &mut Vec<Story>, column: ColumnId) -> &mut Story {
    let place = stories.iter().position(|story| story.column == column).unwrap_or_else(|| {
        stories.push(Story {
            column,
            parts: Vec::new(),
            march: None,
            is_forced: false,
            men: 0,
            end: None,
            matters: false,
        });
        stories.len() - 1
    });
    &mut stories[place]
}

impl Writer<'_> {
    pub fn marches(&mut self, episode: &Episode) {
        let (names, mut stories, mut current) = (self.names, Vec::new(), None);
        for (place, event) in episode.campaign_events().enumerate() {
            match *event {
                Event::MovementRolled { column, forced, .. } => {
                    story_of(&mut stories, column).is_forced = forced > 0
                }
                Event::Moved { column, from, ref path, stop, troops, .. } => {
                    let story = story_of(&mut stories, *current.insert(column));
                    let is_resumed = story.parts.is_empty() && self.has_strayed(column, from);
                    let last_heard_of = self.memory.whereabouts.get(&column).copied();
                    let new = March {
                        is_forced: true,
                        last_heard_of: last_heard_of.filter(|_| is_resumed),
                        ..March::new(vec![from], stop, troops)
                    };
                    let march = story.march.get_or_insert(new);
                    march.route.extend(path);
                    (story.end, story.men) = (path.last().copied(), troops.men);
                    (march.stop, march.is_tiring) = (stop, false);
                    march.is_forced &= std::mem::take(&mut story.is_forced);
                }
                Event::FatigueTested { column, tired, .. } => story_of(&mut stories, column)
                    .march
                    .iter_mut()
                    .for_each(|it| it.is_tiring = tired),
                // Whatever it brings has nothing to do with the last column that moved.
                Event::Happened { .. } => current = None,
                // It goes without saying that they marched there.
                Event::Siege {
                    at,
                    besieger,
                    news: SiegeEvent::Begun { column, guns, defences, .. },
                } if besieger == names.side => {
                    let story = story_of(&mut stories, column);
                    let is_named = matches!(story.parts.last(), Some(Part::Tail(_)));
                    let deed = self.investment((at, is_named), besieger, guns, defences);
                    story.parts.push(Part::Deed(deed));
                    (story.march, story.end, story.matters) = (None, Some(at), true);
                }
                _ => {
                    if let Event::ArrivalRolled { column, .. }
                    | Event::LocationRolled { column, .. } = *event
                    {
                        current = Some(column);
                    }
                    let (earlier, later) = (&episode.story[..place], &episode.story[place + 1..]);
                    let Some(deed) = self.deed(event, Setting { moving: current, earlier, later })
                    else {
                        continue;
                    };
                    current = deed.column.or(current);
                    let Some(story) = current.map(|column| story_of(&mut stories, column)) else {
                        if let Part::Sentence(sentence) = deed.part {
                            self.say(&[sentence]);
                        }
                        continue;
                    };
                    let march = story.march.take().map(|it| March { is_tiring: false, ..it });
                    let is_needed = matches!(deed.part, Part::Tail(_));
                    let march =
                        march.filter(|it| is_needed || !self.ends_where_it_was(story.column, it));
                    story.parts.extend(march.map(|it| Part::Deed(it.told(names))));
                    if let Event::Rested { at, .. } | Event::CutOff { at, .. } = *event {
                        story.end = Some(at);
                    }
                    story.parts.push(deed.part);
                    story.parts.extend(deed.is_last.then_some(Part::Tail(Vec::new())));
                    story.matters |= deed.matters;
                }
            }
        }
        let (plain, eventful): (Vec<_>, Vec<_>) =
            stories.into_iter().partition(|it| it.parts.is_empty());
        self.plain_marching(plain);
        for story in eventful {
            self.take_breath();
            self.tell_the_story(story);
        }
    }

    /// Whether a column is a long way from where the reader last heard of it.
    fn has_strayed(&self, column: ColumnId, at: Area) -> bool {
        let (names, last) = (self.names, self.memory.whereabouts.get(&column));
        last.is_some_and(|&last| {
            names.theatre.map().range(last, at) > 1
                && names.landmark_name(last) != names.landmark_name(at)
        })
    }

    /// Whether, for all the reader knows, it has not moved.
    fn ends_where_it_was(&self, column: ColumnId, march: &March) -> bool {
        march.last_heard_of.is_none() && self.memory.whereabouts.get(&column) == Some(&march.goal())
    }

    /// The story so far has every march. The diary has those that reach a town, and others now and then.
    fn is_worth_telling(&self, column: ColumnId, march: &March) -> bool {
        let (names, army, men) = (self.names, self.memory.army, march.troops.men);
        let are_few = names.theatre.scenario.army(names.side).count() <= FEW_COLUMNS;
        let is_the_chief = men >= army / OF_THE_ARMY.0;
        let is_at_a_town = names.theatre.map().is(march.goal(), PlaceKind::Location);
        let wait = match (is_the_chief, is_at_a_town) {
            _ if !self.memory.is_whole => 0,
            _ if self.memory.whereabouts.get(&column) == Some(&march.goal()) => return false,
            (true, _) if matches!(march.stop, Stop::Outside(_)) => 0,
            (_, true) if are_few => 0,
            (true, _) => OUT_OF_MIND.0,
            (false, false) if !are_few => return false,
            (false, _) => OUT_OF_MIND.1,
        };
        march.gets_anywhere(names)
            && (are_few || men >= army / OF_THE_ARMY.1)
            && self.is_due(&Topic::March(column), wait)
    }

    /// In one sentence. Those that went the same way share a clause.
    fn plain_marching(&mut self, stories: Vec<Story>) {
        let names = self.names;
        let mut marches: Vec<_> =
            stories.into_iter().filter_map(|it| Some((it.column, it.march?))).collect();
        marches.retain(|(column, march)| self.is_worth_telling(*column, march));
        marches.sort_by_key(|(_, march)| Reverse(march.troops.men));
        // Sore feet would get in the way of a second clause.
        if marches.len() > 1 {
            marches.iter_mut().for_each(|it| it.1.is_tiring = false);
        }
        let mut clauses: Vec<(Vec<ColumnId>, March)> = Vec::new();
        for (column, march) in marches {
            let told = march.told(names);
            match clauses.iter_mut().find(|(_, it)| it.told(names)[0].text == told[0].text) {
                Some((columns, _)) => columns.push(column),
                None => clauses.push((vec![column], march)),
            }
        }
        clauses.truncate(MOST_MARCHES);
        let each = clauses.iter().enumerate().flat_map(|(place, (columns, march))| {
            let who = list(columns.iter().map(|&it| names.column(it)));
            match place {
                0 if columns.len() == 1 => [self.who(columns[0]), march.told(names)],
                0 => [wordings!["{who}"], march.told(names)],
                _ => [wordings![", and {who}"], march.told_after(&clauses[0].1, names)],
            }
        });
        let sentence: Vec<_> = match &clauses[..] {
            [(ones, one), (others, other)]
                if one.goal() == other.goal() && names.place(one.goal()).is_some() =>
            {
                let who = list(ones.iter().chain(others).map(|&it| names.column(it)));
                let goal = names.area(one.goal());
                vec![wordings!["{who} converged on {goal}"]]
            }
            _ => each.collect(),
        };
        if self.try_to_say(&sentence) {
            for (columns, march) in clauses {
                for column in columns {
                    self.memory.mention(Topic::March(column), self.turn);
                    self.memory.whereabouts.insert(column, march.goal());
                }
            }
        }
    }

    /// Two deeds share a sentence. The first has the column for its subject, and later ones "we"
    /// if it is most of the army. "They" could be taken for the last troops named.
    fn tell_the_story(&mut self, mut story: Story) {
        let (names, who) = (self.names, self.names.column(story.column));
        // There is no need to march to a place that has just been named.
        let is_named = |march: &March| match story.parts.last() {
            Some(Part::Deed(deed)) => deed[0].text.contains(&names.area(march.goal())),
            _ => false,
        };
        let march = story.march.take().filter(|it| it.gets_anywhere(names) && !is_named(it));
        story.parts.extend(march.map(|it| Part::Deed(it.told(names))));
        self.memory.mention(Topic::March(story.column), self.turn);
        self.memory.whereabouts.extend(story.end.map(|at| (story.column, at)));
        let is_the_army = story.men > self.memory.army / 2;
        let we = if is_the_army { wordings!["we"] } else { wordings!["{who}"] };
        let then = wordings![" then"];
        let (mut sentences, mut is_open, mut subject) =
            (Vec::<Vec<Wordings>>::new(), false, self.who(story.column));
        for part in story.parts {
            (is_open, subject) = match (part, sentences.last_mut()) {
                (Part::Deed(deed), Some(last)) if is_open => {
                    last.extend([wordings![", and"], deed]);
                    (false, subject)
                }
                (Part::Deed(deed), _) => {
                    sentences.push(vec![subject, deed]);
                    (true, each_with(&we, &then))
                }
                (Part::Tail(tail), Some(last)) => {
                    last.push(tail);
                    (false, we.clone())
                }
                (Part::Tail(_), None) => continue,
                (Part::Sentence(sentence), _) => {
                    sentences.push(vec![sentence]);
                    (false, wordings!["{who}"])
                }
            };
        }
        for sentence in sentences {
            match story.matters {
                true => self.say(&sentence),
                // What follows would make no sense without it.
                false if !self.try_to_say(&sentence) => return,
                false => {}
            }
        }
    }

    /// Whole turns in which there was nothing else to say.
    pub fn lull(&mut self, episode: &Episode) {
        let names = self.names;
        let is_long = episode.turn > episode.first_turn;
        let is_at_peace = self.memory.sieges.values().all(|it| it.besieger.is_none());
        let is_news = !self.memory.is_whole || (is_long && is_at_peace);
        let is_still = episode.is_whole && !episode.has_marching() && self.is_silent() && is_news;
        let idle = episode.campaign_events().find_map(|event| match *event {
            Event::Halted { column, at, cause, .. } => Some((column, at, Some(cause))),
            Event::Rested { column, at, .. } | Event::StoodFast { column, at } => {
                Some((column, at, None))
            }
            _ => None,
        });
        let Some((column, at, cause)) = idle.filter(|_| is_still) else { return };
        // A halt was told when it began.
        if self.memory.is_whole && (cause.is_some() || !self.takes_up(Refrain::Lull)) {
            return;
        }
        let (who, at) = (names.column(column), names.about(at));
        let time = names.turns(episode.turn - episode.first_turn + 1);
        let doing = match cause {
            Some(Delay::Supply) => wordings!["{who} waited for supplies {at}",],
            Some(Delay::Cataract) => wordings!["{who} lay held up {at}", "{who} had to wait {at}"],
            None => wordings!["{who} rested {at}", "{who} lay quiet {at}"],
        };
        let lull = if is_long { wordings![" for {time}"] } else { Vec::new() };
        self.may_say(&[doing, lull]);
    }
}
