//! The `console` table of test scripts, as calls on plain data.

use std::path::PathBuf;

use cartwheel_core::gfx::Gfx;
use cartwheel_core::{Fault, Machine, Player, Session, Stale, did_you_mean, keys, text};
use cartwheel_formats::rules;
use cartwheel_sdk::{Button, InputFrame, Side, Stick, Value};

use super::halt::Halt;
use super::{Observer, halt, screenshots};
use cartwheel_native::outputs::save_screenshot;
use cartwheel_native::overwrite::{OutputKind, OverwriteGuard};
use cartwheel_runtime::game::{Day, Game, Options, Setting};

/// The functions in the `console` table.
#[rustfmt::skip]
pub const NAMES: &[&str] = &[
    "step", "hold", "release", "tap", "key", "mouse", "type", "menu", "frame", "inspect", "pixel",
    "color", "hash", "screenshot", "read", "edit", "rewind", "restart", "stale", "redo", "stick",
    "eval", "drawn_by", "last_change",
];

/// Why a call raises an error.
pub(super) enum Raise {
    /// The script asked for something wrong.
    Usage(String),
    /// The cart failed.
    Cart(Fault),
}

impl From<String> for Raise {
    fn from(message: String) -> Self {
        Self::Usage(message)
    }
}

/// A console that a script drives.
pub(super) struct TestConsole<'a> {
    game: &'a mut Game,
    options: Options,
    /// Whether the game must be opened afresh when it is next needed. A test of logic alone never
    /// needs it.
    used: bool,
    input: InputFrame,
    /// Whether `console.mouse`, and not `console.hold`, pressed the mouse's button.
    clicking: bool,
    /// The last fault that was raised in the script.
    pub raised: Option<Fault>,
    /// Whether the script is a person's own, and not part of a cart.
    pub trusted: bool,
    /// What stands in for `rules.toml` whenever the console is switched on.
    pub pinned_rules: Option<Vec<u8>>,
    pub halt: Halt,
    pub observer: &'a mut dyn Observer,
    guard: &'a mut OverwriteGuard,
}

impl<'a> TestConsole<'a> {
    pub fn new(
        game: &'a mut Game,
        options: Options,
        observer: &'a mut dyn Observer,
        guard: &'a mut OverwriteGuard,
    ) -> Self {
        let input = InputFrame::default();
        let raised = None;
        Self {
            game,
            options,
            used: false,
            input,
            clicking: false,
            raised,
            trusted: false,
            pinned_rules: None,
            halt: Halt::new(|| false),
            observer,
            guard,
        }
    }

    /// How many frames this test has played, if any.
    pub fn frames_played(&self) -> Option<u64> {
        Some(self.game.session()?.frame()).filter(|&frames| frames > 0 && !self.used)
    }

    /// Makes the next call find a console that has just been switched on.
    pub fn reset(&mut self) {
        self.used = true;
        self.input = InputFrame::default();
        self.clicking = false;
    }

    pub fn call(&mut self, name: &str, args: &[Value]) -> Result<Vec<Value>, Raise> {
        let result = self.dispatch(name, Args(args));
        self.pass_on_output();
        if let Err(Raise::Cart(fault)) = &result {
            self.raised = Some(fault.clone());
        }
        result
    }

    fn dispatch(&mut self, name: &str, args: Args) -> Result<Vec<Value>, Raise> {
        let answer = |value| Ok(vec![value]);
        match name {
            "step" => {
                for _ in 0..args.count(0, "n", Some(1))? {
                    self.step()?;
                }
            }
            "hold" | "release" => self.input.set(args.button()?, args.player()?, name == "hold"),
            "tap" => self.tap(args.button()?, args.player()?)?,
            "key" => self.key(args.text(0, "name")?, args.get(1).as_bool())?,
            "mouse" => self.point(args)?,
            "stick" => self.lean(args)?,
            "type" => self.input.text.push_str(args.text(0, "text")?),
            "menu" => self.pick(args.count(0, "index", None)? as usize)?,
            "frame" => return answer(Value::Int(self.session()?.frame() as i64)),
            "inspect" => return answer(self.game()?.inspect().map_err(Raise::Cart)?),
            "pixel" | "color" => {
                let (x, y) = args.point()?;
                let gfx = self.screen()?;
                let color = if name == "pixel" {
                    gfx.screen().image().get(x, y).unwrap_or(0).into()
                } else {
                    gfx.rgb(x, y)
                };
                return answer(Value::Int(color.into()));
            }
            "hash" => return answer(Value::Text(format!("{:016x}", self.screen()?.hash()))),
            "screenshot" => self.screenshot(args.text(0, "path")?)?,
            "read" => return answer(self.read(args.text(0, "path")?)?),
            "edit" => return self.edit(args.text(0, "path")?, args.bytes(1, "text")?),
            "rewind" => self.game()?.rewind(args.count(0, "n", None)?),
            "stale" => {
                let stale = self.game()?.stale().map_err(Raise::Cart)?;
                return answer(Value::List(stale.into_iter().map(stale_table).collect()));
            }
            "redo" => self.game()?.redo().map_err(Raise::Cart)?,
            "eval" => return self.game()?.evaluate(args.text(0, "code")?).map_err(Raise::Cart),
            "drawn_by" => return self.drawn_by(args.point()?),
            "last_change" => return self.last_change(args.text(0, "expression")?),
            "restart" => self.restart(args.get(0))?,
            _ => return answer(self.rule(args.text(0, "name")?)?),
        }
        Ok(Vec::new())
    }

    fn game(&mut self) -> Result<&mut Game, Raise> {
        if self.halt.is_due() {
            return Err(Raise::Usage(halt::MESSAGE.into()));
        }
        if std::mem::take(&mut self.used) {
            let ended = self.observer.before_restart(self.game);
            self.game.close();
            *self.game = Game::open(self.game.source().clone(), self.options.clone())?;
            if let Some(rules) = &self.pinned_rules {
                self.game.edit(rules::PATH, rules).map_err(Raise::Cart)?;
                self.game.relaunch(self.options.clone(), false).map_err(Raise::Cart)?;
                self.game.take_notices();
                self.game.take_prints();
            }
            if let Some(ended) = ended {
                self.observer.after_restart(self.game, &ended);
            }
        }
        Ok(self.game)
    }

    fn session(&mut self) -> Result<&Session, Raise> {
        let game = self.game()?;
        game.session().ok_or_else(|| stopped(game))
    }

    fn screen(&mut self) -> Result<&Gfx, Raise> {
        self.session().map(Session::screen)
    }

    fn step(&mut self) -> Result<(), Raise> {
        let held = self.input.held();
        let mut input = std::mem::replace(&mut self.input, held);
        for (player, [Stick(x, y), _]) in (1..).zip(input.sticks) {
            let leans =
                [(Button::Left, -x), (Button::Right, x), (Button::Up, -y), (Button::Down, y)];
            for (button, _) in leans.into_iter().filter(|(_, hundredths)| *hundredths >= 50) {
                input.set(button, player, true);
            }
        }
        let game = self.game()?;
        game.retry();
        let sound = game.step(&input).ok_or_else(|| stopped(game))?;
        self.pass_on_output();
        self.observer.frame(self.game.screen(), &sound);
        Ok(())
    }

    /// The button comes up even if its frame faults.
    fn tap(&mut self, button: Button, player: usize) -> Result<(), Raise> {
        self.input.set(button, player, true);
        let pressed = self.step();
        self.input.set(button, player, false);
        pressed.and_then(|()| self.step())
    }

    /// Holds or releases a raw key; told neither, taps it.
    fn key(&mut self, name: &str, down: Option<bool>) -> Result<(), Raise> {
        keys::check(name)?;
        self.input.keys.retain(|held| held != name);
        self.input.keys.extend(down.unwrap_or(true).then(|| name.to_owned()));
        if down.is_some() {
            return Ok(());
        }
        let pressed = self.step();
        self.input.keys.retain(|held| held != name);
        pressed.and_then(|()| self.step())
    }

    fn point(&mut self, args: Args) -> Result<(), String> {
        self.input.mouse = args.point()?;
        let down = !matches!(args.get(2), Value::Nil | Value::Bool(false));
        if *args.get(2) != Value::Nil || self.clicking {
            self.input.set(Button::MouseLeft, 1, down);
        }
        self.clicking = down;
        Ok(())
    }

    fn lean(&mut self, args: Args) -> Result<(), String> {
        let lean = |index: usize, name: &str| {
            let number = args.get(index).as_f64().filter(|number| (-1.0..=1.0).contains(number));
            number.map(|it| it as f32).ok_or_else(|| wrong(name, "from -1 to 1", args.get(index)))
        };
        let stick = Stick::leaning(lean(0, "x")?, lean(1, "y")?);
        let player = Machine::player_number(args.count(2, "player", Some(1))? as i64)?;
        let side = match args.get(3) {
            Value::Nil => Side::Left,
            given => {
                let named = Side::NAMED.into_iter().find(|(name, _)| given.as_str() == Some(name));
                named.ok_or_else(|| wrong("side", "\"left\" or \"right\"", given))?.1
            }
        };
        self.input.sticks[player - 1][side as usize] = stick;
        Ok(())
    }

    fn pick(&mut self, index: usize) -> Result<(), Raise> {
        let items = self.session()?.machine().menu.len();
        if !(1..=items).contains(&index) {
            return Err(format!("the cart's menu has {items} items, and no item {index}").into());
        }
        self.input.menu_choice = Some(index);
        self.step()
    }

    fn screenshot(&mut self, name: &str) -> Result<(), Raise> {
        let path = if self.trusted {
            PathBuf::from(name)
        } else {
            screenshots::path_for_test(self.game.source(), name)?
        };
        self.guard.check(&path, OutputKind::Screenshot).map_err(|fault| fault.to_string())?;
        save_screenshot(self.screen()?, &path).map_err(|fault| fault.to_string())?;
        self.observer.screenshot(&path);
        Ok(())
    }

    fn read(&mut self, path: &str) -> Result<Value, Raise> {
        let bytes = self.game()?.files().read(path)?;
        Ok(text::decode(path, bytes).map_or_else(|_| Value::Bytes(bytes.to_vec()), Value::Text))
    }

    fn edit(&mut self, path: &str, bytes: &[u8]) -> Result<Vec<Value>, Raise> {
        Ok(match self.game()?.edit(path, bytes) {
            Ok(()) => vec![Value::Bool(true)],
            Err(fault) => vec![Value::Bool(false), Value::Text(fault.to_string())],
        })
    }

    fn drawn_by(&mut self, (x, y): (i32, i32)) -> Result<Vec<Value>, Raise> {
        Ok(match self.game()?.drawn_by(x, y).map_err(Raise::Cart)? {
            Some(call) => vec![Value::Text(call.file), Value::Int(call.line.into())],
            None => vec![Value::Nil],
        })
    }

    fn last_change(&mut self, expression: &str) -> Result<Vec<Value>, Raise> {
        let change = self.game()?.last_change(expression).map_err(Raise::Cart)?;
        let frame = change.frame.map_or(Value::Nil, |frame| Value::Int(frame as i64));
        Ok(vec![frame, change.value])
    }

    fn rule(&mut self, name: &str) -> Result<Value, Raise> {
        let rules = &self.session()?.machine().rules;
        Ok(rules.values()[rules.book().index(name)?].clone())
    }

    fn restart(&mut self, given: &Value) -> Result<(), Raise> {
        const KNOWN: [&str; 6] = ["seed", "preset", "rules", "language", "daily", "keep_save"];
        let mut options = self.options.clone();
        let mut keep_save = true;
        for (key, value) in fields(given, "the options")? {
            match (key, value) {
                ("seed", seed) => options.seed = Some(whole(seed, "seed")? as u64),
                ("daily", day) => options.daily = Some(Day::Given(whole(day, "daily")? as u32)),
                ("preset", Value::Text(preset)) => options.preset = Some(preset.clone()),
                ("rules", rules) => options.set.extend(
                    fields(rules, "rules")?
                        .map(|(name, value)| (name.to_owned(), Setting::Exact(value.clone()))),
                ),
                ("language", Value::Text(code)) if Player::LANGUAGES.contains(&&**code) => {
                    options.player.language.clone_from(code);
                }
                ("keep_save", Value::Bool(keep)) => keep_save = *keep,
                _ if KNOWN.contains(&key) => return Err(format!("{key} cannot be {value}").into()),
                _ => return Err(format!("no option \"{key}\"{}", did_you_mean(key, KNOWN)).into()),
            }
        }
        self.input = InputFrame::default();
        self.clicking = false;
        self.game()?;
        let ended = self.observer.before_restart(self.game);
        self.game.relaunch(options, keep_save).map_err(|fault| match fault.file.as_str() {
            "" => Raise::Usage(fault.message),
            _ => Raise::Cart(fault),
        })?;
        if let Some(ended) = ended {
            self.observer.after_restart(self.game, &ended);
        }
        Ok(())
    }

    /// Faults are left out: the script gets them, and may have expected them.
    fn pass_on_output(&mut self) {
        let game = &mut *self.game;
        for line in game.take_prints().iter() {
            self.observer.print(line);
        }
        let notices = game.take_notices();
        for n in notices.iter().filter(|n| n.fault().is_none()) {
            self.observer.notice(n);
        }
    }
}

fn stale_table(stale: Stale) -> Value {
    let fields = [
        ("what", Value::Text(stale.what)),
        ("file", Value::Text(stale.file)),
        ("line", Value::Int(stale.line.into())),
        ("count", Value::Int(stale.count as i64)),
    ];
    Value::Table(fields.map(|(name, value)| (Value::Text(name.into()), value)).into())
}

fn stopped(game: &Game) -> Raise {
    Raise::Cart(game.fault().cloned().unwrap_or_default())
}

#[derive(Clone, Copy)]
struct Args<'a>(&'a [Value]);

impl<'a> Args<'a> {
    fn get(self, index: usize) -> &'a Value {
        self.0.get(index).unwrap_or(&Value::Nil)
    }

    fn text(self, index: usize, name: &str) -> Result<&'a str, String> {
        self.get(index).as_str().ok_or_else(|| wrong(name, "text", self.get(index)))
    }

    fn bytes(self, index: usize, name: &str) -> Result<&'a [u8], String> {
        match self.get(index) {
            Value::Bytes(bytes) => Ok(bytes),
            _ => self.text(index, name).map(str::as_bytes),
        }
    }

    fn count(self, index: usize, name: &str, default: Option<u64>) -> Result<u64, String> {
        match (self.get(index), default) {
            (Value::Nil, Some(default)) => Ok(default),
            (value, _) => {
                whole(value, name)?.try_into().map_err(|_| wrong(name, "0 or more", value))
            }
        }
    }

    fn point(self) -> Result<(i32, i32), String> {
        Ok((whole(self.get(0), "x")? as i32, whole(self.get(1), "y")? as i32))
    }

    fn button(self) -> Result<Button, String> {
        Machine::button(self.text(0, "button")?)
    }

    fn player(self) -> Result<usize, String> {
        Machine::player_number(self.count(1, "player", Some(1))? as i64)
    }
}

/// A number, floored.
fn whole(value: &Value, name: &str) -> Result<i64, String> {
    let floored = value.as_f64().filter(|number| number.is_finite()).map(|n| n.floor() as i64);
    value.as_i64().or(floored).ok_or_else(|| wrong(name, "a number", value))
}

fn fields<'a>(
    table: &'a Value,
    name: &str,
) -> Result<impl Iterator<Item = (&'a str, &'a Value)> + use<'a>, String> {
    let fields = match table {
        Value::Table(fields) if fields.iter().all(|(key, _)| key.as_str().is_some()) => &fields[..],
        Value::List(items) if items.is_empty() => &[],
        Value::Nil => &[],
        other => return Err(wrong(name, "a table of named values", other)),
    };
    Ok(fields.iter().filter_map(|(key, value)| Some((key.as_str()?, value))))
}

fn wrong(name: &str, wanted: &str, given: &Value) -> String {
    format!("{name} must be {wanted}, not {given}")
}
