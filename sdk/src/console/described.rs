//! The methods that only send a message. Made from `sdk/api`. Do not edit.

use std::fmt::Display;

use super::*;
use crate::gfx::{BlitOptions, Color, ImageId, ImageOptions, Ink, LineOptions, TextOptions};
use crate::{PlayOptions, ToneOptions};

impl Audio<'_> {
    /// Starts a sound effect. `name` is its name under `[effects]` in `sounds.toml`.
    #[track_caller]
    pub fn play(&self, name: &str) {
        self.link.tell(Call::AudioPlay(name.into(), Default::default()));
    }

    /// As [`Self::play`], with options.
    #[track_caller]
    pub fn play_with(&self, name: &str, options: PlayOptions) {
        self.link.tell(Call::AudioPlay(name.into(), options));
    }

    /// Plays one note, which needs no entry in `sounds.toml`. `hz` is its pitch, from 1 to 20,000.
    /// `frames` is its length, at 60 frames to the second.
    #[track_caller]
    pub fn tone(&self, hz: f64, frames: u32) {
        self.link.tell(Call::AudioTone(hz, frames, Default::default()));
    }

    /// As [`Self::tone`], with options.
    #[track_caller]
    pub fn tone_with(&self, hz: f64, frames: u32, options: ToneOptions) {
        self.link.tell(Call::AudioTone(hz, frames, options));
    }

    /// Changes the volume of one track of the current tune, so that an instrument can come and go
    /// with the action. `track` counts from 1. `volume` goes from 0 to 4, and every track starts at 1.
    /// The change takes `frames` frames.
    #[track_caller]
    pub fn track_volume(&self, track: usize, volume: f64, frames: u32) {
        self.link.tell(Call::AudioTrackVolume(track, volume, frames));
    }

    /// Plays all music faster or slower, until you change the tempo again. `ratio` goes from 0.25
    /// to 4, where 1 is the written speed. Notes keep their pitch, but a recording does not.
    #[track_caller]
    pub fn tempo(&self, ratio: f64) {
        self.link.tell(Call::AudioTempo(ratio));
    }

    /// Returns how many quarter notes have passed since the tune began, so that the game can move
    /// in time with it. The fraction says how far the current beat has gone. With no tune, it
    /// returns 0.
    #[track_caller]
    pub fn beat(&self) -> f64 {
        self.link.ask(Call::AudioBeat)
    }
}

impl Controls<'_> {
    /// Returns the name of the key or pad button for one of the console's own actions, to show in a
    /// hint. `key` is `"confirm"`, `"pause"`, `"rewind"` or `"rules"`.
    #[track_caller]
    pub fn console_label(&self, key: &str) -> Option<String> {
        self.link.ask(Call::InputConsoleLabel(key.into()))
    }

    /// Lets the cart read Esc, which would otherwise open the pause menu. In the next frame only,
    /// Esc is the key `"escape"`. Call it in every frame of a page that Esc should close.
    #[track_caller]
    pub fn use_escape(&self) {
        self.link.tell(Call::InputUseEscape);
    }

    /// Tells the console how many people play at once, from 1 to 4. With two or more, each pad is a
    /// player of its own, and players 1 and 2 each get half of the keyboard.
    #[track_caller]
    pub fn players(&self, count: usize) {
        self.link.tell(Call::InputPlayers(count));
    }

    /// Turns typing on or off. While it is on, every key but Esc only types, and presses no button.
    /// `input.key_pressed` still sees `"backspace"` and `"enter"`.
    #[track_caller]
    pub fn text_mode(&self, on: bool) {
        self.link.tell(Call::InputTextMode(on));
    }
}

impl Gfx<'_> {
    /// Draws one pixel at (x, y).
    #[track_caller]
    pub fn pixel(&self, x: impl Coord, y: impl Coord, color: impl Into<Ink>) {
        self.link.tell(Call::Pixel(x.pixel(), y.pixel(), color.into()));
    }

    /// Draws a straight line from (x0, y0) to (x1, y1), including both ends.
    #[track_caller]
    pub fn line(&self, x0: impl Coord, y0: impl Coord, x1: impl Coord, y1: impl Coord, color: impl Into<Ink>) {
        self.link.tell(Call::Line(x0.pixel(), y0.pixel(), x1.pixel(), y1.pixel(), color.into(), Default::default()));
    }

    /// As [`Self::line`], with options.
    #[track_caller]
    pub fn line_with(&self, x0: impl Coord, y0: impl Coord, x1: impl Coord, y1: impl Coord, color: impl Into<Ink>, options: LineOptions) {
        self.link.tell(Call::Line(x0.pixel(), y0.pixel(), x1.pixel(), y1.pixel(), color.into(), options));
    }

    /// Draws the outline of a rectangle whose top left is (x, y). The outline is one pixel thick,
    /// and lies inside `width` and `height`.
    #[track_caller]
    pub fn rect(&self, x: impl Coord, y: impl Coord, width: impl Coord, height: impl Coord, color: impl Into<Ink>) {
        self.link.tell(Call::Rect(x.pixel(), y.pixel(), width.pixel(), height.pixel(), color.into()));
    }

    /// Draws a filled rectangle whose top left is (x, y). `width` and `height` are in pixels.
    #[track_caller]
    pub fn rect_fill(&self, x: impl Coord, y: impl Coord, width: impl Coord, height: impl Coord, color: impl Into<Ink>) {
        self.link.tell(Call::RectFill(x.pixel(), y.pixel(), width.pixel(), height.pixel(), color.into()));
    }

    /// Draws the outline of a circle whose centre is (x, y). The circle is `2 * radius + 1` pixels
    /// across.
    #[track_caller]
    pub fn circle(&self, x: impl Coord, y: impl Coord, radius: impl Coord, color: impl Into<Ink>) {
        self.link.tell(Call::Circle(x.pixel(), y.pixel(), radius.pixel(), color.into()));
    }

    /// Draws a filled circle whose centre is (x, y). The circle is `2 * radius + 1` pixels across.
    #[track_caller]
    pub fn circle_fill(&self, x: impl Coord, y: impl Coord, radius: impl Coord, color: impl Into<Ink>) {
        self.link.tell(Call::CircleFill(x.pixel(), y.pixel(), radius.pixel(), color.into()));
    }

    /// Draws the outline of the ellipse that fits in a rectangle. (x, y) is the rectangle's top
    /// left, and not the ellipse's centre.
    #[track_caller]
    pub fn ellipse(&self, x: impl Coord, y: impl Coord, width: impl Coord, height: impl Coord, color: impl Into<Ink>) {
        self.link.tell(Call::Ellipse(x.pixel(), y.pixel(), width.pixel(), height.pixel(), color.into()));
    }

    /// Draws the filled ellipse that fits in a rectangle. (x, y) is the rectangle's top left, and
    /// not the ellipse's centre.
    #[track_caller]
    pub fn ellipse_fill(&self, x: impl Coord, y: impl Coord, width: impl Coord, height: impl Coord, color: impl Into<Ink>) {
        self.link.tell(Call::EllipseFill(x.pixel(), y.pixel(), width.pixel(), height.pixel(), color.into()));
    }

    /// Draws the outline of a shape with up to 4,096 corners. It joins each corner to the next, and
    /// the last to the first.
    #[track_caller]
    pub fn polygon(&self, points: &[(impl Coord, impl Coord)], color: impl Into<Ink>) {
        self.link.tell(Call::Polygon(points.iter().map(|(x, y)| (x.pixel(), y.pixel())).collect(), color.into()));
    }

    /// Draws a filled shape with up to 4,096 corners. The shape may be concave. Where it overlaps
    /// itself, it has a hole.
    #[track_caller]
    pub fn polygon_fill(&self, points: &[(impl Coord, impl Coord)], color: impl Into<Ink>) {
        self.link.tell(Call::PolygonFill(points.iter().map(|(x, y)| (x.pixel(), y.pixel())).collect(), color.into()));
    }

    /// Fills the area of one colour that contains (x, y), like the bucket in a paint program. The
    /// fill stops at any other colour, and at the edge of the clip.
    #[track_caller]
    pub fn flood(&self, x: impl Coord, y: impl Coord, color: impl Into<Ink>) {
        self.link.tell(Call::Flood(x.pixel(), y.pixel(), color.into()));
    }

    /// Slides rows of what you have drawn sideways, for water or heat haze. The first of `offsets`
    /// moves row `top` right by that many pixels, the second moves the row below, and so on. Pixels
    /// that leave the clip on one side come back on the other.
    #[track_caller]
    pub fn shift_rows(&self, offsets: &[impl Coord], top: i32) {
        self.link.tell(Call::ShiftRows(offsets.iter().map(|offset| offset.pixel()).collect(), top));
    }

    /// Makes later drawing skip some of its pixels in an even pattern, so that it looks
    /// see-through. `share` is how much is drawn, from 0 (nothing) to 1 (everything).
    #[track_caller]
    pub fn dither(&self, share: f32) {
        self.link.tell(Call::Dither(share));
    }

    /// Makes later drawing go through a repeating 4×4 pattern, for stripes and checks. A pixel is
    /// drawn only where the pattern has a 1. Each hex digit of `bits` is one row, so `0x8000` is
    /// the top left pixel alone and `0xFFFF` is every pixel. It replaces any dither.
    #[track_caller]
    pub fn pattern(&self, bits: u16) {
        self.link.tell(Call::Pattern(bits));
    }

    /// Darkens the whole screen, for a fade between scenes. `amount` goes from 0 (unchanged) to 1
    /// (black). It changes how the screen is shown, and not the pixels that you drew.
    #[track_caller]
    pub fn fade(&self, amount: f32) {
        self.link.tell(Call::Fade(amount));
    }

    /// Returns a list of the colours in a palette file, each as `0xRRGGBB`. It does not change the
    /// palette. Give the colours to `gfx.palette` to light one level differently from the next.
    #[track_caller]
    pub fn read_palette(&self, path: &str) -> Vec<u32> {
        self.link.ask(Call::ReadPalette(path.into()))
    }

    /// Returns a palette index for any colour, written as `0xRRGGBB`. If the palette lacks that
    /// colour, the colour takes a free entry, from 255 down. If no entry is free, you get the
    /// nearest colour.
    #[track_caller]
    pub fn color(&self, rgb: u32) -> Color {
        self.link.ask(Call::Color(rgb))
    }

    /// Draws text or a number, with its top left at (x, y). A `\n` in the text starts a new row.
    #[track_caller]
    pub fn text(&self, text: impl Display, x: impl Coord, y: impl Coord, color: impl Into<Ink>) {
        self.link.tell(Call::Text(text.to_string(), x.pixel(), y.pixel(), color.into(), Default::default()));
    }

    /// As [`Self::text`], with options.
    #[track_caller]
    pub fn text_with(&self, text: impl Display, x: impl Coord, y: impl Coord, color: impl Into<Ink>, options: TextOptions) {
        self.link.tell(Call::Text(text.to_string(), x.pixel(), y.pixel(), color.into(), options));
    }

    /// Loads a PNG, Aseprite, GIF, JPEG or BMP file and returns it as an image. `path` starts at
    /// the cart's folder. The same path and options always give the same image.
    #[track_caller]
    pub fn image(&self, path: &str) -> ImageId {
        self.link.ask(Call::Image(path.into(), Default::default()))
    }

    /// As [`Self::image`], with options.
    #[track_caller]
    pub fn image_with(&self, path: &str, options: ImageOptions) -> ImageId {
        self.link.ask(Call::Image(path.into(), options))
    }

    /// Makes an image from text, so that a small sprite needs no file. Each line of `text` is a
    /// row, and each character is a pixel. `colors` gives the colour of each character. A `.` or a
    /// space is transparent.
    #[track_caller]
    pub fn image_from(&self, text: &str, colors: &[(char, Color)]) -> ImageId {
        self.link.ask(Call::ImageFrom(text.into(), colors.into(), Default::default()))
    }

    /// As [`Self::image_from`], with options.
    #[track_caller]
    pub fn image_from_with(&self, text: &str, colors: &[(char, Color)], options: ImageOptions) -> ImageId {
        self.link.ask(Call::ImageFrom(text.into(), colors.into(), options))
    }

    /// Makes a transparent image of `width` by `height` pixels. Draw into it with `gfx.target`.
    #[track_caller]
    pub fn new_image(&self, width: i32, height: i32) -> ImageId {
        self.link.ask(Call::NewImage(width, height, Default::default()))
    }

    /// As [`Self::new_image`], with options.
    #[track_caller]
    pub fn new_image_with(&self, width: i32, height: i32, options: ImageOptions) -> ImageId {
        self.link.ask(Call::NewImage(width, height, options))
    }

    /// Draws a whole image with its top left at (x, y).
    #[track_caller]
    pub fn blit(&self, image: ImageId, x: impl Coord, y: impl Coord) {
        self.link.tell(Call::Blit(image, x.pixel(), y.pixel(), Default::default()));
    }

    /// As [`Self::blit`], with options.
    #[track_caller]
    pub fn blit_with(&self, image: ImageId, x: impl Coord, y: impl Coord, options: BlitOptions) {
        self.link.tell(Call::Blit(image, x.pixel(), y.pixel(), options));
    }

    /// Draws one cell of a sprite sheet, or one frame of an Aseprite or GIF file, with its top left
    /// at (x, y). `index` counts from 1, along the top row of the sheet and then along each row
    /// below.
    #[track_caller]
    pub fn sprite(&self, image: ImageId, index: i32, x: impl Coord, y: impl Coord) {
        self.link.tell(Call::Sprite(image, index, x.pixel(), y.pixel(), Default::default()));
    }

    /// As [`Self::sprite`], with options.
    #[track_caller]
    pub fn sprite_with(&self, image: ImageId, index: i32, x: impl Coord, y: impl Coord, options: BlitOptions) {
        self.link.tell(Call::Sprite(image, index, x.pixel(), y.pixel(), options));
    }

    /// Stretches a small image into a panel of any size, with its top left at (x, y). The image's
    /// corners are `border` pixels square and keep their size. Its edges and middle stretch to fill
    /// `width` and `height`. Of a sprite sheet, it uses the first cell.
    #[track_caller]
    pub fn nine_slice(&self, image: ImageId, x: impl Coord, y: impl Coord, width: impl Coord, height: impl Coord, border: impl Coord) {
        self.link.tell(Call::NineSlice(image, x.pixel(), y.pixel(), width.pixel(), height.pixel(), border.pixel()));
    }

    /// Copies the screen, as it is now, into the top left of an image. Use it for a transition, a
    /// reflection or a picture in a picture.
    #[track_caller]
    pub fn copy_screen(&self, image: ImageId) {
        self.link.tell(Call::CopyScreen(image));
    }

    /// Fills everything with one colour.
    #[track_caller]
    pub fn clear(&self, color: impl Into<Ink>) {
        self.link.tell(Call::Clear(color.into()));
    }

    /// Makes the target image transparent.
    #[track_caller]
    pub fn erase(&self) {
        self.link.tell(Call::Erase);
    }

    /// Puts the point (x, y) at the top left.
    #[track_caller]
    pub fn camera(&self, x: impl Coord, y: impl Coord) {
        self.link.tell(Call::Camera(x.pixel(), y.pixel()));
    }

    /// Puts the camera back at (0, 0).
    #[track_caller]
    pub fn reset_camera(&self) {
        self.link.tell(Call::ResetCamera);
    }

    /// Confines drawing to a rectangle, whatever the camera.
    #[track_caller]
    pub fn clip(&self, x: impl Coord, y: impl Coord, width: impl Coord, height: impl Coord) {
        self.link.tell(Call::Clip(x.pixel(), y.pixel(), width.pixel(), height.pixel()));
    }

    /// Allows drawing everywhere.
    #[track_caller]
    pub fn reset_clip(&self) {
        self.link.tell(Call::ResetClip);
    }

    /// From now on, draws `to` wherever `from` is asked for, in images too.
    #[track_caller]
    pub fn swap(&self, from: Color, to: Color) {
        self.link.tell(Call::Swap(from, to));
    }

    /// Ends every swap.
    #[track_caller]
    pub fn reset_swaps(&self) {
        self.link.tell(Call::ResetSwaps);
    }

    /// A palette entry, as 0xRRGGBB.
    #[track_caller]
    pub fn palette(&self, index: Color) -> u32 {
        self.link.ask(Call::Palette(index))
    }

    /// Sets a palette entry to 0xRRGGBB.
    #[track_caller]
    pub fn set_palette(&self, index: Color, rgb: u32) {
        self.link.tell(Call::SetPalette(index, rgb));
    }

    /// One of the player's own pictures, fitted to the screen, or a message for the player.
    #[track_caller]
    pub fn picture(&self, name: &str) -> Result<ImageId, String> {
        self.link.ask(Call::Picture(name.into()))
    }

    /// An image's measurements.
    #[track_caller]
    pub fn image_info(&self, image: ImageId) -> ImageInfo {
        self.link.ask(Call::ImageInfo(image))
    }

    /// How long each frame of an Aseprite file shows, in milliseconds.
    #[track_caller]
    pub fn image_durations(&self, image: ImageId) -> Vec<u32> {
        self.link.ask(Call::ImageDurations(image))
    }
}

impl Random<'_> {
    /// Starts the generator again from a seed.
    #[track_caller]
    pub fn seed(&self, seed: u64) {
        self.link.tell(Call::RandomSeed(seed));
    }
}

impl Rules<'_> {
    /// The name of every rule, in the order of the file.
    #[track_caller]
    pub fn names(&self) -> Vec<String> {
        self.link.ask(Call::RulesNames)
    }

    /// The value that a menu should show: for a `restart` rule, the one that the next game gets.
    #[track_caller]
    pub fn chosen(&self, name: &str) -> Value {
        self.link.ask(Call::RulesChosen(name.into()))
    }

    /// The values that a menu should offer: its `choices`, both booleans, or its range by `step`.
    #[track_caller]
    pub fn choices(&self, name: &str) -> Vec<Value> {
        self.link.ask(Call::RulesChoices(name.into()))
    }
}

impl Scores<'_> {
    /// Enters a score in the console's table of the best five. Each mode and each preset has a
    /// table of its own. If the score earns a place, the console asks for the player's name, and
    /// the call returns that place, from 1 to 5.
    #[track_caller]
    pub fn submit(&self, value: impl Into<f64>) -> Option<usize> {
        self.link.ask(Call::ScoresSubmit(value.into(), Default::default()))
    }

    /// As [`Self::submit`], with options.
    #[track_caller]
    pub fn submit_with(&self, value: impl Into<f64>, options: ScoreOptions) -> Option<usize> {
        self.link.ask(Call::ScoresSubmit(value.into(), options))
    }

    /// Returns whether this run is marked, as it is after a rewind or a change of rules. A marked
    /// score never displaces a clean one. Store the answer with a saved game.
    #[track_caller]
    pub fn marked(&self) -> bool {
        self.link.ask(Call::ScoresMarked)
    }

    /// Marks this run. Call it when the player continues a saved game that was marked, or uses a
    /// cheat of your own.
    #[track_caller]
    pub fn mark(&self) {
        self.link.tell(Call::ScoresMark);
    }

    /// Gives the player a medal. `id` is its key under `[medals]` in `cart.toml`. The first time,
    /// the console announces the medal and the call returns `true`. A marked run earns no medals,
    /// and editing the code marks it. Press F5 before you try out a medal.
    #[track_caller]
    pub fn award_medal(&self, id: &str) -> bool {
        self.link.ask(Call::ScoresAwardMedal(id.into()))
    }

    /// Returns whether the player has earned a medal, in this session or an earlier one. `id` is
    /// its key under `[medals]` in `cart.toml`.
    #[track_caller]
    pub fn has_medal(&self, id: &str) -> bool {
        self.link.ask(Call::ScoresHasMedal(id.into()))
    }

    /// Opens the console's list of the cart's medals after this frame.
    #[track_caller]
    pub fn show_medals(&self) {
        self.link.tell(Call::ScoresShowMedals);
    }
}

impl Sys<'_> {
    /// Tells the console that a game is starting. Call it each time that one does. It applies the
    /// changes to `restart` rules that were waiting, and begins a new run for the score tables.
    #[track_caller]
    pub fn new_game(&self) {
        self.link.tell(Call::SysNewGame);
    }

    /// Returns a list of the names of the presets. The first is always `"default"`.
    #[track_caller]
    pub fn presets(&self) -> Vec<String> {
        self.link.ask(Call::SysPresets)
    }

    /// Opens the pause menu after this frame, as Esc does. Use it for a pause button that the mouse
    /// can click.
    #[track_caller]
    pub fn pause(&self) {
        self.link.tell(Call::SysPause);
    }

    /// Returns a number for today if the player chose the daily game. Everybody gets the same
    /// number on the same day, so it can pick the day's puzzle.
    #[track_caller]
    pub fn daily(&self) -> Option<u32> {
        self.link.ask(Call::SysDaily)
    }

    /// Starts the cart again after this frame: in the daily game for `true`, or in an ordinary game
    /// for `false`. Use it for a row of your title screen. The cart needs `daily = true` in its
    /// `cart.toml`.
    #[track_caller]
    pub fn choose_daily(&self, is_chosen: bool) {
        self.link.tell(Call::SysChooseDaily(is_chosen));
    }

    /// Returns the language that the player chose in the settings: `"en"` for English or `"zh"` for
    /// Simplified Chinese.
    #[track_caller]
    pub fn language(&self) -> String {
        self.link.ask(Call::SysLanguage)
    }

    /// Returns text in the player's language. It looks the text up in the cart's file for that
    /// language, such as `lang/zh.toml`. Text with no translation comes back unchanged.
    #[track_caller]
    pub fn translate(&self, text: &str) -> String {
        self.link.ask(Call::SysTranslate(text.into()))
    }

    /// Returns whether the player asked for less flashing and shaking in the settings. If so, leave
    /// out your flashes or soften them.
    #[track_caller]
    pub fn reduced_flashing(&self) -> bool {
        self.link.ask(Call::SysReducedFlashing)
    }

    /// Returns a list of the names of the player's own pictures, which `gfx.picture` can load.
    #[track_caller]
    pub fn pictures(&self) -> Vec<String> {
        self.link.ask(Call::SysPictures)
    }

    /// The current preset.
    #[track_caller]
    pub fn preset(&self) -> String {
        self.link.ask(Call::SysPreset)
    }

    /// Picks a preset, which the console remembers.
    #[track_caller]
    pub fn set_preset(&self, name: &str) {
        self.link.tell(Call::SysSetPreset(name.into()));
    }
}
