//! From a save on the disk to the end of the first frame that runs it.

use std::io::{BufRead, BufReader};
use std::process::Stdio;
use std::time::Duration;

use cartwheel_tests::{Desk, shipped};

use crate::{percentile, time};

const SAVES: u64 = 41;

pub fn run() {
    println!("cart       median ms   worst ms   (target: a median of 33 ms)");
    for id in ["one file", "snake", "tetris"] {
        let desk = Desk::with(&[("cart/main.lua", "function _draw() end")]);
        if id != "one file" {
            let files = shipped(id).read().unwrap();
            for (path, bytes) in files.iter() {
                desk.write(&format!("cart/{path}"), bytes);
            }
        }
        let times = saves(&desk);
        println!("{id:10} {:9.1} {:10.1}", percentile(&times, 0.5), percentile(&times, 1.0));
    }
}

fn saves(desk: &Desk) -> Vec<f64> {
    let code = String::from_utf8(desk.read("cart/main.lua")).unwrap();
    let save = |version: u64| {
        let probe = format!("if shown ~= {version} then shown = {version} print(shown) end");
        desk.write(
            "cart/main.lua",
            format!("{code}\nlocal draw = _draw function _draw() draw() {probe} end"),
        );
    };
    save(0);
    let mut command = desk.command(&["run", "./cart", "--headless", "--watch"]);
    let mut console = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let mut lines = BufReader::new(console.stdout.take().unwrap()).lines().map(Result::unwrap);
    assert_eq!(lines.next().unwrap(), "0");
    let measure = |version: u64| {
        // Saves fall at every point of a frame.
        std::thread::sleep(Duration::from_millis(100 + version * 7 % 17));
        time(|| {
            save(version);
            assert_eq!(lines.next().unwrap(), version.to_string());
        })
    };
    let times = (1..=SAVES).map(measure).collect();
    console.kill().and_then(|()| console.wait()).unwrap();
    times
}
