//! Aseprite files. `file` reads one into layers and cels, `cels` paints a cel, and this module
//! chooses the cels that each frame shows.

mod cels;
mod chunks;
mod file;
mod reader;

use cartwheel_core::gfx::{Animation, Picture};
use cartwheel_core::suggest_or_list;
use cartwheel_sdk::gfx::ImageOptions;

use super::bitmap::NOT_INDEXED;
use super::blend::Rgba;
use super::frames::PAINT_LIMIT;
use cels::Painter;
use file::{Layer, Sprite};

pub(super) fn is_aseprite(bytes: &[u8]) -> bool {
    bytes.get(4..6) == Some(&[0xE0, 0xA5])
}

/// Every frame, top to bottom: of the visible layers, or of the layer or group that `options` names.
pub(super) fn decode(bytes: &[u8], options: &ImageOptions) -> Result<Picture, String> {
    let sprite = Sprite::read(bytes)?;
    if options.indexed && sprite.bytes_per_pixel != 1 {
        return Err(NOT_INDEXED.into());
    }
    let shown = shown_layers(&sprite.layers, options.layer.as_deref())?;
    let mut painter = Painter::new(&sprite, options.indexed)?;
    let mut stack = GroupStack { sprite: &sprite, open: Vec::new(), painted: 0 };

    let mut pixels = Vec::new();
    let mut indexes = Vec::new();
    for frame in &sprite.frames {
        painter.palette = &frame.palette;
        let mut canvas = vec![[0; 4]; sprite.width * sprite.height];
        // A cel's z-index moves it up or down by that many layers, and also settles a tie.
        let mut cels: Vec<_> = frame.cels.values().filter(|cel| shown[cel.layer]).collect();
        cels.sort_by_key(|cel| (cel.layer as i32 + cel.z_index, cel.z_index));
        for cel in cels {
            let around = std::iter::successors(Some(cel.layer), |&at| sprite.layers[at].group);
            let is_merged =
                |&at: &usize| shown[at] && sprite.layers[at].is_isolated && !options.indexed;
            let mut groups: Vec<usize> = around.filter(is_merged).collect();
            groups.reverse();
            painter.paint(cel, stack.enter(&groups, &mut canvas)?)?;
        }
        stack.enter(&[], &mut canvas)?;

        let start = pixels.len();
        stretch(&sprite, &canvas, &mut pixels);
        for pixel in pixels[start..].iter_mut().filter(|_| options.indexed) {
            let [index, _, _, alpha] = *pixel;
            let [red, green, blue, _] =
                frame.palette.get(usize::from(index)).copied().unwrap_or_default();
            *pixel = [red, green, blue, alpha];
            indexes.push(index);
        }
    }

    let width = (sprite.width * sprite.stretch.0) as u32;
    let durations = sprite.frames.iter().map(|frame| frame.duration).collect();
    let animation = Animation { durations, tags: sprite.tags, slices: sprite.slices };
    let picture = Picture::from_rgba(width, pixels.as_flattened(), Some(animation));
    Ok(if options.indexed { picture.with_indexes(indexes) } else { picture })
}

/// Adds a frame to `pixels`, with its own pixels as wide and high as Aseprite shows them.
fn stretch(sprite: &Sprite, frame: &[Rgba], pixels: &mut Vec<Rgba>) {
    for row in frame.chunks(sprite.width) {
        for _ in 0..sprite.stretch.1 {
            for &pixel in row {
                pixels.extend(std::iter::repeat_n(pixel, sprite.stretch.0));
            }
        }
    }
}

/// The groups whose layers are being merged, outermost first, each on a canvas of its own.
struct GroupStack<'a> {
    sprite: &'a Sprite<'a>,
    open: Vec<(usize, Vec<Rgba>)>,
    painted: u64,
}

impl GroupStack<'_> {
    /// The canvas for a cel that is within these groups. Any others are finished first.
    fn enter<'a>(
        &'a mut self,
        groups: &[usize],
        frame: &'a mut [Rgba],
    ) -> Result<&'a mut [Rgba], String> {
        let kept =
            self.open.iter().zip(groups).take_while(|(open, group)| open.0 == **group).count();
        while self.open.len() > kept {
            let (group, merged) = self.open.remove(self.open.len() - 1);
            let Layer { mode, opacity, .. } = self.sprite.layers[group];
            let below = self.open.last_mut().map_or(&mut *frame, |(_, canvas)| canvas);
            for (under, over) in below.iter_mut().zip(merged).filter(|(_, over)| over[3] != 0) {
                *under = mode.blend(*under, over, opacity.into());
            }
        }
        for &group in &groups[kept..] {
            self.painted += frame.len() as u64;
            if self.painted > PAINT_LIMIT {
                return Err(format!("its groups hold more than {PAINT_LIMIT} pixels"));
            }
            self.open.push((group, vec![[0; 4]; frame.len()]));
        }
        Ok(self.open.last_mut().map_or(frame, |(_, canvas)| canvas))
    }
}

/// Whether each layer is drawn. A layer that is asked for by name is drawn even if it is hidden.
fn shown_layers(layers: &[Layer], only: Option<&str>) -> Result<Vec<bool>, String> {
    let mut chosen = None;
    if let Some(name) = only {
        chosen = layers.iter().position(|layer| layer.name == name);
        if chosen.is_none() {
            let hint = suggest_or_list(name, "layers", layers.iter().map(|layer| &layer.name));
            return Err(format!("no layer \"{name}\"{hint}"));
        }
    }

    let mut shown = Vec::new();
    for (index, layer) in layers.iter().enumerate() {
        // A group comes before its contents, so its answer is known by now.
        let is_group_shown = match layer.group {
            Some(group) => shown[group],
            None => chosen.is_none(),
        };
        shown.push(chosen == Some(index) || (layer.visible && is_group_shown));
    }
    Ok(shown)
}
