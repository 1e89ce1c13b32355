//! From the bytes that an editor saved to plain text.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;
use serde::{Deserialize, Serialize};

use super::Problems;

/// Room for a campaign with the picture of its map.
const MOST_MEGABYTES: u64 = 16;
/// A parser's memory goes by the spaces, line ends and punctuation, at hundreds of bytes for each.
const MOST_MARKS: usize = 1_000_000;

/// The text of a file, and the name to call it by in messages.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Source {
    pub name: String,
    pub text: String,
}

impl Source {
    pub fn new(name: &str, text: &str) -> Self {
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
        // A word processor's spaces look like the plain ones that TOML asks for.
        Self { name: name.to_owned(), text: text.replace(['\u{a0}', '\u{202f}'], " ") }
    }

    pub fn open(path: &Path) -> Result<Self, Problems> {
        Self::read(path, File::open(path))
    }

    /// The same, where the caller has done the opening.
    pub fn read(path: &Path, file: io::Result<impl Read>) -> Result<Self, Problems> {
        let name = path.display().to_string();
        let bytes =
            file.and_then(read_bytes).map_err(|error| Problems::unreadable(&name, &error))?;
        Self::decode(&name, &bytes)
    }

    /// Reads UTF-8, UTF-16 with its mark, or a Windows code page, whichever the bytes are in.
    pub fn decode(name: &str, bytes: &[u8]) -> Result<Self, Problems> {
        if bytes.len() as u64 > MOST_MEGABYTES << 20 {
            let message = format!("it is larger than the {MOST_MEGABYTES} MB allowed for text");
            return Err(Problems::about(name, message));
        }
        let (text, ..) = encoding_of(bytes).decode(bytes);
        if text.contains('\0') {
            return Err(Problems::about(
                name,
                "it is not a text file; save it as plain text in UTF-8",
            ));
        }
        let marks = text.bytes().filter(|byte| byte.is_ascii() && !byte.is_ascii_alphanumeric());
        if marks.count() > MOST_MARKS {
            let message = "it has more than the million spaces and punctuation marks allowed";
            return Err(Problems::about(name, message));
        }
        Ok(Self::new(name, &text))
    }
}

/// A file, or enough of it to show that it is too large.
pub fn read_bytes(file: impl Read) -> io::Result<Vec<u8>> {
    read_up_to(file, MOST_MEGABYTES as usize)
}

/// The same, with another limit.
pub fn read_up_to(file: impl Read, megabytes: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.take(((megabytes as u64) << 20) + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// A byte-order mark overrides it, when the bytes are decoded.
fn encoding_of(bytes: &[u8]) -> &'static Encoding {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    detector.guess(None, Utf8Detection::Allow)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_usual_encoding_reads_the_same() {
        let text = "name = \"21e Légère, à Saint-Étienne\"\r\n";
        let utf16 = |bytes: fn(u16) -> [u8; 2], mark: &str| -> Vec<u8> {
            format!("{mark}{text}").encode_utf16().flat_map(bytes).collect()
        };
        for bytes in [
            text.as_bytes().to_vec(),
            format!("\u{feff}{text}").into_bytes(),
            utf16(u16::to_le_bytes, "\u{feff}"),
            utf16(u16::to_be_bytes, "\u{feff}"),
            encoding_rs::WINDOWS_1252.encode(text).0.to_vec(),
        ] {
            assert_eq!(Source::decode("a", &bytes).unwrap().text, text.replace('\r', ""));
        }
    }

    #[test]
    fn text_too_large_or_too_intricate_is_refused_before_it_is_parsed() {
        let fault = |text: String| Source::decode("a", text.as_bytes()).unwrap_err().to_string();
        assert!(fault("a".repeat(17 << 20)).contains("16 MB"));
        assert!(fault("1,".repeat(MOST_MARKS + 1)).contains("punctuation"));
    }

    #[test]
    fn a_picture_is_not_text_and_nor_is_utf_16_without_its_mark() {
        assert!(Source::decode("a", b"a\0=\x001\0").unwrap_err().to_string().contains("in UTF-8"));
        let error = Source::decode("map.png", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR").unwrap_err();
        assert_eq!(
            error.to_string(),
            "map.png: it is not a text file; save it as plain text in UTF-8"
        );
    }
}
