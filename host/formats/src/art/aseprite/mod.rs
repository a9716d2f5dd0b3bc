//! Aseprite files. `file` reads one into layers and cels, `cels` paints a cel, and this module
//! chooses the cels that each frame shows.

mod blend;
mod cels;
mod file;
mod reader;

use cartwheel_core::gfx::{Animation, Picture};
use cartwheel_core::suggest_or_list;

use cels::Painter;
use file::{Layer, Sprite};

pub(super) fn is_aseprite(bytes: &[u8]) -> bool {
    bytes.get(4..6) == Some(&[0xE0, 0xA5])
}

/// Every frame, top to bottom: of the visible layers, or of the layer or group named `only`.
pub(super) fn decode(bytes: &[u8], only: Option<&str>) -> Result<Picture, String> {
    let sprite = Sprite::read(bytes)?;
    let shown = shown_layers(&sprite.layers, only)?;
    let painter = Painter::new(&sprite)?;

    let frame_size = sprite.width * sprite.height;
    let mut pixels = vec![[0; 4]; frame_size * sprite.frames.len()];
    for (frame, canvas) in sprite.frames.iter().zip(pixels.chunks_mut(frame_size)) {
        // A cel's z-index moves it up or down by that many layers, and also settles a tie.
        let mut cels: Vec<_> = frame.cels.values().filter(|cel| shown[cel.layer]).collect();
        cels.sort_by_key(|cel| (cel.layer as i32 + cel.z_index, cel.z_index));
        for cel in cels {
            painter.paint(cel, canvas)?;
        }
    }

    let durations = sprite.frames.iter().map(|frame| frame.duration).collect();
    let animation = Animation { durations, tags: sprite.tags };
    Ok(Picture::from_rgba(sprite.width as u32, pixels.as_flattened(), Some(animation)))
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
