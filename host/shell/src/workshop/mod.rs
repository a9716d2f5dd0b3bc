//! The workshop: editors for a cart's files, beside a game that goes on.
//!
//! Each editor is one function that runs every frame. It reads the pointer and draws through a [`Ui`],
//! and reads and saves files through a [`Project`]. The game then reloads them like any other save.

mod copying;
mod dialogs;
mod files;
mod glyphs;
mod inspector;
mod maps;
mod pointer;
mod project;
mod routing;
mod sound;
mod sprites;
mod ui;

use cartwheel_sdk::gfx::{HEIGHT, WIDTH};

use crate::action::Action;
use crate::console::ConsoleState;
use crate::picture::Picture;
use crate::ui::theme::*;
use crate::ui::{Area, LINE, Painter, width_of};
use files::{OpenFiles, Step};
use pointer::Inputs;
use project::Project;
use ui::Ui;

/// The part of the workshop that an editor has, between the top bar and the line of help.
const BODY: Area = Area::new(0, BAR_HEIGHT + 1, WIDTH, HEIGHT - BAR_HEIGHT - 1 - LINE);
const BAR_HEIGHT: i32 = 16;

/// One tab of the workshop.
trait Editor {
    /// Takes this frame's input, and draws the editor into [`BODY`].
    fn frame(&mut self, ui: &mut Ui, project: &mut Project);

    /// The file that undo and redo work on.
    fn file(&self) -> Option<&str>;

    fn can_step(&self, project: &Project, step: Step) -> bool {
        self.file().is_some_and(|path| project.can_step(path, step))
    }

    /// Undoes or redoes one change.
    fn step(&mut self, project: &mut Project, step: Step) {
        if let Some(path) = self.file() {
            project.step(path, step);
        }
    }

    /// Whether the next click on the game is for the editor. It then comes as [`Ui::picked`].
    fn is_picking(&self) -> bool {
        false
    }
}

pub struct Workshop {
    pub is_open: bool,
    /// Whether it is beside the game. Where there is no room, it lies over it.
    pub is_docked: bool,
    /// Whether the window had no room for it after all. It then stays over the game until reopened.
    was_crowded_out: bool,
    tab: usize,
    editors: Vec<Box<dyn Editor>>,
    files: OpenFiles,
    inputs: Inputs,
    /// Whether the last frame had a dialog, and whether that took text.
    had_dialog: bool,
    takes_text: bool,
    painter: Painter,
    picture: Picture,
}

/// What the workshop needs the shell to do.
enum Request {
    Do(Action),
    /// Go on with the game in a copy of the cart that can be edited.
    Copy,
}

impl Workshop {
    fn new() -> Self {
        Self {
            is_open: false,
            is_docked: false,
            was_crowded_out: false,
            tab: 0,
            editors: vec![
                Box::<sprites::SpriteEditor>::default(),
                Box::<maps::MapEditor>::default(),
                Box::<sound::SoundEditor>::default(),
                Box::<inspector::Inspector>::default(),
            ],
            files: OpenFiles::default(),
            inputs: Inputs::default(),
            had_dialog: false,
            takes_text: false,
            painter: Painter::new(Area::SCREEN),
            picture: Picture::screen(),
        }
    }

    pub fn picture(&self) -> &Picture {
        &self.picture
    }

    /// Every line of text in the picture, and where its middle is in the window.
    pub fn text(&self) -> impl Iterator<Item = (String, (i32, i32))> {
        let left = if self.is_docked { WIDTH } else { 0 };
        self.painter.written.iter().map(move |(text, (x, y))| (text.clone(), (x + left, *y)))
    }

    pub fn takes_text(&self) -> bool {
        self.is_open && self.takes_text
    }

    fn tick(&mut self, console: &mut ConsoleState, time: u32) -> Option<Request> {
        self.painter.begin(time);
        self.painter.fill(Area::SCREEN, PANEL);
        let input = self.inputs.next_frame();
        let mut ui = Ui::new(&mut self.painter, &mut self.picture, input, self.had_dialog, console);
        // All that is saved while the button is held is one step to undo.
        self.files.begin_frame(ui.pointer.is_down || ui.pointer.released);
        let is_held = ui.pointer.is_down;

        let mut project = Project { console, files: &mut self.files };
        let mut request = top_bar(&mut ui, &mut project, &mut self.tab, &mut self.editors);
        self.editors[self.tab].frame(&mut ui, &mut project);
        // The offer waits for the end of the refused stroke, which would otherwise be a click in it.
        if project.files.was_refused && (self.had_dialog || !is_held) {
            request = request.or(copying::offer(&mut ui, &mut project));
        }
        let warning = project.files.warning(ui.language);
        (self.had_dialog, self.takes_text) = ui.finish(warning);
        self.painter.lay_over(&mut self.picture);
        self.files.end_frame(console, is_held);
        request
    }
}

fn top_bar(
    ui: &mut Ui,
    project: &mut Project,
    tab: &mut usize,
    editors: &mut [Box<dyn Editor>],
) -> Option<Request> {
    ui.painter.fill(Area::new(0, 0, WIDTH, BAR_HEIGHT), INK);
    ui.painter.fill(Area::new(0, BAR_HEIGHT, WIDTH, 1), EDGE);
    let mut x = 0;
    let names = [ui.say("Sprites"), ui.say("Maps"), ui.say("Sound"), ui.say("Inspect")];
    for (index, name) in names.into_iter().enumerate() {
        let area = Area::new(x, 0, width_of(name) + 7, BAR_HEIGHT);
        let is_chosen = index == *tab;
        if is_chosen {
            ui.painter.fill(Area::new(x, 1, area.width, BAR_HEIGHT), EDGE);
            ui.painter.fill(Area::new(x + 1, 2, area.width - 2, BAR_HEIGHT - 1), PANEL);
        }
        let ink = if is_chosen {
            ACCENT
        } else if ui.hovers(area) {
            TEXT
        } else {
            SOFT
        };
        ui.painter.text(name, x + 4, 3, ink);
        if ui.clicked(area) {
            *tab = index;
        }
        x += area.width;
    }

    let place = |from_right: i32| Area::new(WIDTH - 15 * from_right, 1, 15, BAR_HEIGHT - 2);
    let editor = &mut editors[*tab];
    let is_redo_key = ui.shortcut("y") || ui.shortcut("shift+z");
    for (step, area, glyph, tip, is_key) in [
        (Step::Undo, place(5), glyphs::UNDO, ui.say("Undo (Ctrl+Z)"), ui.shortcut("z")),
        (Step::Redo, place(4), glyphs::REDO, ui.say("Redo (Ctrl+Y)"), is_redo_key),
    ] {
        if !editor.can_step(project, step) {
            ui.idle_icon(area, glyph, tip);
        } else if ui.icon_button(area, glyph, tip, false) || is_key {
            editor.step(project, step);
        }
    }

    let play = project.console.play.as_mut()?;
    let is_looping = play.game.is_looping();
    let is_frozen = play.is_frozen();
    if ui.icon_button(place(3), glyphs::LOOP, ui.say("Loop the last five seconds"), is_looping) {
        return Some(Request::Do(Action::Loop));
    }
    if ui.icon_button(place(2), glyphs::PAUSE, ui.say("Hold the game still"), is_frozen) {
        if is_looping {
            play.toggle_loop();
        }
        if is_frozen { play.thaw() } else { play.freeze() }
    }
    let is_closed = ui.icon_button(place(1), glyphs::CLOSE, ui.say("Close (F12)"), false);
    is_closed.then_some(Request::Do(Action::Workshop))
}
