//! Time to the first frame, and memory and CPU at rest, beside Pyxel. Both run in a real window
//! under Xvfb. `PYTHON` names an interpreter that has Pyxel, if `python3` does not.

#[cfg(target_os = "linux")]
fn main() -> std::process::ExitCode {
    linux::main()
}

#[cfg(not(target_os = "linux"))]
fn main() {
    println!("this benchmark needs Linux and Xvfb");
}

#[cfg(target_os = "linux")]
mod linux {
    use std::process::{Command, ExitCode};
    use std::time::{Duration, Instant};
    use std::{fs, thread};

    use cartwheel_tests::{Desk, Display, Ran, Running};

    const STARTS: usize = 7;
    const SETTLE: Duration = Duration::from_secs(2);
    const REST: Duration = Duration::from_secs(10);
    /// A point that both windows cover, wherever they open.
    const MIDDLE: (i16, i16) = (400, 380);

    /// Both draw a coloured screen with a line of text, which moves `SPEED` pixels a frame. The
    /// colour changes in every frame if `FLASH` is 1.
    const CART: &str = "function _draw()
  gfx.clear(6 + sys.frame() % 2 * FLASH)
  gfx.text('Hello', 20 + sys.frame() * SPEED % 200, 20, 3)
end";
    const PYXEL: &str = "import pyxel
def draw():
    pyxel.cls(8 + pyxel.frame_count % 2 * FLASH)
    pyxel.text(20 + pyxel.frame_count * SPEED % 200, 20, 'Hello', 7)
pyxel.init(256, 224, fps=60, display_scale=3)
pyxel.run(lambda: None, draw)";

    /// Milliseconds to the first frame, MiB resident, and percent of one core.
    type Figures = [f64; 3];

    pub fn main() -> ExitCode {
        let python = std::env::var("PYTHON").unwrap_or_else(|_| "python3".into());
        // The interpreter itself, so that no launcher script is timed.
        let found =
            Ran::of(Command::new(python).args(["-c", "import pyxel, sys; print(sys.executable)"]));
        let python = found.ok().out.trim().to_owned();
        let display = Display::new(800, 760);
        let desk = Desk::new();
        println!(
            "{:<20}{:>16}{:>14}{:>16}",
            "", "first frame, ms", "memory, MiB", "CPU, % of core"
        );
        let compare = |scene: &str, speed: &str, flash: &str| {
            let filled = |code: &str| code.replace("SPEED", speed).replace("FLASH", flash);
            desk.write("cart/main.lua", filled(CART));
            desk.write("scene.py", filled(PYXEL));
            let ours = measure(&display, &mut desk.command(&["run", "cart"]));
            let theirs = measure(&display, Command::new(&python).arg(desk.path("scene.py")));
            row(&format!("{scene}: Cartwheel"), ours, 1);
            row(&format!("{scene}: Pyxel"), theirs, 1);
            (worst_ratio(scene, ours, theirs), theirs)
        };
        let (still, resting_pyxel) = compare("still", "0", "0");
        let (moving, _) = compare("moving", "1", "0");
        // This one is not at rest, so it has no target.
        compare("flashing", "1", "1");
        let launcher = measure(&display, &mut desk.command(&[] as &[&str]));
        row("launcher", launcher, 1);
        let worst = worst_ratio("launcher", launcher, resting_pyxel).max(still).max(moving);
        println!("the worst ratio at rest is {worst:.2}; the target is 1 or less");
        if worst <= 1.0 { ExitCode::SUCCESS } else { ExitCode::FAILURE }
    }

    fn worst_ratio(scene: &str, ours: Figures, theirs: Figures) -> f64 {
        let ratios = [0, 1, 2].map(|index| ours[index] / theirs[index]);
        row(&format!("{scene}: ratio"), ratios, 2);
        ratios.into_iter().fold(0.0, f64::max)
    }

    fn row(name: &str, [start, memory, cpu]: Figures, places: usize) {
        println!("{name:<20}{start:>16.places$}{memory:>14.places$}{cpu:>16.places$}");
    }

    fn measure(display: &Display, command: &mut Command) -> Figures {
        display.attach(command);
        let mut starts: Vec<f64> = (0..STARTS).map(|_| start(display, command).1).collect();
        starts.sort_by(f64::total_cmp);
        let (process, _) = start(display, command);
        let read = |file: &str| {
            fs::read_to_string(format!("/proc/{}/{file}", process.child.id())).unwrap()
        };
        // User and system time of all threads, in hundredths of a second.
        let ticks = || -> f64 {
            let stat = read("stat");
            let fields = stat.rsplit(')').next().unwrap().split_whitespace();
            fields.skip(11).take(2).map(|field| field.parse::<f64>().unwrap()).sum()
        };
        thread::sleep(SETTLE);
        let before = ticks();
        thread::sleep(REST);
        let cpu = (ticks() - before) / REST.as_secs_f64();
        let status = read("status");
        let resident =
            status.split("VmRSS:").nth(1).and_then(|rest| rest.split_whitespace().next());
        [starts[STARTS / 2], resident.unwrap().parse::<f64>().unwrap() / 1024.0, cpu]
    }

    /// Starts a program, and gives the milliseconds until the screen has colour.
    fn start(display: &Display, command: &mut Command) -> (Running, f64) {
        let is_black = || display.rgb(display.root(), MIDDLE.0, MIDDLE.1) == Some(0);
        while !is_black() {
            thread::sleep(Duration::from_millis(10));
        }
        let began = Instant::now();
        let process = Running::start(command);
        while is_black() {
            assert!(began.elapsed().as_secs() < 60, "no picture: {:?}", process.err());
            thread::sleep(Duration::from_millis(1));
        }
        (process, began.elapsed().as_secs_f64() * 1000.0)
    }
}
