//! Several files as one, in a zip.

use std::io::{Cursor, Read, Write};

use zip::result::{ZipError, ZipResult};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

/// Each with its path.
pub type Files = Vec<(String, Vec<u8>)>;

const MOST_FILES: usize = 2_000;
const MOST_MEGABYTES: u64 = 1024;

#[derive(Debug, thiserror::Error)]
pub enum BadArchive {
    #[error("That backup is damaged or cut short, and nothing was taken from it ({0}).")]
    Unreadable(#[from] ZipError),
    #[error("That has more than the 2,000 files or the gigabyte allowed for a backup.")]
    TooLarge,
}

/// Games and pictures are compressed already.
pub fn zipped(files: Files) -> ZipResult<Vec<u8>> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    let stored = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
    for (name, bytes) in files {
        archive.start_file(name, stored)?;
        archive.write_all(&bytes)?;
    }
    Ok(archive.finish()?.into_inner())
}

pub fn is_zipped(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK")
}

pub fn unzipped(bytes: &[u8]) -> Result<Files, BadArchive> {
    let mut archive = ZipArchive::new(Cursor::new(bytes))?;
    let size = archive.decompressed_size().unwrap_or(u128::MAX);
    if archive.len() > MOST_FILES || size > (MOST_MEGABYTES << 20).into() {
        return Err(BadArchive::TooLarge);
    }
    let each = (0..archive.len()).map(|index| {
        let (file, mut bytes) = (archive.by_index(index)?, Vec::new());
        let (name, size) = (file.name()?.into_owned(), file.size());
        // One more than it owns to, so that its checksum is reached, and a false size found out.
        match file.take(size + 1).read_to_end(&mut bytes).map_err(ZipError::from)? as u64 == size {
            true => Ok((name, bytes)),
            false => Err(BadArchive::TooLarge),
        }
    });
    each.collect()
}
