//! Connect Four as a plugin, which the console builds once the source has been edited.

fn main() {
    cartwheel_sdk::run::<connect_four::ConnectFour>()
}
