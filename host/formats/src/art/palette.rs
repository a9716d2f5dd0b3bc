//! A palette file: GIMP's `.gpl`, a `.hex` list, or a picture.

use cartwheel_core::{Fault, text};

use super::bitmap::{decode_picture, png_palette};
use crate::paths::extension;

const ENTRIES: usize = 256;

/// The colours of the file at `path`, as 0xRRGGBB.
pub(super) fn decode(path: &str, bytes: &[u8]) -> Result<Vec<u32>, Fault> {
    let colors = match extension(path).as_str() {
        "gpl" => from_lines(path, bytes, gpl_color, "red, green and blue from 0 to 255")?,
        "hex" => from_lines(path, bytes, hex_color, "a colour such as ff8800")?,
        _ => from_picture(bytes).map_err(|cause| Fault::in_file(path, cause))?,
    };
    match colors.len() {
        0 => Err(Fault::in_file(path, "the palette has no colours")),
        1..=ENTRIES => Ok(colors),
        _ => Err(Fault::in_file(path, format!("the palette has more than {ENTRIES} colours"))),
    }
}

/// What one line of a palette holds.
enum Line {
    Color(u32),
    Comment,
}

fn from_lines(
    path: &str,
    bytes: &[u8],
    read_line: fn(&str) -> Option<Line>,
    expected: &str,
) -> Result<Vec<u32>, Fault> {
    let mut colors = Vec::new();
    for (number, line) in (1..).zip(text::decode(path, bytes)?.lines().map(str::trim)) {
        match read_line(line) {
            Some(Line::Color(rgb)) if colors.len() <= ENTRIES => colors.push(rgb),
            None if !line.is_empty() => {
                return Err(Fault::at(path, number, format!("\"{line:.40}\" is not {expected}")));
            }
            _ => {}
        }
    }
    Ok(colors)
}

fn gpl_color(line: &str) -> Option<Line> {
    let headers = ["#", "GIMP Palette", "Name:", "Columns:", "Channels:"];
    if headers.iter().any(|header| line.starts_with(header)) {
        return Some(Line::Comment);
    }
    let mut fields = line.split_whitespace();
    let mut channel = || fields.next()?.parse().ok();
    Some(Line::Color(u32::from_be_bytes([0, channel()?, channel()?, channel()?])))
}

fn hex_color(line: &str) -> Option<Line> {
    if line.starts_with([';', '/']) || line.starts_with("# ") {
        return Some(Line::Comment);
    }
    let digits = line.strip_prefix('#').unwrap_or(line);
    let is_color = digits.len() == 6 && digits.chars().all(|digit| digit.is_ascii_hexdigit());
    u32::from_str_radix(digits, 16).ok().filter(|_| is_color).map(Line::Color)
}

/// A strip one pixel thick has an entry for each pixel, and any other indexed PNG has its own palette.
/// The rest have their colours in reading order.
fn from_picture(bytes: &[u8]) -> Result<Vec<u32>, String> {
    let picture = decode_picture(bytes)?;
    let pixels = picture.pixels();
    if picture.width().min(picture.height()) == 1 && pixels.len() <= ENTRIES {
        return Ok(pixels.iter().map(|pixel| pixel & 0xFF_FFFF).collect());
    }
    if let Some(own) = png_palette(bytes) {
        return Ok(own);
    }
    let mut colors = Vec::new();
    for run in pixels.chunk_by(u32::eq).filter(|run| run[0] != 0) {
        if !colors.contains(&(run[0] & 0xFF_FFFF)) {
            colors.push(run[0] & 0xFF_FFFF);
        }
        if colors.len() > ENTRIES {
            break;
        }
    }
    Ok(colors)
}
