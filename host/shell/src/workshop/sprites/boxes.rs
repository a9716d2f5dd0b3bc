//! The two dialogs that are neither a list nor a line of text.

use super::document::Paint;
use super::lua;
use super::palette::hex;
use super::sheet::Sheet;
use super::tools::Toolbox;
use super::view::draw_swatch;
use crate::ui::Area;
use crate::workshop::dialogs::{Answer, done_button, frame, show_lua};
use crate::workshop::ui::Ui;

/// Sliders for the colour in hand. It is answered if the player would rather type the colour.
pub fn mixer(ui: &mut Ui, toolbox: &mut Toolbox) -> Answer<()> {
    let Some(inside) = frame(ui, ui.say("Mix a colour"), 84) else { return Answer::Cancelled };
    let mut channels = toolbox.paint.color.rotate_left(8).to_be_bytes();
    let names = [ui.say("Red"), ui.say("Green"), ui.say("Blue"), ui.say("Opacity")];
    for (row, name) in names.into_iter().enumerate() {
        let bar = Area::new(inside.x, inside.y + 16 * row as i32, inside.width - 44, 14);
        let mut value = f64::from(channels[row]);
        if ui.slider(bar, (name, &channels[row].to_string()), &mut value, 0.0..=255.0) {
            if channels[3] == 0 {
                // Mixing from transparent would otherwise show nothing.
                channels[3] = u8::MAX;
            }
            channels[row] = value.round() as u8;
            toolbox.take_paint(Paint::of(u32::from_be_bytes(channels).rotate_right(8)));
        }
    }
    let color = toolbox.paint.color;
    draw_swatch(ui, Area::new(inside.right() - 40, inside.y, 40, 62), color);

    let left = Area::new(inside.x, inside.bottom() - 16, inside.width / 2 - 2, 16);
    ui.tip(left, ui.say("Type a colour"));
    if ui.button(left, &format!("#{}", hex(color)), false) {
        return Answer::Given(());
    }
    if done_button(ui, inside) { Answer::Cancelled } else { Answer::Waiting }
}

/// Shows the Lua that uses a picture. It says whether it is still open.
pub fn code(ui: &mut Ui, sheet: &Sheet) -> bool {
    show_lua(ui, &lua::loading_line(sheet), &lua::drawing_call(sheet), &[])
}
