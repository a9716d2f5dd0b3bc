//! A shell on a desk in memory, and the hands and eyes to use it with.

use cartwheel_core::pad::{PadButton, PadEvent};
use cartwheel_runtime::cart::Source;
use cartwheel_sdk::Value;
use cartwheel_shell::{Event, FrontEnd, MouseButton, Place, Shell, Start};

use crate::desk::MemoryDesk;

/// A cart that counts what it is given. Its screen is the colour `rules.color`.
pub const PROBE: &str = r#"
local BUTTONS = { "up", "down", "left", "right", "a", "b", "x", "y", "l", "r", "mouse_left" }
x, presses, typed = 0, "", ""
function _update()
  x = x + rules.speed
  typed = typed .. input.text()
  for _, button in ipairs(BUTTONS) do
    for player = 1, 4 do
      if input.pressed(button, player) then presses = presses .. button .. player .. " " end
    end
  end
  choice, dropped = sys.menu_choice() or choice, sys.dropped_picture() or dropped
end
function _draw()
  gfx.clear(rules.color)
  gfx.pixel(x % 256, 0, 3)
end
function _inspect()
  return {
    x = x, presses = presses, typed = typed, choice = choice, dropped = dropped,
    left = input.down("left"), label = input.label("a"), speed = rules.speed, wrap = rules.wrap,
    mood = rules.mood, language = sys.language(), calm = sys.reduced_flashing(),
    marked = scores.marked(),
  }
end
"#;

pub const RULES: &str = r#"# Pixels a frame.
speed = 1
color = 6 # red
wrap = false
mood = "calm"

[limits]
speed = { min = 0, max = 4 }
color = { min = 0, max = 31, preference = true }
mood = { choices = ["calm", "wild"] }

[presets.quick]
speed = 3
"#;

pub fn probe_desk() -> MemoryDesk {
    MemoryDesk::with(&[
        ("carts/probe/main.lua", PROBE),
        ("carts/probe/rules.toml", RULES),
        ("carts/probe/cart.toml", "title = 'Probe'\n[buttons]\nx = { label = 'Jump' }"),
    ])
}

pub struct Rig {
    pub shell: Shell,
    pub desk: MemoryDesk,
}

impl Rig {
    pub fn start(desk: MemoryDesk, start: Start) -> Self {
        let front_end = desk.front_end();
        Self::start_with(desk, start, front_end)
    }

    pub fn start_with(desk: MemoryDesk, start: Start, front_end: FrontEnd) -> Self {
        let mut rig = Self { shell: Shell::new(start, front_end).unwrap(), desk };
        rig.tick(1);
        rig
    }

    pub fn launcher(desk: MemoryDesk) -> Self {
        Self::start(desk, Start::Launcher)
    }

    pub fn play(desk: MemoryDesk, source: Source) -> Self {
        Self::start(desk, Start::Game { source, options: Box::default(), has_launcher: true })
    }

    /// Plays one of the console's own carts.
    pub fn shipped(desk: MemoryDesk, id: &str) -> Self {
        let source = desk.shipped().shipped(id).unwrap();
        Self::play(desk, source)
    }

    /// Plays the desk's `carts/probe`.
    pub fn on(desk: MemoryDesk) -> Self {
        let source = desk.cart("carts/probe");
        Self::play(desk, source)
    }

    pub fn probe() -> Self {
        Self::on(probe_desk())
    }

    /// Quits, and leaves the desk for another run.
    pub fn quit(self) -> MemoryDesk {
        assert!(self.shell.finish());
        self.desk
    }

    pub fn tick(&mut self, frames: u32) {
        for _ in 0..frames {
            self.shell.tick();
        }
    }

    /// Runs frames until something is so, which must be within ten seconds of play.
    #[track_caller]
    pub fn until(&mut self, is_so: impl Fn(&mut Self) -> bool) {
        for _ in 0..600 {
            self.tick(1);
            if is_so(self) {
                return;
            }
        }
        panic!("the screen says {:?}", self.text());
    }

    pub fn send(&mut self, event: Event) {
        self.shell.send(event);
        self.tick(1);
    }

    /// Switches to another window.
    pub fn leave(&mut self) {
        self.send(Event::Focus(false));
        self.tick(5);
    }

    pub fn hold(&mut self, key: &str) {
        self.send(down(key));
    }

    pub fn release(&mut self, key: &str) {
        self.send(Event::KeyUp(key.into()));
    }

    /// Taps each key of a list that is split at spaces.
    pub fn keys(&mut self, keys: &str) {
        for key in keys.split(' ') {
            self.hold(key);
            self.release(key);
        }
    }

    /// Types as X11 reports it: each character, then its key.
    pub fn type_in(&mut self, text: &str) {
        for letter in text.chars() {
            self.shell.send(Event::Text(letter));
            let key =
                if letter == ' ' { "space".into() } else { letter.to_lowercase().to_string() };
            self.keys(&key);
        }
    }

    pub fn plug(&mut self, pad: usize) {
        self.send(Event::Pad(PadEvent::Connected { pad, name: "Test pad".into() }));
    }

    pub fn pad(&mut self, pad: usize, buttons: &[PadButton]) {
        for (&button, down) in buttons.iter().flat_map(|button| [(button, true), (button, false)]) {
            self.send(Event::Pad(PadEvent::Button { pad, button, down }));
        }
    }

    pub fn click_at(&mut self, (x, y): (i32, i32)) {
        self.send(Event::MouseAt(x, y));
        for down in [true, false] {
            self.send(Event::Mouse { button: MouseButton::Left, down });
        }
    }

    /// Drags the mouse from one point to another.
    pub fn drag(&mut self, from: (i32, i32), (x, y): (i32, i32)) {
        self.send(Event::MouseAt(from.0, from.1));
        self.send(Event::Mouse { button: MouseButton::Left, down: true });
        self.send(Event::MouseAt((from.0 + x) / 2, (from.1 + y) / 2));
        self.send(Event::MouseAt(x, y));
        self.send(Event::Mouse { button: MouseButton::Left, down: false });
    }

    /// Clicks each of these in turn.
    #[track_caller]
    pub fn choose(&mut self, texts: &[&str]) {
        for text in texts {
            self.click(text);
        }
    }

    /// Where the line with just this text is.
    #[track_caller]
    pub fn find(&self, text: &str) -> (i32, i32) {
        let found = self.shell.text().iter().rfind(|(line, _)| line == text);
        found.unwrap_or_else(|| panic!("no {text:?} in {:?}", self.text())).1
    }

    #[track_caller]
    pub fn click(&mut self, text: &str) {
        self.click_at(self.find(text));
    }

    /// All the console's text on the screen.
    pub fn text(&self) -> String {
        self.shell.text().iter().map(|(line, _)| line.as_str()).collect::<Vec<_>>().join(" ")
    }

    #[track_caller]
    pub fn sees(&self, text: &str) {
        assert!(self.text().contains(text), "no {text:?} in {:?}", self.text());
    }

    pub fn await_text(&mut self, text: &str) {
        self.until(|rig| rig.text().contains(text));
    }

    pub fn frame(&mut self) -> u64 {
        self.shell.game().unwrap().session().unwrap().frame()
    }

    /// A field of `_inspect`, as text.
    pub fn get(&mut self, field: &str) -> String {
        match self.shell.game().unwrap().inspect().unwrap().field(field) {
            Value::Text(text) => text.trim().into(),
            other => other.to_string(),
        }
    }

    pub fn x(&mut self) -> u64 {
        self.get("x").parse().unwrap()
    }

    pub fn eval(&mut self, command: &str) {
        self.shell.game().unwrap().eval(command).unwrap();
        self.tick(1);
    }

    /// Saves the probe's `file` with one piece of its first text replaced.
    pub fn save(&self, file: &str, from: &str, to: &str) {
        let text = if file == "main.lua" { PROBE } else { RULES };
        assert!(text.contains(from));
        self.desk.write(&format!("carts/probe/{file}"), text.replacen(from, to, 1));
    }
}

pub fn down(key: &str) -> Event {
    Event::KeyDown { key: key.into(), chord: false }
}

/// A cart in which each press of `a` counts. `b` ends the run with that count as its score, `x` starts
/// a new one, `y` shows the tables, and `l` and `r` choose and leave the daily game.
const TAPPER: &str = r#"
local function start()
  sys.new_game()
  taps, secret = 0, math.random(1000000)
end
function _init() start() end
function _update()
  math.random()
  if input.pressed("a") then taps = taps + rules.worth end
  if taps >= 3 then scores.award_medal("three") end
  if taps >= 9 then scores.award_medal("nine") end
  if input.pressed("b") then scores.submit(taps) end
  if input.pressed("x") then start() end
  if input.pressed("y") then scores.show() end
  if input.pressed("l") or input.pressed("r") then sys.choose_daily(input.pressed("l")) end
end
function _draw() gfx.clear(taps % 32) end
function _inspect()
  return {
    taps = taps, secret = secret, daily = sys.daily(), worth = rules.worth,
    three = scores.has_medal("three"), nine = scores.has_medal("nine"),
  }
end
"#;

pub fn tapper_desk() -> MemoryDesk {
    let manifest = "title = 'Tapper'\ndaily = true\n[medals]\n\
        three = { title = 'Hat trick', description = 'Tap three times.' }\n\
        nine = { title = 'Nine lives', description = 'Tap nine times.' }";
    MemoryDesk::with(&[
        ("carts/probe/main.lua", TAPPER),
        ("carts/probe/rules.toml", "worth = 1\n[presets.rich]\nworth = 5"),
        ("carts/probe/cart.toml", manifest),
    ])
}

impl Rig {
    /// Taps so many times in the tapper, ends the run, and takes the name that is offered.
    pub fn score_taps(&mut self, taps: usize) {
        self.keys(&format!("c {}x", "z ".repeat(taps)));
        self.tick(100);
        assert_eq!(self.shell.place(), Place::Name);
        self.keys("enter");
        self.tick(30);
    }
}
