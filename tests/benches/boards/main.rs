//! The Lua board games: the cost of their frames and of their thinking, and Reversi's ladder.
//! With `frames` or `ladder` as an argument it runs only that part.

use cartwheel_tests::Desk;

fn main() {
    let parts: Vec<_> = std::env::args().skip(1).filter(|arg| !arg.starts_with('-')).collect();
    let wanted = |part: &str| parts.is_empty() || parts.iter().any(|asked| asked == part);
    let run =
        |cart: &str, script: &str| print!("{cart}\n{}", Desk::new().script(cart, script).ok().out);
    if wanted("frames") {
        for cart in ["reversi", "sliding-puzzle", "klotski"] {
            run(cart, include_str!("frames.lua"));
        }
    }
    if wanted("ladder") {
        run("reversi", include_str!("ladder.lua"));
    }
}
