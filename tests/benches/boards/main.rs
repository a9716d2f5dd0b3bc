//! The Lua board games: the cost of their frames and of their thinking.

use cartwheel_tests::Desk;

fn main() {
    for cart in ["reversi", "sliding-puzzle", "klotski"] {
        print!("{cart}\n{}", Desk::new().script(cart, include_str!("frames.lua")).ok().out);
    }
}
