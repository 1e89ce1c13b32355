//! Scans and photographs: the right way up, and small enough to keep inside a game.

use std::io::Cursor;
use std::sync::Mutex;

use image::codecs::jpeg::JpegEncoder;
use image::metadata::Orientation;
use image::{
    DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader, Limits, Rgb, RgbImage,
};

pub const MOST_PICTURE_MEGABYTES: usize = 64;
const MOST_MEGAPIXELS: u64 = 80;
/// Enough for the largest picture with transparency, and well within what the program may use.
const MOST_DECODED_BYTES: u64 = 330 << 20;
/// In pixels, once scaled down: a map is zoomed into, and a photograph for the diary is not.
const LONGEST_MAP: u32 = 3000;
const LONGEST_SNAPSHOT: u32 = 1600;
const QUALITY: u8 = 82;

/// One picture at a time, since each can take hundreds of megabytes.
static DARKROOM: Mutex<()> = Mutex::new(());

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum BadPicture {
    #[error("That is not a JPEG, PNG or WebP picture. Save it as one of those.")]
    Format,
    #[error(
        "That picture is {0} by {1} pixels, which is too large. Scale it down to 10,000 by 7,000 or less."
    )]
    TooLarge(u32, u32),
    #[error("That picture is damaged or cut short, and cannot be read.")]
    Damaged,
}

/// A map as JPEG. One that is already as it should be comes back byte for byte.
pub fn prepare_map_picture(bytes: &[u8]) -> Result<Vec<u8>, BadPicture> {
    within(LONGEST_MAP, bytes)
}

/// The same, for a photograph in the diary.
pub fn prepare_photograph(bytes: &[u8]) -> Result<Vec<u8>, BadPicture> {
    within(LONGEST_SNAPSHOT, bytes)
}

fn within(longest: u32, bytes: &[u8]) -> Result<Vec<u8>, BadPicture> {
    let format = image::guess_format(bytes).ok();
    let format = format
        .filter(|format| [ImageFormat::Jpeg, ImageFormat::Png, ImageFormat::WebP].contains(format))
        .ok_or(BadPicture::Format)?;
    let _turn = DARKROOM.lock();
    let mut reader = ImageReader::with_format(Cursor::new(bytes), format);
    let mut limits = Limits::default();
    limits.max_alloc = Some(MOST_DECODED_BYTES);
    reader.limits(limits);
    let damaged = |_: ImageError| BadPicture::Damaged;
    let mut decoder = reader.into_decoder().map_err(damaged)?;
    let (width, height) = decoder.dimensions();
    if u64::from(width) * u64::from(height) > MOST_MEGAPIXELS * 1_000_000
        || decoder.total_bytes() > MOST_DECODED_BYTES
    {
        return Err(BadPicture::TooLarge(width, height));
    }
    let orientation = decoder.orientation().map_err(damaged)?;
    // What a camera notes, such as where it was, must not travel with an export.
    let has_notes = decoder.exif_metadata().map_err(damaged)?.is_some();
    let mut picture = DynamicImage::from_decoder(decoder).map_err(damaged)?;
    let is_small = width.max(height) <= longest;
    if format == ImageFormat::Jpeg
        && is_small
        && orientation == Orientation::NoTransforms
        && !has_notes
        && bytes.len() < 6 << 20
    {
        return Ok(bytes.to_vec());
    } else if !is_small {
        picture = picture.thumbnail(longest, longest);
    }
    picture.apply_orientation(orientation);
    let mut jpeg = Vec::new();
    JpegEncoder::new_with_quality(&mut jpeg, QUALITY)
        .encode_image(&on_white(picture))
        .map_err(damaged)?;
    Ok(jpeg)
}

/// In pixels.
pub fn size_of(jpeg: &[u8]) -> Result<(u32, u32), BadPicture> {
    ImageReader::with_format(Cursor::new(jpeg), ImageFormat::Jpeg)
        .into_dimensions()
        .map_err(|_| BadPicture::Damaged)
}

/// JPEG has no transparency, and would make it black.
fn on_white(picture: DynamicImage) -> RgbImage {
    let picture = picture.into_rgba8();
    RgbImage::from_fn(picture.width(), picture.height(), |x, y| {
        let [red, green, blue, alpha] = picture.get_pixel(x, y).0.map(u16::from);
        Rgb([red, green, blue].map(|colour| (255 - (255 - colour) * alpha / 255) as u8))
    })
}

#[cfg(test)]
pub mod tests {
    use image::{ImageEncoder, Rgba, RgbaImage};

    use super::*;

    /// Black on the left, and nothing on the right.
    pub fn sketch(width: u32, height: u32, format: ImageFormat) -> Vec<u8> {
        let picture = RgbaImage::from_fn(width, height, |x, _| {
            Rgba([0, 0, 0, if x < width / 2 { 255 } else { 0 }])
        });
        let mut bytes = Cursor::new(Vec::new());
        picture.write_to(&mut bytes, format).unwrap();
        bytes.into_inner()
    }

    /// Its size, and whether its top left and bottom right corners are dark.
    fn seen(jpeg: &[u8]) -> (u32, u32, [bool; 2]) {
        let picture =
            image::load_from_memory_with_format(jpeg, ImageFormat::Jpeg).unwrap().into_luma8();
        let (width, height) = picture.dimensions();
        (
            width,
            height,
            [(0, 0), (width - 1, height - 1)].map(|(x, y)| picture.get_pixel(x, y).0[0] < 128),
        )
    }

    #[test]
    fn a_large_picture_is_scaled_down_once_and_transparency_becomes_white() {
        for format in [ImageFormat::Png, ImageFormat::WebP] {
            let jpeg = prepare_map_picture(&sketch(6000, 40, format)).unwrap();
            assert_eq!(seen(&jpeg), (3000, 20, [true, false]));
            assert_eq!(prepare_map_picture(&jpeg).unwrap(), jpeg);
        }
    }

    #[test]
    fn a_photograph_is_turned_as_its_camera_says() {
        let picture = image::load_from_memory(
            &prepare_map_picture(&sketch(64, 32, ImageFormat::Png)).unwrap(),
        )
        .unwrap()
        .into_rgb8();
        let quarter_turn_to_the_left =
            b"II*\0\x08\0\0\0\x01\0\x12\x01\x03\0\x01\0\0\0\x08\0\0\0\0\0\0\0";
        let mut jpeg = Vec::new();
        let mut encoder = JpegEncoder::new(&mut jpeg);
        encoder.set_exif_metadata(quarter_turn_to_the_left.to_vec()).unwrap();
        encoder.encode_image(&picture).unwrap();
        assert_eq!(seen(&prepare_map_picture(&jpeg).unwrap()), (32, 64, [false, true]));
    }

    #[test]
    fn what_is_no_picture_or_would_fill_the_memory_is_refused() {
        let mut png = sketch(8, 8, ImageFormat::Png);
        assert_eq!(
            [prepare_map_picture(b"GIF89a"), prepare_map_picture(&png[..40])],
            [Err(BadPicture::Format), Err(BadPicture::Damaged)]
        );
        png[16..24].copy_from_slice(&[40_000_u32.to_be_bytes(), 30_000_u32.to_be_bytes()].concat());
        let checksum = crc32fast::hash(&png[12..29]);
        png[29..33].copy_from_slice(&checksum.to_be_bytes());
        assert_eq!(prepare_map_picture(&png), Err(BadPicture::TooLarge(40_000, 30_000)));
    }
}
