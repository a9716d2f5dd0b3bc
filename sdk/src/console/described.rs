//! The methods that only send a message. Made from `sdk/api`. Do not edit.

use std::fmt::Display;

use super::*;
use crate::gfx::{BlitOptions, Color, ImageId, ImageOptions, Ink, LineOptions, TextOptions};
use crate::{PlayOptions, ToneOptions};

impl Audio<'_> {
    /// Starts an effect.
    #[track_caller]
    pub fn play(&self, name: &str) {
        self.link.tell(Call::AudioPlay(name.into(), Default::default()));
    }

    /// As [`Self::play`], with options.
    #[track_caller]
    pub fn play_with(&self, name: &str, options: PlayOptions) {
        self.link.tell(Call::AudioPlay(name.into(), options));
    }

    /// Plays one note, of 1 to 20,000 Hz.
    #[track_caller]
    pub fn tone(&self, hz: f64, frames: u32) {
        self.link.tell(Call::AudioTone(hz, frames, Default::default()));
    }

    /// As [`Self::tone`], with options.
    #[track_caller]
    pub fn tone_with(&self, hz: f64, frames: u32, options: ToneOptions) {
        self.link.tell(Call::AudioTone(hz, frames, options));
    }

    /// Moves one of the current tune's tracks, counted from 1, to a volume from 0 to 4, over some frames. Use it to bring a layer in or out.
    #[track_caller]
    pub fn track_volume(&self, track: usize, volume: f64, frames: u32) {
        self.link.tell(Call::AudioTrackVolume(track, volume, frames));
    }

    /// Plays all music faster or slower, from 1/4 to 4 times. Notes keep their pitch, but a recording does not.
    #[track_caller]
    pub fn tempo(&self, ratio: f64) {
        self.link.tell(Call::AudioTempo(ratio));
    }

    /// Quarter notes since the tune began, with a fraction: `audio.beat() % 1` starts again on each beat. With no tune it is 0.
    #[track_caller]
    pub fn beat(&self) -> f64 {
        self.link.ask(Call::AudioBeat)
    }
}

impl Controls<'_> {
    /// The same for one of the console's own keys: `"confirm"`, `"pause"`, `"rewind"` or `"rules"`. It is `nil` if the player has no such key.
    #[track_caller]
    pub fn console_label(&self, key: &str) -> Option<String> {
        self.link.ask(Call::InputConsoleLabel(key.into()))
    }

    /// In the next frame Esc does not pause, but is the key `"escape"`. Call it in every frame of a page that Esc should leave.
    #[track_caller]
    pub fn use_escape(&self) {
        self.link.tell(Call::InputUseEscape);
    }

    /// Says how many play at once. From 2, players 1 and 2 each get half of the keyboard.
    #[track_caller]
    pub fn players(&self, count: usize) {
        self.link.tell(Call::InputPlayers(count));
    }

    /// While on, every key but Esc only types. `input.key_pressed` still sees `"backspace"` and `"enter"`.
    #[track_caller]
    pub fn text_mode(&self, on: bool) {
        self.link.tell(Call::InputTextMode(on));
    }
}

impl Gfx<'_> {
    /// Draws one pixel.
    #[track_caller]
    pub fn pixel(&self, x: impl Coord, y: impl Coord, color: impl Into<Ink>) {
        self.link.tell(Call::Pixel(x.pixel(), y.pixel(), color.into()));
    }

    /// Draws a line, both ends included.
    #[track_caller]
    pub fn line(&self, x0: impl Coord, y0: impl Coord, x1: impl Coord, y1: impl Coord, color: impl Into<Ink>) {
        self.link.tell(Call::Line(x0.pixel(), y0.pixel(), x1.pixel(), y1.pixel(), color.into(), Default::default()));
    }

    /// As [`Self::line`], with options.
    #[track_caller]
    pub fn line_with(&self, x0: impl Coord, y0: impl Coord, x1: impl Coord, y1: impl Coord, color: impl Into<Ink>, options: LineOptions) {
        self.link.tell(Call::Line(x0.pixel(), y0.pixel(), x1.pixel(), y1.pixel(), color.into(), options));
    }

    /// Draws a rectangle's border, inside its width and height.
    #[track_caller]
    pub fn rect(&self, x: impl Coord, y: impl Coord, width: impl Coord, height: impl Coord, color: impl Into<Ink>) {
        self.link.tell(Call::Rect(x.pixel(), y.pixel(), width.pixel(), height.pixel(), color.into()));
    }

    /// Fills a rectangle.
    #[track_caller]
    pub fn rect_fill(&self, x: impl Coord, y: impl Coord, width: impl Coord, height: impl Coord, color: impl Into<Ink>) {
        self.link.tell(Call::RectFill(x.pixel(), y.pixel(), width.pixel(), height.pixel(), color.into()));
    }

    /// Draws a circle about (x, y), `2 * radius + 1` pixels across.
    #[track_caller]
    pub fn circle(&self, x: impl Coord, y: impl Coord, radius: impl Coord, color: impl Into<Ink>) {
        self.link.tell(Call::Circle(x.pixel(), y.pixel(), radius.pixel(), color.into()));
    }

    /// Fills a circle.
    #[track_caller]
    pub fn circle_fill(&self, x: impl Coord, y: impl Coord, radius: impl Coord, color: impl Into<Ink>) {
        self.link.tell(Call::CircleFill(x.pixel(), y.pixel(), radius.pixel(), color.into()));
    }

    /// Draws the ellipse that fits a rectangle.
    #[track_caller]
    pub fn ellipse(&self, x: impl Coord, y: impl Coord, width: impl Coord, height: impl Coord, color: impl Into<Ink>) {
        self.link.tell(Call::Ellipse(x.pixel(), y.pixel(), width.pixel(), height.pixel(), color.into()));
    }

    /// Fills the ellipse that fits a rectangle.
    #[track_caller]
    pub fn ellipse_fill(&self, x: impl Coord, y: impl Coord, width: impl Coord, height: impl Coord, color: impl Into<Ink>) {
        self.link.tell(Call::EllipseFill(x.pixel(), y.pixel(), width.pixel(), height.pixel(), color.into()));
    }

    /// Draws the lines between up to 4,096 corners, `{x1, y1, x2, y2, ...}`, and back to the first.
    #[track_caller]
    pub fn polygon(&self, points: &[(impl Coord, impl Coord)], color: impl Into<Ink>) {
        self.link.tell(Call::Polygon(points.iter().map(|(x, y)| (x.pixel(), y.pixel())).collect(), color.into()));
    }

    /// Fills a polygon, which may be concave. Where it crosses over itself, it has a hole.
    #[track_caller]
    pub fn polygon_fill(&self, points: &[(impl Coord, impl Coord)], color: impl Into<Ink>) {
        self.link.tell(Call::PolygonFill(points.iter().map(|(x, y)| (x.pixel(), y.pixel())).collect(), color.into()));
    }

    /// Fills the area of one colour that holds (x, y), up to the clip.
    #[track_caller]
    pub fn flood(&self, x: impl Coord, y: impl Coord, color: impl Into<Ink>) {
        self.link.tell(Call::Flood(x.pixel(), y.pixel(), color.into()));
    }

    /// Moves each row of the target right by its offset, from row `top` down, for water or heat haze. What leaves the clip on one side comes back on the other.
    #[track_caller]
    pub fn shift_rows(&self, offsets: &[impl Coord], top: i32) {
        self.link.tell(Call::ShiftRows(offsets.iter().map(|offset| offset.pixel()).collect(), top));
    }

    /// Draws only this share of the pixels, from 0 to 1 (all).
    #[track_caller]
    pub fn dither(&self, share: f32) {
        self.link.tell(Call::Dither(share));
    }

    /// Draws only where a 4×4 pattern has a 1. `0x8000` is its top left, and `0xFFFF` is all of it.
    #[track_caller]
    pub fn pattern(&self, bits: u16) {
        self.link.tell(Call::Pattern(bits));
    }

    /// Darkens the whole screen as it shows, from 0 to 1 (black).
    #[track_caller]
    pub fn fade(&self, amount: f32) {
        self.link.tell(Call::Fade(amount));
    }

    /// The entry that holds `0xRRGGBB`: an existing one, else a new one from 255 down, else the nearest.
    #[track_caller]
    pub fn color(&self, rgb: u32) -> Color {
        self.link.ask(Call::Color(rgb))
    }

    /// Draws text, with the top of its first row at `y`. `\n` starts a row.
    #[track_caller]
    pub fn text(&self, text: impl Display, x: impl Coord, y: impl Coord, color: impl Into<Ink>) {
        self.link.tell(Call::Text(text.to_string(), x.pixel(), y.pixel(), color.into(), Default::default()));
    }

    /// As [`Self::text`], with options.
    #[track_caller]
    pub fn text_with(&self, text: impl Display, x: impl Coord, y: impl Coord, color: impl Into<Ink>, options: TextOptions) {
        self.link.tell(Call::Text(text.to_string(), x.pixel(), y.pixel(), color.into(), options));
    }

    /// Loads a PNG, Aseprite, GIF, JPEG or BMP file.
    #[track_caller]
    pub fn image(&self, path: &str) -> ImageId {
        self.link.ask(Call::Image(path.into(), Default::default()))
    }

    /// As [`Self::image`], with options.
    #[track_caller]
    pub fn image_with(&self, path: &str, options: ImageOptions) -> ImageId {
        self.link.ask(Call::Image(path.into(), options))
    }

    /// Makes an image from rows of characters: `gfx.image_from(".#.\n###", { ["#"] = 6 })`. `.` and the space are transparent.
    #[track_caller]
    pub fn image_from(&self, text: &str, colors: &[(char, Color)]) -> ImageId {
        self.link.ask(Call::ImageFrom(text.into(), colors.into(), Default::default()))
    }

    /// As [`Self::image_from`], with options.
    #[track_caller]
    pub fn image_from_with(&self, text: &str, colors: &[(char, Color)], options: ImageOptions) -> ImageId {
        self.link.ask(Call::ImageFrom(text.into(), colors.into(), options))
    }

    /// Makes a transparent image.
    #[track_caller]
    pub fn new_image(&self, width: i32, height: i32) -> ImageId {
        self.link.ask(Call::NewImage(width, height, Default::default()))
    }

    /// As [`Self::new_image`], with options.
    #[track_caller]
    pub fn new_image_with(&self, width: i32, height: i32, options: ImageOptions) -> ImageId {
        self.link.ask(Call::NewImage(width, height, options))
    }

    /// Draws a whole image, with its top left at (x, y).
    #[track_caller]
    pub fn blit(&self, image: ImageId, x: impl Coord, y: impl Coord) {
        self.link.tell(Call::Blit(image, x.pixel(), y.pixel(), Default::default()));
    }

    /// As [`Self::blit`], with options.
    #[track_caller]
    pub fn blit_with(&self, image: ImageId, x: impl Coord, y: impl Coord, options: BlitOptions) {
        self.link.tell(Call::Blit(image, x.pixel(), y.pixel(), options));
    }

    /// Draws one cell of a sheet, counted along its rows, or one frame of an Aseprite or GIF file.
    #[track_caller]
    pub fn sprite(&self, image: ImageId, index: i32, x: impl Coord, y: impl Coord) {
        self.link.tell(Call::Sprite(image, index, x.pixel(), y.pixel(), Default::default()));
    }

    /// As [`Self::sprite`], with options.
    #[track_caller]
    pub fn sprite_with(&self, image: ImageId, index: i32, x: impl Coord, y: impl Coord, options: BlitOptions) {
        self.link.tell(Call::Sprite(image, index, x.pixel(), y.pixel(), options));
    }

    /// Draws an image as a panel of any size. Its corners, `border` pixels square, stay as they are, and the rest is stretched. Of a sheet, it draws the first cell.
    #[track_caller]
    pub fn nine_slice(&self, image: ImageId, x: impl Coord, y: impl Coord, width: impl Coord, height: impl Coord, border: impl Coord) {
        self.link.tell(Call::NineSlice(image, x.pixel(), y.pixel(), width.pixel(), height.pixel(), border.pixel()));
    }

    /// Copies the screen, as it is now, to the top left of an image.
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
    /// Enters a score in the top five of its mode and the current preset. If it ranks, the console asks for a name.
    #[track_caller]
    pub fn submit(&self, value: impl Into<f64>) -> Option<usize> {
        self.link.ask(Call::ScoresSubmit(value.into(), Default::default()))
    }

    /// As [`Self::submit`], with options.
    #[track_caller]
    pub fn submit_with(&self, value: impl Into<f64>, options: ScoreOptions) -> Option<usize> {
        self.link.ask(Call::ScoresSubmit(value.into(), options))
    }

    /// Whether this run is marked. Store it with a saved game.
    #[track_caller]
    pub fn marked(&self) -> bool {
        self.link.ask(Call::ScoresMarked)
    }

    /// Marks this run. Call it when a saved game that was marked is continued.
    #[track_caller]
    pub fn mark(&self) {
        self.link.tell(Call::ScoresMark);
    }

    /// Gives the player one of the medals in `cart.toml`, unless the run is marked. The console announces a new one.
    #[track_caller]
    pub fn award_medal(&self, id: &str) -> bool {
        self.link.ask(Call::ScoresAwardMedal(id.into()))
    }

    /// Whether the player has earned a medal.
    #[track_caller]
    pub fn has_medal(&self, id: &str) -> bool {
        self.link.ask(Call::ScoresHasMedal(id.into()))
    }

    /// Opens the console's list of medals after this frame.
    #[track_caller]
    pub fn show_medals(&self) {
        self.link.tell(Call::ScoresShowMedals);
    }
}

impl Sys<'_> {
    /// Applies waiting `restart` rules and begins a scored run. Call it as each game starts.
    #[track_caller]
    pub fn new_game(&self) {
        self.link.tell(Call::SysNewGame);
    }

    /// The names of the presets, `"default"` first.
    #[track_caller]
    pub fn presets(&self) -> Vec<String> {
        self.link.ask(Call::SysPresets)
    }

    /// Opens the pause menu after this frame, as for a button that the mouse can click.
    #[track_caller]
    pub fn pause(&self) {
        self.link.tell(Call::SysPause);
    }

    /// A number for today if the player chose the daily game, or else `nil`.
    #[track_caller]
    pub fn daily(&self) -> Option<u32> {
        self.link.ask(Call::SysDaily)
    }

    /// Starts the cart again after this frame, in the daily game or out of it. It is for a row of the title screen.
    #[track_caller]
    pub fn choose_daily(&self, is_chosen: bool) {
        self.link.tell(Call::SysChooseDaily(is_chosen));
    }

    /// The player's language: `"en"` or `"zh"`.
    #[track_caller]
    pub fn language(&self) -> String {
        self.link.ask(Call::SysLanguage)
    }

    /// The text as the cart's `lang/CODE.toml` translates it, or else unchanged.
    #[track_caller]
    pub fn translate(&self, text: &str) -> String {
        self.link.ask(Call::SysTranslate(text.into()))
    }

    /// Whether the player asked for less flashing and shaking.
    #[track_caller]
    pub fn reduced_flashing(&self) -> bool {
        self.link.ask(Call::SysReducedFlashing)
    }

    /// The player's own pictures, for `gfx.picture`.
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
