//! A built-in cart or a pack cannot be changed, so the workshop offers to go on in a copy.

use std::io;

use cartwheel_core::text::cause;
use cartwheel_formats::stored::replay;
use cartwheel_runtime::cart::Source;
use cartwheel_runtime::cart::pack::stand_alone;
use cartwheel_runtime::game::{Opening, Options};

use super::Request;
use super::dialogs::{Answer, confirm};
use super::project::Project;
use super::ui::Ui;
use crate::Shell;
use crate::console::ConsoleState;
use crate::ui::Tone;

/// Where the game so far is left for the copy to take over from. Hidden files are no part of a cart.
const GAME_SO_FAR: &str = ".cartwheel/copied.replay";

pub(super) fn offer(ui: &mut Ui, project: &mut Project) -> Option<Request> {
    let text =
        ui.say("This cart cannot be changed, but a copy of it can. Your game goes on in the copy.");
    let answer = confirm(ui, ui.say("Make it your own"), text, ui.say("Make a copy"));
    project.files.was_refused = answer == Answer::Waiting;
    (answer == Answer::Given(())).then_some(Request::Copy)
}

impl Shell {
    /// Copies the cart into the player's own carts, and goes on with the game there.
    pub(crate) fn play_in_copy(&mut self) {
        let (source, opening) = match write_copy(&self.console) {
            Ok(copy) => copy,
            Err(why) => {
                return self.console.warn(self.console.fill("No copy was made: {}", &[&why]));
            }
        };
        let text = self.console.fill("Your copy is {}", &[&source.name]);
        self.console.terminal.tell(&source.path().unwrap_or("".as_ref()).display().to_string());
        // The editors stay as they are, since the copy has the same files.
        let workshop = self.workshop.take();
        self.play(source, Options { opening, ..Options::default() });
        self.workshop = workshop.filter(|_| self.console.play.is_some());
        self.console.notices.show(Tone::Done, text);
    }
}

fn write_copy(console: &ConsoleState) -> Result<(Source, Opening), String> {
    let no_place = || console.say("there is no folder for your carts").to_owned();
    let game = console.game().ok_or_else(no_place)?;
    let source = game.source();
    let store = &source.platform.store;
    let carts = console.catalog.own_folder().ok_or_else(no_place)?;
    let mut names = (1..).map(|number| carts.join(format!("{}-{number}", source.name)));
    let folder = names.find(|folder| store.info(folder).is_none()).ok_or_else(no_place)?;

    let mut files = stand_alone(source, game.files()).map_err(|fault| fault.to_string())?;
    let mut opening = Opening::New;
    if let Some(so_far) = game.replay() {
        files = files.with(GAME_SO_FAR, replay::encode(&so_far)?);
        opening = Opening::TakeOver { replay: folder.join(GAME_SO_FAR), frame: None };
    }
    let written: io::Result<()> =
        files.iter().try_for_each(|(path, bytes)| store.write(&folder.join(path), bytes));
    written.map_err(|error| cause(&error))?;
    let copy = console.catalog.at(&folder).map_err(|fault| fault.to_string())?;
    // A copy of a Rust cart is asked about before its first build, like any other.
    Ok((Source { may_build: false, ..copy }, opening))
}
