//! Playing on from the past costs nothing that was saved, and a past that cannot be reached costs
//! nothing at all.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicI32, Ordering};

use cartwheel_runtime::cart::Source;
use cartwheel_runtime::game::{Game, Notice, Options};
use cartwheel_runtime::platform::Linked;
use cartwheel_runtime::platform::Shipped;
use cartwheel_sdk::prelude::*;
use cartwheel_tests::{Desk, cart_of, game, step};

const BEST: &str = r#"
    local score = 0
    print(save.read("best"))
    function _update()
      if input.pressed("a") then score = score + 10 end
      if input.pressed("b") then save.write("bonus", not save.read("bonus") or nil) end
      if score > (save.read("best") or 0) then save.write("best", score) end
    end
    function _draw() gfx.clear(0) gfx.text(save.read("best") or 0, 0, 0, 3) end
    function _inspect() return { best = save.read("best"), bonus = save.read("bonus") } end"#;

#[test]
fn play_resumes_with_the_newest_save_data_and_its_replay_verifies() {
    let desk = Desk::with(&[("cart/main.lua", BEST)]);
    let script = r#"
        console.tap("b")
        for _ = 1, 50 do console.tap("a") end
        console.tap("b")
        console.rewind(100)
        local past = console.inspect()
        assert(past.best == 10 and past.bonus, "a look at the past shows the data of the time")
        console.tap("a")
        assert(console.inspect().best == 500 and not console.inspect().bonus)
        console.rewind(4)
        console.tap("a")
        assert(console.inspect().best == 500)"#;
    desk.write("script.lua", script);
    desk.run("run cart --headless --script script.lua --record a.replay").ok();
    desk.run("replay a.replay --headless").fails(0, "frames match");
    assert_eq!(desk.run("run cart --headless --frames 0").ok().out, "500\n");
}

#[test]
fn a_loop_plays_with_the_save_data_of_its_time() {
    let cart =
        "function _update() save.write('n', (save.read('n') or 0) + 1) print(save.read('n')) end";
    let mut game = game(&[("main.lua", cart)]);
    step(&mut game, 10);
    game.take_prints();
    game.start_loop(2);
    for _ in 0..4 {
        game.step_loop();
    }
    assert_eq!(game.take_prints(), ["9", "10", "9", "10"]);
}

#[test]
fn a_new_score_table_every_day_never_stops_the_game() {
    let cart = "function _update() assert(scores.submit(sys.frame(), { mode = 'day ' .. sys.frame() }) == 1) end";
    let mut game = game(&[("main.lua", cart)]);
    step(&mut game, 1000);
    for day in [0, 256, 999] {
        assert_eq!(game.scores().top(&format!("day {day}"), "default")[0].value, f64::from(day));
    }
}

static OUTSIDE: AtomicI32 = AtomicI32::new(0);
static HAS_RUN: AtomicBool = AtomicBool::new(false);

/// A cart whose frames depend on a static: what they draw or, with `PANICS`, whether they finish.
#[derive(Serialize, Deserialize)]
struct Leaky<const PANICS: bool> {
    total: i32,
}

impl<const PANICS: bool> Cart for Leaky<PANICS> {
    fn init(_: &Console) -> Self {
        Self { total: 0 }
    }

    fn update(&mut self, _: &Console) {
        if PANICS {
            assert!(!HAS_RUN.load(Ordering::Relaxed));
            self.total += 1;
        } else {
            self.total += OUTSIDE.fetch_add(1, Ordering::Relaxed);
        }
    }

    fn draw(&self, console: &Console) {
        console.gfx.clear(0);
        console.gfx.text(self.total, 0, 0, 7);
    }
}

fn linked(cart: Linked) -> Game {
    let cart = Shipped::new("leaky", &[("Cargo.toml", b"")], Some(cart));
    let shipped = Arc::new([cart.clone()]);
    let source = Source { shipped, ..cart_of("leaky", cart.files) };
    Game::open(source, Options::default()).unwrap()
}

/// Goes back in every way there is. Frame 1 is the aim, since no snapshot is taken so early.
fn assert_game_stays(game: &mut Game) {
    let before = (game.inspect().unwrap(), game.screen().hash());
    for _ in 0..3 {
        game.seek(1);
        assert_eq!(game.session().unwrap().frame(), 7);
    }
    game.start_loop(6);
    game.step_loop();
    assert!(!game.is_looping());
    assert_eq!((game.inspect().unwrap(), game.screen().hash()), before);
    assert_eq!(game.take_notices(), [Notice::NotDeterministic(0)]);
}

#[test]
fn a_rewind_that_draws_another_picture_is_told_and_the_game_stays() {
    let mut game = linked(Linked::of::<Leaky<false>>());
    step(&mut game, 7);
    assert_game_stays(&mut game);
    step(&mut game, 1);
    let session = game.session().unwrap();
    assert_eq!((session.head(), session.machine().marked), (8, false));
}

#[test]
fn a_rewind_that_faults_on_the_way_is_told_and_the_game_stays() {
    let mut game = linked(Linked::of::<Leaky<true>>());
    step(&mut game, 7);
    HAS_RUN.store(true, Ordering::Relaxed);
    assert_game_stays(&mut game);
    HAS_RUN.store(false, Ordering::Relaxed);
    step(&mut game, 1);
    assert_eq!(game.inspect().unwrap().field("total").as_i64(), Some(8));
}

#[test]
fn in_the_past_only_a_command_that_changes_something_drops_the_future() {
    let code = "local count, list = 0, { { 1 } }
        script = coroutine.wrap(function() while true do coroutine.yield() end end)
        walk = ('a b c'):gmatch('%a')
        weak = setmetatable({}, { __mode = 'v' })
        function _update() count = count + 1 weak[count] = {} end
        function twice() local copy = { count } return copy[1] * 2 end";
    let mut game = cartwheel_tests::game(&[("main.lua", code)]);
    cartwheel_tests::step(&mut game, 100);
    game.seek(40);
    let head = |game: &cartwheel_runtime::game::Game| game.session().unwrap().head();
    let reads =
        ["count", "twice()", "list", "local x = {} x.y = 1", "count = count", "gfx.text_size('a')"];
    for command in reads {
        game.eval(command).unwrap();
    }
    assert_eq!(game.take_prints()[..2], ["40", "80"]);
    for mistake in ["cuont + 1", "count = = 2", "count = 7 error('no')"] {
        assert!(game.eval(mistake).is_err());
    }
    game.seek(100);
    assert_eq!((head(&game), game.session().unwrap().machine().marked), (100, false));

    let changes = [
        "count = 7",
        "list[1][1] = 2",
        "fresh = true",
        "setmetatable(list, {})",
        "script()",
        "walk()",
        "math.random()",
        "gfx.pixel(1, 1, 7)",
        "save.write('a', 1)",
        "audio.tone(440, 5)",
    ];
    for (command, frame) in changes.into_iter().zip((0..90).rev()) {
        game.seek(frame);
        game.eval(command).unwrap();
        assert_eq!(head(&game), frame, "{command}");
    }
}
