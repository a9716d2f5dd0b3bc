//! Files dropped on the window, by a stand-in for a file manager that speaks XDND.

use cartwheel_shell::Picture;
use cartwheel_tests::eventually;
use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::*;
use x11rb::wrapper::ConnectionExt as _;

use crate::{Console, display};

fn drop_uri(console: &Console, uri: &str) {
    let server = &console.display.server;
    let target = console.window;
    let atom =
        |name: &str| server.intern_atom(false, name.as_bytes()).unwrap().reply().unwrap().atom;
    let proxy = eventually(|| {
        let property =
            server.get_property(false, target, atom("XdndProxy"), AtomEnum::WINDOW, 0, 1);
        property.ok()?.reply().ok()?.value32()?.next()
    });
    let source = server.generate_id().unwrap();
    let root = console.display.root();
    let plain = Default::default();
    server
        .create_window(0, source, root, 0, 0, 1, 1, 0, WindowClass::INPUT_ONLY, 0, &plain)
        .unwrap();
    server.set_selection_owner(source, atom("XdndSelection"), x11rb::CURRENT_TIME).unwrap();
    let send = |kind: &str, data: [u32; 5]| {
        let message = ClientMessageEvent::new(32, target, atom(kind), data);
        server.send_event(false, proxy.unwrap(), EventMask::NO_EVENT, message).unwrap();
    };
    send("XdndEnter", [source, 5 << 24, atom("text/uri-list"), 0, 0]);
    send("XdndPosition", [source, 0, 100 << 16 | 100, 0, atom("XdndActionCopy")]);
    loop {
        server.flush().unwrap();
        match eventually(|| server.poll_for_event().unwrap()).expect("the window did not answer") {
            Event::ClientMessage(message) if message.type_ == atom("XdndFinished") => return,
            Event::ClientMessage(status) => {
                assert_eq!(status.data.as_data32()[..2], [target, 1]);
                send("XdndDrop", [source, 0, 0, 0, 0]);
            }
            Event::SelectionRequest(SelectionRequestEvent {
                requestor,
                selection,
                target,
                property,
                time,
                ..
            }) => {
                let list = format!("{uri}\r\n");
                server
                    .change_property8(
                        PropMode::REPLACE,
                        requestor,
                        property,
                        target,
                        list.as_bytes(),
                    )
                    .unwrap();
                let response_type = SELECTION_NOTIFY_EVENT;
                let sequence = 0;
                let sent = SelectionNotifyEvent {
                    response_type,
                    sequence,
                    time,
                    requestor,
                    selection,
                    target,
                    property,
                };
                server.send_event(false, requestor, EventMask::NO_EVENT, sent).unwrap();
            }
            _ => {}
        }
    }
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_dropped_picture_reaches_the_cart_and_a_dropped_pack_plays() {
    let console = Console::probe(display());
    let folder = console.desk.path("").display().to_string();
    console.desk.write("My Files/é.png", Picture::screen().to_png());
    drop_uri(&console, &format!("file://{folder}My%20Files/%C3%A9.png"));
    console.process.prints("picture é.png");

    console.desk.write("other/main.lua", "print('the pack plays') function _draw() end");
    console.desk.run("pack other -o other.cart").ok();
    drop_uri(&console, &format!("file://{folder}other.cart"));
    console.process.prints("the pack plays");
}
