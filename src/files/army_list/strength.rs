//! Strengths in words: `c.600`, `1.450`, `150 men, 6 guns`, `6 x 9pdr`, `2 bns of 500`.

use super::vocabulary::Words;
use crate::base::words::{number, whole_number};

const MEN: &str = "men,man,sabres,sabers,bayonets,muskets,lances,rifles,ranks,rank,strong,troopers,troops,soldiers,gunners,crew,officers,\
    effectives,hommes,h,hombres,homens,mann,uomini,strength,or,ors";
const GUNS: &str =
    "guns,gun,cannon,cannons,canons,canones,pieces,piezas,pcs,howitzer*,how,geschutze,kanonen";
const CALIBRES: &str = "pdr,pdrs,pounder,pounders,pr,prs,lb,lbs,lber,lbers,inch";
const PARTS: &str = "bn,bns,btn,btns,batt,batts,battalion*,bataillon*,sq,sqn,sqns,sqdn,sqdns,squadron*,escadron*,coy,coys,companies,company";
const FIGURES: &str = "fig,figs,figure,figures,bases,stands,points,pts";
const ROUGHLY: &str = "c,ca,circa,about,approx,approximately,around,some,over,under,nearly,roughly,est,estimated,env,environ,unos,etwa,perhaps,say";
const JOINING: &str = "and,with,plus,all,file,other,each,in,total,et,y,und";

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Strength {
    pub men: Option<u32>,
    pub guns: Option<u32>,
    /// Numbers with no word to say what they count.
    pub bare: Vec<u32>,
    pub doubts: Vec<String>,
}

#[derive(Clone, Debug, PartialEq)]
enum Token {
    Number(String),
    Word(String),
    Dash,
}

impl Strength {
    /// Nothing, unless the whole of the text is about strength.
    pub fn read(text: &str) -> Option<Self> {
        let tokens = tokens(text)?;
        let (mut strength, mut rest) = (Self::default(), &tokens[..]);
        let (mut times, mut label) = (None, None);
        while let Some((token, after)) = rest.split_first() {
            rest = after;
            let digits = match token {
                Token::Number(digits) => digits,
                Token::Word(word) if is(word, MEN) || is(word, GUNS) => {
                    label = Some(word.as_str());
                    continue;
                }
                Token::Word(word) if is(word, ROUGHLY) || is(word, JOINING) => continue,
                _ => return None,
            };
            let amount = strength.amount(digits, &mut rest, text)?;
            let noun = rest.iter().map_while(Token::word).find(|word| !is(word, JOINING));
            let skip_noun = |rest: &mut &[Token]| {
                let place =
                    rest.iter().position(|token| token.word() == noun).map_or(0, |place| place + 1);
                *rest = &rest[place..];
            };
            match noun.filter(|noun| !is(noun, ROUGHLY)).or(label.take()) {
                Some("x") => {
                    skip_noun(&mut rest);
                    times = amount;
                }
                Some(word) if is(word, PARTS) => {
                    skip_noun(&mut rest);
                    if let [Token::Word(word), after @ ..] = rest
                        && ["of", "x", "at"].contains(&word.as_str())
                    {
                        (times, rest) = (amount, after);
                    }
                }
                Some(word) if is(word, CALIBRES) => {
                    skip_noun(&mut rest);
                    // "6 9pdrs" leaves its 6 bare.
                    add(&mut strength.guns, Some(times.take().or_else(|| strength.bare.pop())?));
                }
                Some(word) if is(word, FIGURES) => {
                    skip_noun(&mut rest);
                    strength.doubts.push(format!(
                        "\"{}\" is not in men, so no strength is taken from it.",
                        text.trim()
                    ));
                }
                kind => {
                    let amount =
                        amount.map(|amount| amount.saturating_mul(times.take().unwrap_or(1)));
                    match kind {
                        Some(word) if is(word, GUNS) => add(&mut strength.guns, amount),
                        Some(word) if is(word, MEN) => add(&mut strength.men, amount),
                        Some(_) => return None,
                        None => strength.bare.extend(amount),
                    }
                    if kind.is_some() && kind == noun {
                        skip_noun(&mut rest);
                    }
                }
            }
        }
        tokens.iter().any(|token| matches!(token, Token::Number(_))).then_some(strength)
    }

    /// Whether some text begins as a strength does, and not as the end of a name might.
    pub fn may_begin(text: &str) -> bool {
        text.starts_with(|letter: char| letter.is_ascii_digit() || "~±".contains(letter))
            || tokens(text).is_some_and(|tokens| {
                tokens.first().and_then(Token::word).is_some_and(|word| is(word, ROUGHLY))
            })
    }

    pub fn is_given(&self) -> bool {
        self.men.is_some() || self.guns.is_some() || !self.bare.is_empty()
    }

    /// Its men, taking a bare number to be men.
    pub fn men_or_bare(&self) -> Option<u32> {
        self.men.or(self.bare.last().copied())
    }

    pub fn merge(&mut self, other: Self) {
        add(&mut self.men, other.men);
        add(&mut self.guns, other.guns);
        self.bare.extend(other.bare);
        self.doubts.extend(other.doubts);
    }

    /// A number, with any range or thousands after it. The inner `None` is one that is in doubt.
    fn amount(&mut self, digits: &str, rest: &mut &[Token], text: &str) -> Option<Option<u32>> {
        match (whole_number(digits), *rest) {
            (_, [Token::Word(word), after @ ..]) if word == "k" => {
                *rest = after;
                Some(
                    digits
                        .replace(',', ".")
                        .parse::<f64>()
                        .ok()
                        .map(|thousands| (thousands * 1000.0).round() as u32),
                )
            }
            (None, [Token::Word(word), ..]) if is(word, CALIBRES) => Some(None),
            (Some(low), [Token::Dash, Token::Number(high), after @ ..]) => {
                let middle = low.midpoint(whole_number(high).filter(|&high| high > low)?);
                self.doubts.push(format!(
                    "\"{}\" is a range, so its middle is taken: {}.",
                    text.trim(),
                    number(middle)
                ));
                *rest = after;
                Some(Some(middle))
            }
            (None, _) => {
                self.doubts.push(format!("\"{digits}\" is not a whole number, so no strength is taken from it. Write it in full, as in 1450."));
                Some(None)
            }
            (amount, _) => Some(amount),
        }
    }
}

impl Token {
    fn word(&self) -> Option<&str> {
        if let Self::Word(word) = self { Some(word) } else { None }
    }
}

fn is(word: &str, list: &str) -> bool {
    Words::of(word).has(list)
}

fn add(total: &mut Option<u32>, more: Option<u32>) {
    *total = more.map(|more| more.saturating_add(total.unwrap_or(0))).or(*total);
}

/// Nothing for text with a stroke between figures, as in a date or "1/3".
fn tokens(text: &str) -> Option<Vec<Token>> {
    let plain = deunicode::deunicode(&text.replace('±', "~")).to_lowercase();
    let (bytes, mut tokens, mut at) = (plain.as_bytes(), Vec::new(), 0);
    let run = |from: usize, test: fn(&u8) -> bool| {
        bytes.iter().skip(from).take_while(|byte| test(byte)).count()
    };
    while let Some(&byte) = bytes.get(at) {
        let start = at;
        at += run(at, u8::is_ascii_digit).max(run(at, u8::is_ascii_alphabetic)).max(1);
        if byte.is_ascii_digit() {
            loop {
                match (bytes.get(at), run(at + 1, u8::is_ascii_digit)) {
                    (Some(b'/' | b':'), 1..) => return None,
                    (Some(b' ' | b'\''), 3) if at - start <= 3 => at += 4,
                    (Some(b'.' | b','), digits @ 1..) => at += 1 + digits,
                    _ => break,
                }
            }
            tokens.push(Token::Number(plain[start..at].to_owned()));
        } else if byte.is_ascii_alphabetic() {
            tokens.push(if &plain[start..at] == "to" {
                Token::Dash
            } else {
                Token::Word(plain[start..at].to_owned())
            });
        } else if byte == b'-' && !bytes.get(at).is_some_and(u8::is_ascii_alphabetic) {
            tokens.push(Token::Dash);
        }
    }
    Some(tokens)
}
