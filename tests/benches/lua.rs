//! What Lua costs: the time limit, the replaced library functions, and how loading, snapshots and
//! reloads grow with a cart. `cargo bench -p cartwheel-tests --bench lua`

use std::hint::black_box;
use std::process::ExitCode;
use std::sync::Arc;
use std::time::Duration;

use cartwheel_core::{Cause, Edition, Files, Machine, Program, ProgramSnapshot, Setup};
use cartwheel_lua::LuaProgram;
use cartwheel_native::processor_time;
use cartwheel_tests::cart_of;
use cpu_time::ProcessTime;

const LIMIT: Option<Duration> = Some(Duration::from_secs(1));

/// A name, the body of `_update`, and how many operations that is.
const WORK: [(&str, &str, u32); 8] = [
    ("arithmetic on a list", "for i = 1, 1000 do list[i] = (list[i] * 3 + i) % 1000 end", 1000),
    ("gfx.pixel", "local pixel = gfx.pixel for i = 1, 1000 do pixel(i & 255, 9, 3) end", 1000),
    ("new object", "for i = 1, 1000 do setmetatable({ x = i }, fields) end", 1000),
    ("pairs, a list's item", "for _ in pairs(list) do end", 1000),
    ("pairs, one of 8 fields", "for _ = 1, 125 do for _ in pairs(fields) do end end", 1000),
    ("pairs, one of 1,000 fields", "for _ in pairs(names) do end", 1000),
    ("string.gsub, a byte", "text:gsub('%a+', '%0!')", 4000),
    ("coroutine switch", "for _ = 1, 1000 do turn() end", 1000),
];

const FIXTURES: &str = "
local list, names, text = {}, {}, ('one two '):rep(500)
local fields = { x = 1, y = 1, dx = 1, dy = 1, hp = 1, kind = 1, name = 1, alive = 1 }
local turn = coroutine.wrap(function() while true do coroutine.yield() end end)
for i = 1, 1000 do list[i], names['name' .. i] = i, i end";

const CROWD: &str = "
local Body = {}
Body.__index = Body
function Body:move() self.x = (self.x + self.speed) % 256 end
local bodies = {}
for i = 1, COUNT do bodies[i] = setmetatable({ x = i, speed = 1 }, Body) end
function _update() for _, body in ipairs(bodies) do body:move() end end";

/// A game that makes 20 bullets a frame through a class, and moves and draws 1,000.
const SHOOTER: &str = "
local Bullet = {}
Bullet.__index = Bullet
function Bullet:init(x, y) self.x = x self.y = y self.speed = 2 self.trail = { x, y } end
function Bullet:move() self.x = self.x + self.speed if self.x > 256 then self.x = 0 end end
local bullets, count = {}, 0
function _update()
  for i = 1, 20 do
    local bullet = setmetatable({}, Bullet)
    bullet:init(i, count % 224)
    bullets[count % 1000 + 1], count = bullet, count + 1
  end
  for _, bullet in ipairs(bullets) do bullet:move() gfx.pixel(bullet.x, bullet.y, 7) end
end";

fn edition(files: Files) -> Arc<Edition> {
    let source = cart_of("bench", files.clone());
    Arc::new(source.edition(files, Arc::default()).unwrap())
}

fn of_main(main: &str) -> Arc<Edition> {
    edition(Files::from_iter([("main.lua", main.as_bytes())]))
}

fn start(edition: &Arc<Edition>, limit: Option<Duration>) -> (LuaProgram, Machine) {
    let mut machine = Machine::new(edition.clone(), &Setup::default());
    let mut program = LuaProgram::with_frame_time(limit, processor_time);
    program.start(&mut machine).unwrap();
    (program, machine)
}

/// The processor time that some work takes.
fn seconds<T>(work: impl FnOnce() -> T) -> f64 {
    let began = ProcessTime::now();
    black_box(work());
    began.elapsed().as_secs_f64()
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

/// Runs each kind of work with and without the limit, turn about. Returns the limit's worst cost.
fn time_limit() -> f64 {
    println!("{:28} {:>8} {:>12}", "work", "ns each", "time limit");
    let costs = WORK.map(|(name, body, count)| {
        let edition = of_main(&format!("{FIXTURES}\nfunction _update() {body} end"));
        // Two states run at slightly different speeds by where they lie, so use many pairs.
        let rounds = (0..40).flat_map(|_| {
            let mut carts = [LIMIT, None].map(|limit| start(&edition, limit));
            [(); 10].map(|()| {
                carts.each_mut().map(|(program, machine)| {
                    seconds(|| (0..10).for_each(|_| program.frame(machine).unwrap())) / 10.0
                })
            })
        });
        let rounds: Vec<_> = rounds.collect();
        let each = median(rounds.iter().map(|round| round[0]).collect()) * 1e9 / f64::from(count);
        let cost = median(rounds.iter().map(|round| round[0] / round[1] - 1.0).collect());
        println!("{name:28} {each:8.1} {:+11.1}%", cost * 100.0);
        cost
    });
    costs.into_iter().fold(0.0, f64::max)
}

/// What it costs to note where objects are made. Code that comes from `load` is not noted, so each cart is
/// run both ways, turn about. Returns the worst cost.
fn noting() -> f64 {
    println!("\n{:28} {:>8}", "cart", "noting");
    let objects = format!("{FIXTURES}\nfunction _update() {} end", WORK[2].1);
    let carts = [
        ("shooter", SHOOTER),
        ("crowd", &CROWD.replace("COUNT", "1000")),
        ("only new objects", &objects),
    ];
    let costs = carts.map(|(name, main)| {
        let editions = [main, &format!("load([==[{main}]==])()")].map(of_main);
        let mut ratios = Vec::new();
        for _ in 0..40 {
            let mut carts = editions.each_ref().map(|edition| start(edition, LIMIT));
            for _ in 0..10 {
                let [noted, plain] = carts.each_mut().map(|(program, machine)| {
                    seconds(|| (0..20).for_each(|_| program.frame(machine).unwrap()))
                });
                ratios.push(noted / plain - 1.0);
            }
        }
        let cost = median(ratios);
        println!("{name:28} {:+7.1}%", cost * 100.0);
        cost
    });
    costs.into_iter().fold(0.0, f64::max)
}

/// A snapshot, with the work that a session would spread over the next frames.
fn whole_snapshot(program: &mut LuaProgram) -> Box<dyn ProgramSnapshot> {
    let snapshot = program.snapshot();
    for _ in 0..60 {
        program.tidy();
    }
    snapshot
}

/// Milliseconds to load, run a frame, take a snapshot, restore one and reload: the best of a few.
fn costs(first: &Arc<Edition>, edited: &Arc<Edition>) -> [f64; 5] {
    let rounds = (0..9).map(|_| {
        let mut cart = None;
        let load = seconds(|| cart = Some(start(first, LIMIT)));
        let (mut program, mut machine) = cart.unwrap();
        let before = whole_snapshot(&mut program);
        let frame = seconds(|| program.frame(&mut machine).unwrap());
        let snapshot = seconds(|| whole_snapshot(&mut program));
        let restore = seconds(|| program.restore(&*before));
        let mut scratch = Machine::new(edited.clone(), &Setup::default());
        let reload = seconds(|| program.reload(&mut scratch, Cause::Edit).unwrap());
        [load, frame, snapshot, restore, reload]
    });
    rounds
        .fold([f64::MAX; 5], |best, round| std::array::from_fn(|at| best[at].min(round[at] * 1e3)))
}

fn row(name: &str, values: [f64; 5]) -> [f64; 5] {
    println!("{name:28}{}", values.map(|value| format!(" {value:8.2}")).concat());
    values
}

fn growth() {
    println!("\n{:28}     load    frame snapshot  restore   reload", "milliseconds");
    let snake = cartwheel_tests::shipped("snake").read().unwrap();
    let main = [b"-- edited\n", &snake.get("main.lua").unwrap()[..]].concat();
    row("Snake", costs(&edition(snake.clone()), &edition(snake.with("main.lua", main))));
    let crowds = [1_000, 10_000, 100_000].map(|count| {
        let main = CROWD.replace("COUNT", &count.to_string());
        let edited = main.replace("speed = 1", "speed = 2");
        row(&format!("{count} objects"), costs(&of_main(&main), &of_main(&edited)))
    });
    for (name, pair) in ["10,000 over 1,000", "100,000 over 10,000"].iter().zip(crowds.windows(2)) {
        row(name, std::array::from_fn(|at| pair[1][at] / pair[0][at]));
    }
}

fn main() -> ExitCode {
    let worst = time_limit();
    let noting = noting();
    growth();
    println!("\nthe time limit costs at most {:.1}%; the target is under 3%", worst * 100.0);
    println!("noting costs at most {:.1}%; the target is under 5%", noting * 100.0);
    if worst < 0.03 && noting < 0.05 { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
