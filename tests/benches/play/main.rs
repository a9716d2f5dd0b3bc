//! What reloading, history and the shipped games cost. Name sections, or games, to run only those:
//! `cargo bench -p cartwheel-tests --bench play -- reload games snake`.

mod games;
mod keeping;
mod race;
mod recording;
mod reload;

use std::time::Instant;

fn main() {
    let named: Vec<_> = std::env::args().skip(1).filter(|arg| !arg.starts_with('-')).collect();
    let sections: [(&str, fn()); 5] = [
        ("reload", reload::run),
        ("recording", recording::run),
        ("keeping", keeping::run),
        ("games", games::run),
        ("race", race::run),
    ];
    for (name, run) in sections {
        if named.is_empty() || named.iter().any(|wanted| wanted == name) {
            println!("\n== {name}");
            run();
        }
    }
}

/// How long something takes, in milliseconds.
fn time(work: impl FnOnce()) -> f64 {
    let began = Instant::now();
    work();
    began.elapsed().as_secs_f64() * 1000.0
}

/// The time that this share of the times do not exceed.
fn percentile(times: &[f64], share: f64) -> f64 {
    let mut times = times.to_vec();
    times.sort_by(f64::total_cmp);
    times[((times.len() - 1) as f64 * share).round() as usize]
}
