//! The inspector: the game's state as it runs, and how it came to be so.

mod editing;
mod history;
mod picker;
mod text;
mod tree;
mod tree_view;
mod watches;

use cartwheel_core::Fault;
use cartwheel_core::inspection::{Content, Goal, Key, Node, Subject};

use super::files::Step;
use super::project::Project;
use super::ui::Ui;
use super::{BODY, Editor, glyphs};
use crate::play::Play;
use crate::ui::theme::*;
use crate::ui::{Area, width_of};
use editing::Edits;
use history::History;
use picker::Picker;
use tree::Tree;
use tree_view::TreeView;
use watches::Watches;

const BUTTON_HEIGHT: i32 = 14;
/// The choice of view, and where the game is in its history.
const TOP: Area = Area::new(2, BODY.y + 2, BODY.width - 4, BUTTON_HEIGHT);
const VIEW: Area = Area::new(0, TOP.bottom() + 2, BODY.width, BODY.bottom() - TOP.bottom() - 2);
/// What can be done with the selected value.
const ACTIONS: Area = Area { y: BODY.bottom() - BUTTON_HEIGHT - 1, ..TOP };
/// Reading the state may take this many milliseconds a frame, on average.
const READING_TIME: u128 = 2;

#[derive(Default)]
pub struct Inspector {
    /// The cart that all of this is about.
    cart: String,
    shows_pixels: bool,
    tree: Tree,
    view: TreeView,
    watches: Watches,
    edits: Edits,
    picker: Picker,
    history: History,
    /// Frames until the state is read again.
    wait: u128,
    /// Why it could not be read.
    fault: Option<Fault>,
    /// What came of the last thing that the player did. It takes the place of the help.
    message: Option<String>,
}

impl Editor for Inspector {
    fn frame(&mut self, ui: &mut Ui, project: &mut Project) {
        let Some(play) = &mut project.console.play else { return };
        if self.cart != play.game.source().name {
            *self = Self { cart: play.game.source().name.clone(), ..Self::default() };
        }
        if ui.pointer.pressed {
            self.message = None;
        }
        self.top_bar(ui, play);
        match self.history.search_on(ui, play) {
            Some(Ok(progress)) if self.shows_pixels => self.picker.take_answer(progress),
            Some(Ok(progress)) => self.message = Some(self.history.jump(ui, play, progress)),
            Some(Err(fault)) => self.message = Some(fault.to_string()),
            None => {}
        }

        // The plots go on while the pixels show.
        self.read(play);
        if self.shows_pixels {
            if let Some((x, y)) = self.picker.show(ui, play, VIEW) {
                self.history.search(play, Goal::Pixel(x, y));
            }
        } else {
            self.show_state(ui, play);
        }
        if let Some(message) = &self.message {
            ui.help(message);
        }
        // Whatever the player has done should show at once.
        if ui.pointer.released || ui.has_dialog {
            self.wait = 0;
        }
    }

    fn file(&self) -> Option<&str> {
        None
    }

    fn can_step(&self, _: &Project, step: Step) -> bool {
        self.edits.can_step(step)
    }

    fn step(&mut self, project: &mut Project, step: Step) {
        if let Some(play) = &mut project.console.play {
            self.message = self.edits.step(play, step).err().map(|fault| fault.to_string());
            self.wait = 0;
        }
    }

    fn is_picking(&self) -> bool {
        self.shows_pixels
    }
}

impl Inspector {
    fn top_bar(&mut self, ui: &mut Ui, play: &mut Play) {
        let is_lua = play.game.edition().is_some_and(|edition| edition.build.is_none());
        self.shows_pixels &= is_lua;
        let mut rest = TOP;
        let views = [(ui.say("State"), false), (ui.say("Pixels"), true)];
        for (name, shows_pixels) in views.into_iter().take(1 + usize::from(is_lua)) {
            let is_chosen = shows_pixels == self.shows_pixels;
            if ui.button(take_button(&mut rest, name), name, is_chosen) && !is_chosen {
                self.shows_pixels = shows_pixels;
                self.history.cancel(play);
            }
        }
        self.history.show(ui, play, rest);
    }

    /// Reads all that shows, in one go. A large state is read less often.
    fn read(&mut self, play: &mut Play) {
        if self.wait > 0 {
            self.wait -= 1;
            return;
        }
        let mut queries = self.watches.queries();
        let watched = queries.len();
        queries.extend(self.tree.queries());
        let now = play.game.source().platform.clocks.elapsed;
        let began = now();
        let answers = play.game.look(&queries);
        self.wait = now().saturating_sub(began).as_millis() / READING_TIME;

        self.fault = answers.as_ref().err().cloned();
        if let (Ok(mut answers), Some(session)) = (answers, play.game.session()) {
            self.tree.take_answers(answers.split_off(watched));
            self.watches.take_answers(session, &answers);
        }
    }

    fn show_state(&mut self, ui: &mut Ui, play: &mut Play) {
        let Some(frame) = play.game.session().map(|session| session.frame()) else {
            ui.painter.paragraph(ui.say("The cart has not started."), VIEW.inset(6), SOFT);
            return;
        };
        let above_actions = Area { height: ACTIONS.y - 2 - VIEW.y, ..VIEW };
        let rows = self.watches.show(ui, above_actions, frame, &mut self.tree);
        ui.painter.fill(rows, INK);
        if let Some(fault) = &self.fault {
            ui.painter.paragraph(&fault.to_string(), rows.inset(6), BAD);
            return;
        }
        let is_clicked_again = self.view.show(ui, rows, &mut self.tree);

        if let Some((path, node)) = self.tree.selection() {
            ui.help(text::in_full(&path, &node));
            self.actions(ui, play, &path, &node, is_clicked_again);
        } else {
            let hint = ui.say("Choose a value to do more with it");
            ui.painter.text(hint, ACTIONS.x + 2, ACTIONS.y + 1, SOFT);
        }
        self.view.show_dialog(ui, &mut self.tree);
        self.edits.show_dialog(ui, play);
    }

    fn actions(
        &mut self,
        ui: &mut Ui,
        play: &mut Play,
        path: &[Key],
        node: &Node,
        is_clicked_again: bool,
    ) {
        let mut rest = ACTIONS;
        let is_number = watches::number(node).is_some();
        let mut edited = Ok(());
        if let (Content::Plain(_), Some(_)) = (&node.content, &node.code) {
            let label = ui.say("Change");
            if ui.button(take_button(&mut rest, label), label, false) || is_clicked_again {
                edited = self.edits.begin(play, path, node);
            }
            let nudges =
                [(glyphs::MINUS, ui.say("Decrease"), -1), (glyphs::PLUS, ui.say("Increase"), 1)];
            for (glyph, tip, way) in nudges.into_iter().filter(|_| is_number) {
                let area = take(&mut rest, 16);
                ui.painter.round(area, SELECTED);
                if ui.icon_button(area, glyph, tip, false) {
                    edited = self.edits.nudge(play, path, way);
                }
            }
        }
        if let Err(fault) = edited {
            self.message = Some(fault.to_string());
        }

        let label = ui.say("Plot");
        if is_number && ui.button(take_button(&mut rest, label), label, self.watches.has(path)) {
            self.watches.toggle(path);
        }
        if !matches!(path, [Key::File(_)]) {
            let goal = Goal::LastChange(Subject::Path(path.to_vec()));
            let is_there = self.history.has_jumped_to(play, &goal);
            let label = if is_there { ui.say("Earlier change") } else { ui.say("Last change") };
            if ui.button(take_button(&mut rest, label), label, false) {
                self.history.search(play, goal);
            }
        }
    }
}

/// Takes so many pixels, and a gap, off the left of a row.
fn take(row: &mut Area, width: i32) -> Area {
    let taken = Area { width, ..*row };
    row.x += width + 2;
    row.width -= width + 2;
    taken
}

fn take_button(row: &mut Area, label: &str) -> Area {
    take(row, width_of(label) + 10)
}
