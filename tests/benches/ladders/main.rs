//! Each game's computer levels, against the level below. Name games as arguments to run only those.
//! Connect Four's ladder is with its other benchmarks.

mod gomoku;

use cartwheel_tests::Desk;

fn main() {
    let named: Vec<_> = std::env::args().skip(1).filter(|arg| !arg.starts_with('-')).collect();
    let is_wanted = |cart: &str| named.is_empty() || named.iter().any(|name| name == cart);
    for (cart, script) in [
        ("snake", include_str!("snake.lua")),
        ("tetris", include_str!("tetris.lua")),
        ("reversi", include_str!("reversi.lua")),
    ] {
        if is_wanted(cart) {
            print!("{cart}\n{}", Desk::new().script(cart, script).ok().out);
        }
    }
    if is_wanted("gomoku") {
        println!("gomoku");
        gomoku::run();
    }
}
