//! Files dropped on the window.

use cartwheel_shell::Picture;
use cartwheel_tests::drop_uri;

use crate::{Console, display};

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_dropped_picture_reaches_the_cart_and_a_dropped_pack_or_folder_plays() {
    for heeds_proxy in [true, false] {
        let console = Console::probe(display());
        let folder = console.desk.path("").display().to_string();
        let drop = |name| {
            drop_uri(
                &console.display,
                console.window,
                &format!("file://{folder}{name}"),
                heeds_proxy,
            );
        };
        console.desk.write("My Files/é.png", Picture::screen().to_png());
        drop("My%20Files/%C3%A9.png");
        console.process.prints("picture é.png");

        console.desk.write("other/main.lua", "print('the pack plays') function _draw() end");
        console.desk.run("pack other -o other.cart").ok();
        drop("other.cart");
        console.process.prints("the pack plays");
        console.desk.write("other/main.lua", "print('the folder plays') function _draw() end");
        drop("other");
        console.process.prints("the folder plays");
    }
}
