//! Sixteen pixels at a time, in the processor's vector instructions.

use std::array::from_fn;

use bytemuck::cast;
use wide::{u8x16, u16x8};

pub(super) const LANES: usize = 16;

/// Sixteen colours, or a mask: 0xFF for each pixel that is drawn, and 0 for the rest.
pub(super) type Lanes = u8x16;

pub(super) const ALL: Lanes = Lanes::new([0xFF; LANES]);

/// The mask of the first `count` pixels.
#[inline(always)]
pub(super) fn first(count: usize) -> Lanes {
    static WINDOW: [[u8; LANES]; 2] = [[0xFF; LANES], [0; LANES]];
    load(WINDOW.as_flattened(), LANES - count.min(LANES))
}

/// `over` where the mask is set, and `under` elsewhere.
#[inline(always)]
pub(super) fn select(under: Lanes, over: Lanes, mask: Lanes) -> Lanes {
    under ^ (under ^ over) & mask
}

#[inline(always)]
pub(super) fn reversed(lanes: Lanes) -> Lanes {
    let pairs: u16x8 = cast(lanes);
    let [a, b, c, d, e, f, g, h] = (pairs << 8u32 | pairs >> 8u32).to_array();
    cast([h, g, f, e, d, c, b, a])
}

/// The sixteen bytes from `at` on, if there are so many. In a loop, this takes one comparison.
#[inline(always)]
pub(super) fn whole(plane: &[u8], at: usize) -> Option<Lanes> {
    let has_room = at < plane.len().saturating_sub(LANES - 1);
    if has_room { plane[at..].first_chunk().copied().map(Lanes::new) } else { None }
}

#[inline(always)]
pub(super) fn whole_mut(plane: &mut [u8], at: usize) -> Option<&mut [u8; LANES]> {
    let has_room = at < plane.len().saturating_sub(LANES - 1);
    if has_room { plane[at..].first_chunk_mut() } else { None }
}

/// The bytes from `at` on, with zeros for those past either end. A place before the start is one
/// that has wrapped below 0.
#[inline(always)]
pub(super) fn load(plane: &[u8], at: usize) -> Lanes {
    match whole(plane, at) {
        Some(lanes) => lanes,
        None => Lanes::new(load_at_an_end(plane, at).to_le_bytes()),
    }
}

#[cold]
fn load_at_an_end(plane: &[u8], at: usize) -> u128 {
    // The last row of every narrow sprite comes here, so the usual case is kept quick.
    match plane.last_chunk() {
        Some(last) if at < plane.len() => {
            u128::from_le_bytes(*last) >> (8 * (at + LANES - plane.len()))
        }
        _ => u128::from_le_bytes(from_fn(|lane| *plane.get(at.wrapping_add(lane)).unwrap_or(&0))),
    }
}

/// Writes the lanes that the mask has, from `at` on.
#[inline(always)]
pub(super) fn store(plane: &mut [u8], at: usize, lanes: Lanes, mask: Lanes) {
    match whole_mut(plane, at) {
        Some(under) => *under = select(Lanes::new(*under), lanes, mask).to_array(),
        None => store_at_the_end(&mut plane[at..], lanes, mask),
    }
}

#[cold]
fn store_at_the_end(rest: &mut [u8], lanes: Lanes, mask: Lanes) {
    let merged = select(load(rest, 0), lanes, mask);
    rest.copy_from_slice(&merged.as_array()[..rest.len()]);
}
