//! The console's own canvas, which lies over the cart's picture and has its own palette.

use cartwheel_sdk::gfx::{
    Align, BlitOptions, Canvas, Color, DEFAULT_PALETTE, Font, TextOptions, WIDTH, text_lines,
    text_size,
};

use super::theme::*;
use super::{Area, Icon};
use crate::picture::Picture;

/// The height of a row of text.
pub const LINE: i32 = 12;

/// The width of one line of text.
pub fn width_of(text: &str) -> i32 {
    text_size(text, &TextOptions::default()).0
}

/// From one line of a paragraph to the next. Chinese fills its rows, and needs a pixel between them.
fn leading(text: &str) -> i32 {
    LINE + i32::from(text.contains(|letter| letter >= '\u{2e80}'))
}

/// The lines that `text` takes in `width` pixels.
pub fn wrapped(text: &str, width: i32) -> Vec<&str> {
    text_lines(text, &TextOptions { wrap: Some(width), ..Default::default() })
}

/// Draws the console's screens.
pub struct Painter {
    pub canvas: Canvas,
    /// Every line of text in the picture, and the middle of it.
    pub written: Vec<(String, (i32, i32))>,
    /// Frames since the console started, for animation.
    pub time: u32,
}

impl Painter {
    /// A painter for this part of what the player sees.
    pub fn new(area: Area) -> Self {
        let mut canvas = Canvas::new(area.width, area.height);
        canvas.camera(area.x, area.y);
        Self { canvas, written: Vec::new(), time: 0 }
    }

    pub fn begin(&mut self, time: u32) {
        self.canvas.clear(CLEAR);
        self.written.clear();
        self.time = time;
    }

    /// Clears the canvas, for drawing another layer of the same picture.
    pub fn wipe(&mut self) {
        self.canvas.clear(CLEAR);
    }

    /// Lays what has been drawn over `picture`.
    pub fn lay_over(&self, picture: &mut Picture) {
        let width = picture.width as usize;
        let rows = self.canvas.pixels().chunks(width);
        for (row, below) in rows.zip(picture.rgba.as_chunks_mut::<4>().0.chunks_mut(width)) {
            if *row == [CLEAR; WIDTH as usize][..width] {
                continue;
            }
            for (&color, pixel) in row.iter().zip(below) {
                if let Some(rgb) = DEFAULT_PALETTE.get(usize::from(color)) {
                    *pixel = (rgb << 8 | 0xff).to_be_bytes();
                } else if color == SHADE {
                    *pixel = [pixel[0] / 5 + 10, pixel[1] / 5 + 10, pixel[2] / 5 + 24, 0xff];
                }
            }
        }
    }

    /// Darkens all that is drawn so far, and the picture below it.
    pub fn shade_all(&mut self, picture: &mut Picture) {
        self.lay_over(picture);
        self.canvas.clear(SHADE);
        self.written.clear();
    }

    pub fn fill(&mut self, area: Area, color: Color) {
        self.canvas.rect_fill(area.x, area.y, area.width, area.height, color);
    }

    /// Fills a rectangle but for its corner pixels.
    pub fn round(&mut self, area: Area, color: Color) {
        self.canvas.rect_fill(area.x + 1, area.y, area.width - 2, area.height, color);
        self.canvas.rect_fill(area.x, area.y + 1, area.width, area.height - 2, color);
    }

    /// A bordered box that stands out on any picture.
    pub fn plate(&mut self, area: Area, fill: Color, edge: Color) {
        self.round(area.inset(-1), INK);
        self.round(area, edge);
        self.round(area.inset(1), fill);
    }

    /// A box with a title bar and a close button. Its contents start 20 pixels down.
    pub fn panel(&mut self, area: Area, fill: Color, icon: Icon, title: &str) {
        self.plate(area, fill, EDGE);
        self.fill(Area::new(area.x + 1, area.y + 17, area.width - 2, 1), SELECTED);
        self.icon(icon, area.x + 6, area.y + 6, ACCENT);
        self.text_within(title, area.x + 18, area.y + 3, area.width - 36, ACCENT);
        let close = area.close_button();
        self.icon(Icon::Close, close.x + 3, close.y + 4, SOFT);
    }

    /// A panel for bad news.
    pub fn alarm(&mut self, area: Area, title: &str) {
        self.plate(area, PANEL, BAD_EDGE);
        self.round(Area::new(area.x + 1, area.y + 1, area.width - 2, 17), BAD_EDGE - 1);
        self.icon(Icon::Warning, area.x + 6, area.y + 6, ACCENT);
        self.text_within(title, area.x + 18, area.y + 3, area.width - 36, TEXT);
        let close = area.close_button();
        self.icon(Icon::Pause, close.x + 3, close.y + 4, BAD);
    }

    /// A small plate at the right, just above `bottom`. Gives its top.
    pub fn chip(&mut self, icon: Icon, text: &str, bottom: i32) -> i32 {
        let width = width_of(text) + 21;
        let area = Area::new(WIDTH - 3 - width, bottom - 19, width, 16);
        self.plate(area, PANEL, EDGE);
        self.icon(icon, area.x + 5, area.y + 5, ACCENT);
        self.text(text, area.x + 16, area.y + 2, TEXT);
        area.y
    }

    /// Draws a 7×7 icon.
    pub fn icon(&mut self, icon: Icon, x: i32, y: i32, color: Color) {
        let options = BlitOptions { tint: Some(color), ..Default::default() };
        self.canvas.sprite(Icon::sheet(), icon as i32 + 1, x, y, &options);
    }

    /// Draws a line of text, and gives its width.
    pub fn text(&mut self, text: &str, x: i32, y: i32, color: Color) -> i32 {
        self.aligned(text, x, y, color, Align::Left)
    }

    pub fn centred(&mut self, text: &str, x: i32, y: i32, color: Color) {
        self.aligned(text, x, y, color, Align::Center);
    }

    pub fn right(&mut self, text: &str, x: i32, y: i32, color: Color) -> i32 {
        self.aligned(text, x, y, color, Align::Right)
    }

    /// Draws a line of text, cut short with dots if it is wider than `width`.
    pub fn text_within(&mut self, text: &str, x: i32, y: i32, width: i32, color: Color) -> i32 {
        self.text(&shortened(text, width), x, y, color)
    }

    /// Draws as much of `text` as fits in `area`, and gives the height used.
    pub fn paragraph(&mut self, text: &str, area: Area, color: Color) -> i32 {
        let lines = wrapped(text, area.width);
        let shown = lines.len().min((area.height / LINE).max(0) as usize);
        for (index, line) in lines[..shown].iter().enumerate() {
            let more = if index + 1 == shown && shown < lines.len() { "..." } else { "" };
            let y = area.y + index as i32 * leading(text);
            self.text_within(&format!("{line}{more}"), area.x, y, area.width, color);
        }
        shown as i32 * leading(text)
    }

    /// Draws `text` in `area`, turning its pages every few seconds if it is too long.
    pub fn pages(&mut self, text: &str, area: Area, color: Color, age: u32) {
        let lines = wrapped(text, area.width);
        let pages: Vec<_> = lines.chunks((area.height / LINE).max(1) as usize).collect();
        let Some(page) = pages.get((age / 240) as usize % pages.len().max(1)) else { return };
        for (line, y) in page.iter().zip((area.y..).step_by(leading(text) as usize)) {
            self.text(line, area.x, y, color);
        }
        if pages.len() > 1 {
            self.icon(Icon::Down, area.right() - 3, area.bottom() - 7, DIM);
        }
    }

    /// Draws text in the 4×6 font, and gives its width.
    pub fn small(&mut self, text: &str, x: i32, y: i32, color: Color) -> i32 {
        let options = TextOptions { font: Font::Small, ..Default::default() };
        self.write(text, x, y, color, &options)
    }

    fn aligned(&mut self, text: &str, x: i32, y: i32, color: Color, align: Align) -> i32 {
        self.write(text, x, y, color, &TextOptions { align, ..Default::default() })
    }

    fn write(&mut self, text: &str, x: i32, y: i32, color: Color, options: &TextOptions) -> i32 {
        self.canvas.text(text, x, y, color, options);
        let (width, height) = text_size(text, options);
        let middle = match options.align {
            Align::Left => x + width / 2,
            Align::Center => x,
            Align::Right => x - width / 2,
        };
        self.written.push((text.into(), (middle, y + height / 2)));
        width
    }
}

/// The first line of `text`, cut short with dots if it is wider than `width`.
pub fn shortened(text: &str, width: i32) -> String {
    let mut line: String = text.lines().next().unwrap_or("").chars().take(WIDTH as usize).collect();
    if width_of(&line) > width {
        while width_of(&line) + width_of("...") > width && line.pop().is_some() {}
        line = format!("{}...", line.trim_end_matches(['.', ' ']));
    }
    line
}
