//! The diary's memory of its own sentences, so that it does not keep to one way of saying a thing.

use rustc_hash::FxHashMap;

use crate::base::words::capitalised;
use crate::systems::campaign::Turn;

/// The turns after which a reader has forgotten a form of words.
const MEMORY: Turn = 60;
/// The most combinations that are tried for a sentence.
const PATIENCE: usize = 500;

/// Some words, and their form: what is left with the names and numbers taken out.
#[derive(Clone, Default)]
pub struct Phrase {
    form: String,
    pub text: String,
}

/// The ways of saying one thing, the plainest first.
pub type Wordings = Vec<Phrase>;

/// Each is a format string, and that is its form.
macro_rules! wordings {
    ($($pattern:literal),* $(,)?) => {
        vec![$($crate::prose::voice::Phrase::new($pattern, format!($pattern))),*]
    };
}
pub(crate) use wordings;

impl Phrase {
    pub fn new(pattern: &str, text: String) -> Self {
        let outside_the_braces = pattern.split(['{', '}']).step_by(2);
        Self { form: outside_the_braces.collect::<Vec<_>>().join("_"), text }
    }

    pub fn is_like(&self, other: &Self) -> bool {
        self.form == other.form
    }

    pub fn then(mut self, next: &Self) -> Self {
        self.form += &next.form;
        self.text += &next.text;
        self
    }
}

/// Each of some wordings with each of some that follow.
pub fn each_with(firsts: &[Phrase], seconds: &[Phrase]) -> Wordings {
    // Both move on from one to the next, so that neighbours share neither half.
    let pairs = (0..seconds.len()).flat_map(|round| {
        let each = firsts.iter().enumerate();
        each.map(move |(place, first)| {
            first.clone().then(&seconds[(place + round) % seconds.len()])
        })
    });
    if seconds.is_empty() { firsts.to_vec() } else { pairs.collect() }
}

/// Each of some wordings, after words that do not vary.
pub fn led_by(words: &str, rest: &[Phrase]) -> Wordings {
    rest.iter().map(|it| Phrase::new("{}", words.into()).then(it)).collect()
}

pub struct Voice {
    /// The times that a sentence may have one form.
    most: usize,
    today: Turn,
    /// The turns in which each form has been used, for a whole sentence and for a part of one.
    sentences: FxHashMap<String, Vec<Turn>>,
    parts: FxHashMap<String, Vec<Turn>>,
}

impl Voice {
    pub fn new(most: usize) -> Self {
        Self { most, today: 0, sentences: FxHashMap::default(), parts: FxHashMap::default() }
    }

    pub fn turn_to(&mut self, turn: Turn) {
        self.today = turn;
    }

    /// A sentence with one wording for each part. A part that has none is left out.
    pub fn say(&mut self, parts: &[Wordings]) -> String {
        let (_, chosen) = self.choose(parts);
        self.utter(&chosen)
    }

    /// The same for something that need not be said. It is not, once its wordings are worn out.
    pub fn may_say(&mut self, parts: &[Wordings]) -> Option<String> {
        let (uses, chosen) = self.choose(parts);
        (uses < self.most && !chosen.is_empty()).then(|| self.utter(&chosen))
    }

    pub fn is_worn_out(&self, sentence: &Phrase) -> bool {
        self.uses(&self.sentences, &sentence.form) >= self.most
    }

    fn uses(&self, of: &FxHashMap<String, Vec<Turn>>, form: &str) -> usize {
        let turns = of.get(form).map_or(&[][..], Vec::as_slice);
        turns.len() - turns.partition_point(|&turn| turn.saturating_add(MEMORY) < self.today)
    }

    /// The freshest wording of each part, unless the whole would be stale. It comes with the uses of that.
    fn choose<'a>(&self, parts: &'a [Wordings]) -> (usize, Vec<&'a Phrase>) {
        let mut earlier = Vec::new();
        let ranked = parts.iter().filter(|it| !it.is_empty()).map(|wordings| {
            let mut ranked: Vec<_> = wordings.iter().collect();
            ranked.sort_by_cached_key(|it| {
                (earlier.contains(&&it.form), self.uses(&self.parts, &it.form))
            });
            earlier.push(&ranked[0].form);
            ranked
        });
        let ranked: Vec<_> = ranked.collect();
        let combinations = ranked.iter().fold(1_usize, |all, part| all.saturating_mul(part.len()));
        let mut each = (0..combinations.min(PATIENCE)).map(|mut number| {
            let pick = |part: &Vec<&'a Phrase>| {
                let place = number % part.len();
                number /= part.len();
                part[place]
            };
            let chosen: Vec<_> = ranked.iter().map(pick).collect();
            (self.uses(&self.sentences, &whole(&chosen).form), chosen)
        });
        let fresh = each.clone().find(|it| it.0 < self.most);
        fresh.or_else(|| each.by_ref().min_by_key(|it| it.0)).unwrap_or_default()
    }

    fn utter(&mut self, chosen: &[&Phrase]) -> String {
        for part in chosen {
            self.parts.entry(part.form.clone()).or_default().push(self.today);
        }
        let Phrase { form, text } = whole(chosen);
        self.sentences.entry(form).or_default().push(self.today);
        capitalised(&text) + if text.ends_with('.') { "" } else { "." }
    }
}

fn whole(parts: &[&Phrase]) -> Phrase {
    parts.iter().fold(Phrase::default(), |whole, part| whole.then(part))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wordings_take_turns_and_what_need_not_be_said_is_dropped_when_they_are_worn_out() {
        let mut voice = Voice::new(2);
        let mut tell = |town: &str| voice.may_say(&[wordings!["we took {town}", "{town} fell"]]);
        let told: Vec<_> = ["A", "B", "C", "D", "E"].into_iter().filter_map(&mut tell).collect();
        assert_eq!(told, ["We took A.", "B fell.", "We took C.", "D fell."]);
        let town = "F";
        assert_eq!(voice.say(&[wordings!["we took {town}", "{town} fell"]]), "We took F.");
        voice.turn_to(MEMORY + 1);
        assert!(voice.may_say(&[wordings!["{town} fell"]]).is_some());
    }
}
