//! Rewind, replays and jobs, across rebuilds.

use crate::workshop::{COUNTER, Workshop, updating};

/// A cart that starts a job at frame 5, and keeps its answer with the frame that brought it.
pub fn thinker(thinking: &str) -> String {
    let update = "if self.count == 5 { self.job = Some(_console.jobs.start(&Think(6))) }
        if let Some(answer) = _console.jobs.take(&mut self.job) {
            self.answer = Some((answer, self.count));
            println!(\"answer {answer}\");
        }";
    let cart = updating(update)
        .replace("// FIELDS", "job: Option<Pending<Think>>, answer: Option<(i64, i64)>,")
        .replace("// JOBS", "const JOBS: &[JobKind] = &[JobKind::of::<Think>()];");
    format!(
        "{cart}#[derive(Serialize, Deserialize)] struct Think(i64);\n\
         impl Job for Think {{ type Output = i64; fn run(self) -> i64 {{ {thinking} }} }}"
    )
}

#[test]
#[ignore = "runs cargo"]
fn the_past_runs_on_its_own_build_and_play_resumes_on_the_newest() {
    let script = r#"
        local screens = {}
        local function play(frames)
          for _ = 1, frames do console.step() screens[console.frame()] = console.hash() end
        end
        play(70)
        assert(change("count += 1", "count += 10", "clear(1)", "clear(2)"))
        play(70)
        assert(change("count += 10", "count += 100", "// FIELDS", "added: u8,"))
        play(10)
        for _, stop in ipairs({ { 145, 1270 }, { 100, 370 }, { 69, 69 }, { 33, 33 } }) do
          console.rewind(console.frame() - stop[1])
          assert(console.hash() == screens[stop[1]] and console.inspect().count == stop[2])
        end
        assert(console.inspect().added == nil)
        console.step()
        assert(console.inspect().count == 133 and console.inspect().added == 0)
    "#;
    Workshop::new("rewind", COUNTER).script("", script).ok();
}

#[test]
#[ignore = "runs cargo"]
fn a_replay_holds_no_code_and_starts_after_the_last_rebuild() {
    // The screen is never cleared and the palette changes, so the replay must bring both along.
    let paint = "let Console { gfx, random, input, .. } = _console;
        self.count += i64::from(input.down(Button::A));
        gfx.pixel(random.between(0, 255), 99, gfx.color(self.count as u32));";
    let source = updating(paint).replace("gfx.clear(1);", "");
    let shop = Workshop::new("replay", &source);
    let script = r#"
        console.step(30)
        assert(change("count += 1", "count += 2"))
        console.tap("a")
        console.step(18)
    "#;
    shop.script("--record bug.replay --screenshot played.png", script).ok();
    let replay = cartwheel_formats::stored::replay::decode(&shop.read("bug.replay")).unwrap();
    assert_eq!(replay.log.frames(), 30..50);
    assert_eq!(replay.files.paths().count(), 0);

    shop.run("replay bug.replay --headless").fails(1, "--cart");
    shop.run("replay bug.replay --headless --cart cart").fails(1, "frame 30 differs");
    shop.change("cart/src/main.rs", "count += 1", "count += 2");
    shop.run("replay bug.replay --headless --cart cart --screenshot replayed.png").ok();
    assert!(shop.read("played.png") == shop.read("replayed.png"));
}

#[test]
#[ignore = "runs cargo"]
fn a_waiting_job_runs_on_the_new_build_and_history_keeps_its_answer() {
    let script = r#"
        local function answered(with)
          console.step(4)
          local answer = console.inspect().answer
          assert(answer[1] == with and answer[2] == 6, answer[1] .. " at " .. answer[2])
        end
        console.step(5)
        assert(change("self.0 * 7", "self.0 * 8"))
        answered(48)
        assert(change("self.0 * 8", "self.0 * 9"))
        console.rewind(2)
        assert(console.inspect().answer[1] == 48)
        console.rewind(3)
        assert(console.inspect().answer == nil)
        answered(54)
    "#;
    let shop = Workshop::new("jobs", &thinker("self.0 * 7"));
    shop.script("", script).ok();
    shop.run("run cart --headless --frames 9 --record jobs.replay").ok();
    shop.change("cart/src/main.rs", "self.0 * 7", "unreachable!()");
    assert_eq!(shop.run("replay jobs.replay --headless --cart cart").ok().out, "answer 42\n");
}

#[test]
#[ignore = "runs cargo"]
fn a_job_that_never_ends_stalls_no_frame_and_one_that_panics_is_a_fault() {
    let source = thinker("loop { std::thread::park() }");
    let shop = Workshop::new("stuck", &source.replace("// DRAW", r#"println!("{}", self.count);"#));
    let console = shop.watch("cart");
    console.prints("40");
    shop.change("cart/src/main.rs", "loop { std::thread::park() }", r#"panic!("lost")"#);
    assert!(console.says("panic: lost").starts_with("src/main.rs:"));
    shop.change("cart/src/main.rs", r#"panic!("lost")"#, "self.0 * 7");
    console.prints("answer 42");
    assert_eq!(console.out().iter().filter(|line| *line == "1").count(), 1);
}
