//! Changing a value. Each change is a command at the prompt, so it is part of the game's history, and
//! so is the command that undoes it.

use cartwheel_core::Fault;
use cartwheel_core::inspection::{Content, Key, Node, Query};
use cartwheel_runtime::lua::literal;
use cartwheel_sdk::Value;

use super::text;
use crate::play::Play;
use crate::workshop::dialogs::{Answer, TextDialog};
use crate::workshop::files::Step;
use crate::workshop::ui::Ui;

#[derive(Default)]
pub struct Edits {
    done: Vec<Change>,
    undone: Vec<Change>,
    question: Option<Question>,
}

/// The commands that undo and redo a change.
struct Change {
    undo: String,
    redo: String,
}

/// Asks for a new value.
struct Question {
    path: Vec<Key>,
    dialog: TextDialog,
    /// Whether the answer is the text itself. Otherwise it is Lua.
    is_text: bool,
}

impl Edits {
    /// Flips a boolean, and asks about any other value.
    pub fn begin(&mut self, play: &mut Play, path: &[Key], node: &Node) -> Result<(), Fault> {
        let (suggestion, is_text) = match &node.content {
            Content::Plain(Value::Bool(on)) => return self.set(play, path, |_| (!on).to_string()),
            Content::Plain(Value::Text(text)) if !text.contains(char::is_control) => {
                (text.clone(), true)
            }
            Content::Plain(value) => (literal(value), false),
            _ => return Ok(()),
        };
        let dialog = TextDialog::new(&format!("{} =", text::name(path)), &suggestion);
        self.question = Some(Question { path: path.to_vec(), dialog, is_text });
        Ok(())
    }

    /// Moves an integer by 1, or a float by a tenth.
    pub fn nudge(&mut self, play: &mut Play, path: &[Key], way: i32) -> Result<(), Fault> {
        self.set(play, path, |old| match *old {
            Value::Int(number) => literal(&Value::Int(number.saturating_add(way.into()))),
            // Counting in tenths keeps 0.2 from becoming 0.30000000000000004.
            Value::Float(number) => literal(&Value::Float((number * 10.0 + f64::from(way)) / 10.0)),
            _ => literal(old),
        })
    }

    pub fn show_dialog(&mut self, ui: &mut Ui, play: &mut Play) {
        let Some(mut question) = self.question.take() else { return };
        match question.dialog.show(ui) {
            Answer::Cancelled => return,
            Answer::Waiting => {}
            Answer::Given(typed) => match self.answer(ui, play, &question, typed) {
                Ok(()) => return,
                Err(fault) => question.dialog.complaint = Some(fault.message),
            },
        }
        self.question = Some(question);
    }

    pub fn can_step(&self, step: Step) -> bool {
        match step {
            Step::Undo => !self.done.is_empty(),
            Step::Redo => !self.undone.is_empty(),
        }
    }

    /// A change whose table the game has dropped fails, and is then forgotten.
    pub fn step(&mut self, play: &mut Play, step: Step) -> Result<(), Fault> {
        let (from, to) = match step {
            Step::Undo => (&mut self.done, &mut self.undone),
            Step::Redo => (&mut self.undone, &mut self.done),
        };
        let Some(change) = from.pop() else { return Ok(()) };
        run(play, if matches!(step, Step::Undo) { &change.undo } else { &change.redo })?;
        to.push(change);
        Ok(())
    }

    fn answer(
        &mut self,
        ui: &Ui,
        play: &mut Play,
        question: &Question,
        typed: String,
    ) -> Result<(), Fault> {
        if read(play, &question.path).is_none() {
            return Err(Fault::new(ui.say("That value has gone")));
        }
        if question.is_text {
            return self.set(play, &question.path, |_| literal(&Value::Text(typed)));
        }
        // To Lua, a mistyped word is a global that is nil, and would remove the value.
        let values = play.game.evaluate_on_copy(&typed)?;
        if matches!(values[..], [] | [Value::Nil, ..]) && typed.trim() != "nil" {
            return Err(Fault::new(ui.say("That has no value")));
        }
        self.set(play, &question.path, |_| typed)
    }

    /// Assigns the Lua that `new` makes of the value as it is at this moment.
    fn set(
        &mut self,
        play: &mut Play,
        path: &[Key],
        new: impl FnOnce(&Value) -> String,
    ) -> Result<(), Fault> {
        // A command ends a loop, and must be undone to the value that it has really replaced.
        if let Some(head) =
            play.game.session().map(|it| it.head()).filter(|_| play.game.is_looping())
        {
            play.game.seek(head);
        }
        let Some((code, old)) = read(play, path) else { return Ok(()) };
        let command = format!("{code} = {}", new(&old));
        run(play, &command)?;
        let assignment = |value: &Value| format!("{code} = {}", literal(value));
        let redo = read(play, path).map_or(command, |(_, value)| assignment(&value));
        self.done.push(Change { undo: assignment(&old), redo });
        self.undone.clear();
        Ok(())
    }
}

/// How the prompt spells a value that can be changed, and what that value is.
fn read(play: &mut Play, path: &[Key]) -> Option<(String, Value)> {
    let query = Query { path: path.to_vec(), entries: 0..0 };
    match play.game.look(&[query]).ok()?.pop()?? {
        Node { content: Content::Plain(value), code: Some(code), .. } => Some((code, value)),
        _ => None,
    }
}

fn run(play: &mut Play, command: &str) -> Result<(), Fault> {
    play.game.command(command)?;
    if play.is_frozen() {
        play.game.preview();
    }
    Ok(())
}
