//! The console's small icons.

use std::sync::LazyLock;

use cartwheel_sdk::gfx::Image;

/// An icon of `assets/icons.txt`, in reading order.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Icon {
    Close,
    Left,
    Right,
    Up,
    Down,
    Play,
    Pause,
    Rewind,
    Forward,
    Restart,
    Loop,
    Sliders,
    Gear,
    Pad,
    Cup,
    Clock,
    Camera,
    Cart,
    Power,
    Warning,
    Tick,
    Star,
    Prompt,
    Save,
    Folder,
    Search,
    Undo,
    More,
    Medal,
    Calendar,
}

impl Icon {
    pub(super) fn sheet() -> &'static Image {
        static SHEET: LazyLock<Image> = LazyLock::new(|| {
            let rows = include_str!("../../assets/icons.txt").lines().filter(|row| !row.is_empty());
            let text = rows.collect::<Vec<_>>().join("\n").replace(' ', "");
            let sheet = Image::from_text(&text, &[('#', 0)]).and_then(|all| all.with_cell(7, 7));
            sheet.expect("the icons are well formed")
        });
        &SHEET
    }
}
