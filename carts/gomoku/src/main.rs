//! Gomoku as a plugin, which the console builds once the source has been edited.

fn main() {
    cartwheel_sdk::run::<gomoku::Gomoku>()
}
