//! Numbers, dates and lists in plain English.

use jiff::civil::Date;

/// `15,000`
pub fn number(value: impl Into<u64>) -> String {
    let digits = value.into().to_string();
    let groups: Vec<_> = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
    groups.join(",")
}

/// Reads `1450`, `1,450`, `1.450`, `1 450`, or `1450.00` as a spreadsheet may leave it.
pub fn whole_number(text: &str) -> Option<u32> {
    let text = text.trim();
    let text = [".0", ".00", ",0", ",00"]
        .iter()
        .find_map(|zeros| text.strip_suffix(zeros))
        .unwrap_or(text);
    let groups: Vec<_> = text.split([',', '.', ' ', '\'', '\u{a0}', '\u{202f}']).collect();
    let leads = (1..=3).contains(&groups[0].len()) && !groups[0].starts_with('0');
    let in_thousands = leads && groups[1..].iter().all(|group| group.len() == 3);
    (groups.len() == 1 || in_thousands).then(|| groups.concat().parse().ok())?
}

/// `1 man`, `1,200 men`
pub fn men(count: u32) -> String {
    format!("{} {}", number(count), if count == 1 { "man" } else { "men" })
}

/// `no`, `three`, `14`
pub fn in_words(how_many: u64) -> String {
    const SMALL: [&str; 11] =
        ["no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];
    SMALL.get(how_many as usize).map_or_else(|| number(how_many), |&word| word.to_owned())
}

/// For a number with no noun after it: `none`, `three`, `14`
pub fn or_none(how_many: u64) -> String {
    if how_many == 0 { "none".into() } else { in_words(how_many) }
}

/// `one area`, `three areas`, `14 areas`
pub fn count(how_many: impl Into<u64>, noun: &str) -> String {
    let how_many = how_many.into();
    let figure = in_words(how_many);
    match noun.strip_suffix("ry") {
        _ if how_many == 1 => format!("{figure} {noun}"),
        Some(stem) => format!("{figure} {stem}ries"),
        None => format!("{figure} {noun}s"),
    }
}

/// One of several wordings. The same key always gives the same, and the next key another.
pub fn vary<T: Default, const N: usize>(key: usize, wordings: [T; N]) -> T {
    wordings.into_iter().nth(key % N.max(1)).unwrap_or_default()
}

/// `1st`, `2nd`, `11th`
pub fn ordinal(number: usize) -> String {
    let suffix = match (number % 10, number % 100) {
        (_, 11..=13) => "th",
        (1, _) => "st",
        (2, _) => "nd",
        (3, _) => "rd",
        _ => "th",
    };
    format!("{number}{suffix}")
}

/// `first`, `second`, `11th`
pub fn nth(number: usize) -> String {
    const FIRST: [&str; 10] = [
        "first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth",
        "tenth",
    ];
    FIRST.get(number.wrapping_sub(1)).map_or_else(|| ordinal(number), |&word| word.into())
}

/// `once`, `twice`, `three times`
pub fn times(how_many: usize) -> String {
    match how_many {
        1 => "once".into(),
        2 => "twice".into(),
        _ => count(how_many as u64, "time"),
    }
}

/// The word that files and commands use for one of a fixed set of things, such as `north-east`.
pub fn keyword(value: impl serde::Serialize) -> String {
    serde_json::to_value(value)
        .ok()
        .and_then(|word| word.as_str().map(str::to_owned))
        .unwrap_or_default()
}

/// `a, b and c`
pub fn list<S: AsRef<str>>(items: impl IntoIterator<Item = S>) -> String {
    let mut items: Vec<_> = items.into_iter().map(|item| item.as_ref().to_owned()).collect();
    match items.pop() {
        Some(last) if !items.is_empty() => format!("{} and {last}", items.join(", ")),
        last => last.unwrap_or_default(),
    }
}

/// The same for items that are clauses: `a, and b`, or `a, b, and c`.
pub fn clauses(items: impl IntoIterator<Item = String>) -> String {
    let mut items: Vec<_> = items.into_iter().collect();
    match items.pop() {
        Some(last) if !items.is_empty() => format!("{}, and {last}", items.join(", ")),
        last => last.unwrap_or_default(),
    }
}

/// `25 August 1798`
pub fn date(date: Date) -> String {
    date.strftime("%-d %B %Y").to_string()
}

/// To the nearest percent, but never rounded to a certainty that it is not.
pub fn percent(chance: f64) -> String {
    match (chance * 100.0).round() {
        0.0 if chance > 0.0 => "under 1%".to_owned(),
        0.0 => "0%".to_owned(),
        100.0 if chance < 1.0 => "over 99%".to_owned(),
        whole => format!("{whole}%"),
    }
}

/// With a true minus sign: `+2`, `0`, `−1`.
pub fn signed(value: impl Into<i64>) -> String {
    match value.into() {
        value @ 1.. => format!("+{value}"),
        value => value.to_string().replace('-', "−"),
    }
}

pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// For the name of a file: `upper-egypt-1798`.
pub fn slug(name: &str) -> String {
    let plain = deunicode::deunicode(name).to_lowercase();
    let words: Vec<_> =
        plain.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty()).collect();
    if words.is_empty() { "untitled".into() } else { words.join("-").chars().take(60).collect() }
}

/// A name such as "The flotilla", as it stands in the middle of a sentence.
pub fn in_sentence(name: &str) -> String {
    match name.split_once(' ') {
        Some((article @ ("The" | "A" | "An"), rest)) => {
            format!("{} {rest}", article.to_lowercase())
        }
        _ => name.to_owned(),
    }
}

/// The beginnings of the words for bodies of troops, which people's names seldom share.
const TROOPS: &str = "army artill band battalion batter brigade bedouin camel carabin cavalry chasseur column company \
    corps cuirassier detachment division drago flotilla foot force fusil garrison gendarme grenadier guard guerrill \
    guns highlander horse hussar infantry lancer legion levies mameluke marine militia regiment reserve rifle squadron \
    troop voltigeur volunteer wing buffs greys blues spearmen musketeer";

/// `the 24e de Ligne` and `the King’s Own`, but `Sillery’s battery` and `Freire`.
pub fn with_article(name: &str) -> String {
    let (name, plain) = (in_sentence(name), deunicode::deunicode(name).to_lowercase());
    let words: Vec<_> = plain.split_whitespace().collect();
    let is_troops = |word: &&str| TROOPS.split(' ').any(|stem| word.starts_with(stem));
    let owner = words.iter().position(|word| word.ends_with("'s") || word.ends_with('\''));
    let takes_one = match words[..] {
        [] | ["the" | "a" | "an", _, ..] => false,
        [first, ..] if first.starts_with(|letter: char| letter.is_ascii_digit()) => true,
        ["king's" | "queen's" | "emperor's" | "duke" | "earl", _, ..] => true,
        // The Army of the King's Road is nobody's, but Prince William's cavalry is his.
        _ if let Some(place) = owner => words[..place].iter().any(is_troops),
        // As in II Corps or G Battery.
        [first, _, ..] if first.len() == 1 || first.chars().all(|it| "ivx".contains(it)) => false,
        // As in Column 2, Force B or Von Bock.
        [_, last] if last.len() == 1 || last.parse::<u32>().is_ok() => false,
        [_] | ["von" | "van" | "de" | "don" | "la" | "le" | "sir" | "lord" | "general", ..] => {
            words.iter().any(is_troops)
        }
        _ => true,
    };
    if takes_one { format!("the {name}") } else { name }
}

/// Text that Markdown shows just as it is, on one line.
pub fn as_markdown(text: &str) -> String {
    let figures =
        text.len() - text.trim_start_matches(|letter: char| letter.is_ascii_digit()).len();
    let escaped = text.char_indices().flat_map(|(place, letter)| {
        let opens_a_block = (place == 0 && "-+=".contains(letter))
            || (place == figures && place > 0 && ".)".contains(letter));
        let is_markup = opens_a_block || "\\`*_[]<>|&!#~".contains(letter);
        is_markup.then_some('\\').into_iter().chain([if letter.is_control() {
            ' '
        } else {
            letter
        }])
    });
    escaped.collect()
}

/// The paragraphs of a text whose lines were wrapped by hand.
pub fn paragraphs(text: &str) -> Vec<String> {
    let lines: Vec<_> = text.lines().map(str::trim).collect();
    lines
        .split(|line| line.is_empty())
        .filter(|lines| !lines.is_empty())
        .map(|lines| lines.join(" "))
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn whole_numbers_are_read_with_any_thousands_mark_and_fractions_are_not() {
        assert_eq!(
            ["1450", "1,450", "1.450", " 1 450", "1450.00"].map(whole_number),
            [Some(1450); 5]
        );
        assert_eq!(["1.5", "0.250", "-3", "", "1,45", "99999999999"].map(whole_number), [None; 6]);
    }

    #[test]
    fn troops_take_an_article_and_people_do_not() {
        for name in [
            "24e de Ligne",
            "Guards",
            "Black Watch",
            "King’s German Legion",
            "Men of Mecca",
            "2nd Duke of Cornwall’s",
        ] {
            assert_eq!(with_article(name), format!("the {name}"));
        }
        for name in [
            "Freire",
            "Thomieres' division",
            "Thomières’ division",
            "Carlos de España’s division",
            "Von Bock",
            "Column 2",
        ] {
            assert_eq!(with_article(name), name);
        }
    }

    #[test]
    fn numbers_read_as_people_write_them() {
        assert_eq!(
            [0, 1, 999, 1000, 1_234_567].map(men),
            ["0 men", "1 man", "999 men", "1,000 men", "1,234,567 men"]
        );
        assert_eq!(
            [1_u8, 3, 14].map(|n| count(n, "area")),
            ["one area", "three areas", "14 areas"]
        );
        assert_eq!(
            [-0.0, 0.001, 0.417, 0.999, 1.0].map(percent),
            ["0%", "under 1%", "42%", "over 99%", "100%"]
        );
    }
}
