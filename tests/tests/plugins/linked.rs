//! A cart that is linked into the program, in live play.

use std::sync::Mutex;

use cartwheel_runtime::game::{Game, Mode, Options};
use cartwheel_runtime::platform::Linked;
use cartwheel_runtime::platform::Shipped;
use cartwheel_sdk::InputFrame;
use cartwheel_sdk::prelude::*;
use cartwheel_tests::{catalog_of, eventually, step};

/// No job ends while the test holds this.
static GATE: Mutex<()> = Mutex::new(());

#[derive(Serialize, Deserialize)]
struct Double(i64);

impl Job for Double {
    type Output = i64;

    fn run(self) -> i64 {
        drop(GATE.lock());
        2 * self.0
    }
}

/// Asks for twice the number of the frame in which `a` is pressed, and panics on `b`.
#[derive(Default, Serialize, Deserialize)]
struct Asker {
    frames: u64,
    job: Option<Pending<Double>>,
    answer: Option<i64>,
}

impl Cart for Asker {
    const JOBS: &[JobKind] = &[JobKind::of::<Double>()];

    fn init(_: &Console) -> Self {
        Self::default()
    }

    fn update(&mut self, Console { input, jobs, sys, .. }: &Console) {
        self.frames += 1;
        assert!(!input.pressed(Button::B), "not that one");
        if input.pressed(Button::A) {
            self.job = Some(jobs.start(&Double(sys.frame() as i64)));
        }
        self.answer = jobs.take(&mut self.job).or(self.answer);
    }

    fn draw(&self, _: &Console) {}
}

fn live_game() -> Game {
    let cart = Shipped::new("asker", &[("Cargo.toml", b"")], Some(Linked::of::<Asker>()));
    let source = catalog_of(vec![cart]).shipped("asker").unwrap();
    Game::open(source, Options { mode: Mode::Live, ..Options::default() }).unwrap()
}

fn press(game: &mut Game, button: Button) {
    let mut input = InputFrame::default();
    input.set(button, 1, true);
    game.step(&input);
}

fn field(game: &mut Game, name: &str) -> Option<i64> {
    game.inspect().unwrap().field(name).as_i64()
}

fn play_until_answered(game: &mut Game) -> Option<i64> {
    eventually(|| {
        step(game, 1);
        field(game, "answer")
    })
}

#[test]
fn a_rewind_into_thinking_thinks_again_and_one_before_it_drops_the_question() {
    let mut game = live_game();
    let gate = GATE.lock();
    step(&mut game, 10);
    press(&mut game, Button::A);
    step(&mut game, 20);
    game.seek(4);
    press(&mut game, Button::A);
    step(&mut game, 20);
    assert_eq!(field(&mut game, "answer"), None);
    drop(gate);
    assert_eq!(play_until_answered(&mut game), Some(8));

    game.seek(15);
    assert_eq!(field(&mut game, "answer"), None);
    assert_eq!(play_until_answered(&mut game), Some(8));
}

#[test]
fn a_panic_in_linked_code_is_a_fault_at_the_last_good_frame() {
    let mut game = live_game();
    step(&mut game, 7);
    press(&mut game, Button::B);
    let fault = game.fault().unwrap();
    assert!(fault.file.ends_with("linked.rs") && fault.message == "panic: not that one");
    assert_eq!(field(&mut game, "frames"), Some(7));
}

#[test]
fn the_prompt_reads_the_state() {
    let mut game = live_game();
    game.eval("self.answer").unwrap();
    game.eval("answer").unwrap();
    assert_eq!(game.take_prints(), ["nil", "nil"]);
    assert!(game.eval("anser").unwrap_err().message.contains("did you mean \"answer\"?"));
    assert!(game.eval("answer = 1").unwrap_err().message.contains("only reads"));
}
