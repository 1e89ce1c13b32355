//! An army in a few words, such as `french 15000 general=2 veteran`.

use crate::base::document::{did_you_mean, fold};
use crate::base::words::whole_number;
use crate::model::army::{BEST_RATING, MOST_MEN};
use crate::model::rules::{Key, Rules};
use crate::systems::off_table::Army;

const WORDS: [&str; 6] = ["general=1", "veteran", "raw", "tired", "forced-march", "unsupplied"];

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum ArmyError {
    #[error("an army is a profile and its men, such as \"french 15000 general=2 veteran\"")]
    Incomplete,
    #[error("{0}")]
    Profile(String),
    #[error("an army of no men cannot fight; give it at least 1")]
    NoMen,
    #[error("\"{0}\" is not a number of men; write a whole number from 1 to 10,000,000")]
    Men(String),
    #[error(
        "a general's rating is 1, 2 or 3, not \"{0}\"; leave it out for an army with no general"
    )]
    Rating(String),
    #[error("an army cannot be \"{0}\". {advice}", advice = did_you_mean(.0, WORDS))]
    Word(String),
    #[error("only the senior general counts; give \"general=\" once")]
    TwoGenerals,
}

pub fn army(text: &str, rules: &Rules) -> Result<Army, ArmyError> {
    let mut words = text.split_whitespace();
    let (Some(profile), Some(strength)) = (words.next(), words.next()) else {
        return Err(ArmyError::Incomplete);
    };
    let mut army = Army::new(Key::new(profile), 1);
    check_army(&army, rules)?;
    army.men = men(strength)?;
    for word in words {
        match fold(word).as_str() {
            "veteran" => army.veteran = true,
            "raw" => army.raw = true,
            "tired" => army.tired = true,
            "forced-march" => army.forced_march = true,
            "unsupplied" => army.unsupplied = true,
            _ => match word.split_once('=').filter(|(key, _)| fold(key) == "general") {
                Some(_) if army.general > 0 => return Err(ArmyError::TwoGenerals),
                Some((_, rating)) => {
                    let known =
                        rating.parse().ok().filter(|rating| (1..=BEST_RATING).contains(rating));
                    army.general = known.ok_or_else(|| ArmyError::Rating(rating.to_owned()))?;
                }
                None => return Err(ArmyError::Word(word.to_owned())),
            },
        }
    }
    Ok(army)
}

/// What [`army`] reads back as the same.
pub fn army_in_words(army: &Army) -> String {
    let general = (army.general > 0).then(|| format!("general={}", army.general));
    let states = [army.veteran, army.raw, army.tired, army.forced_march, army.unsupplied];
    let states = WORDS[1..].iter().zip(states).filter(|&(_, is)| is).map(|(&word, _)| word.into());
    let words = [army.profile.to_string(), army.men.to_string()].into_iter().chain(general);
    words.chain(states).collect::<Vec<_>>().join(" ")
}

/// Checks an army that was not read from words.
pub fn check_army(army: &Army, rules: &Rules) -> Result<(), ArmyError> {
    match rules.unknown_profile(&army.profile) {
        Some(fault) => Err(ArmyError::Profile(fault)),
        None if army.general > BEST_RATING => Err(ArmyError::Rating(army.general.to_string())),
        None => Ok(()),
    }
}

/// Reads a number of men. Thousands may be set off by commas, points or spaces.
pub fn men(text: &str) -> Result<u32, ArmyError> {
    match whole_number(text) {
        Some(0) => Err(ArmyError::NoMen),
        Some(men @ ..=MOST_MEN) => Ok(men),
        _ => Err(ArmyError::Men(text.to_owned())),
    }
}
