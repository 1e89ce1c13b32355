//! The marks that lists put before a line.

const BULLETS: &str = "-*•·◦▪‣–—+>o";

/// Also takes off the marks that a blog or Markdown puts round a heading.
pub fn without_bullet(text: &str) -> (&str, bool) {
    let bulleted = text
        .strip_prefix(|letter| BULLETS.contains(letter))
        .filter(|rest| rest.starts_with(' ') || text.starts_with(['•', '·']));
    let bulleted = bulleted
        .or_else(|| text.strip_prefix('-').filter(|rest| rest.starts_with(char::is_alphanumeric)));
    (bulleted.unwrap_or(text).trim_matches(|letter| " #*_=".contains(letter)), bulleted.is_some())
}
