//! A stand-in for a file manager, which speaks XDND.

use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::*;
use x11rb::wrapper::ConnectionExt as _;

use crate::{Display, eventually};

/// Drops a file on a window. Like GNOME, it may pay no heed to the proxy that the window names.
pub fn drop_uri(display: &Display, target: Window, uri: &str, heeds_proxy: bool) {
    let server = &display.server;
    let atom =
        |name: &str| server.intern_atom(false, name.as_bytes()).unwrap().reply().unwrap().atom;
    let find_proxy = || {
        let property =
            server.get_property(false, target, atom("XdndProxy"), AtomEnum::WINDOW, 0, 1);
        property.ok()?.reply().ok()?.value32()?.next()
    };
    let receiver = if heeds_proxy { eventually(find_proxy).unwrap() } else { target };
    let source = server.generate_id().unwrap();
    let root = display.root();
    let plain = Default::default();
    server
        .create_window(0, source, root, 0, 0, 1, 1, 0, WindowClass::INPUT_ONLY, 0, &plain)
        .unwrap();
    server.set_selection_owner(source, atom("XdndSelection"), x11rb::CURRENT_TIME).unwrap();
    let send = |kind: &str, data: [u32; 5]| {
        let message = ClientMessageEvent::new(32, target, atom(kind), data);
        server.send_event(false, receiver, EventMask::NO_EVENT, message).unwrap();
    };
    send("XdndEnter", [source, 5 << 24, atom("text/uri-list"), 0, 0]);
    send("XdndPosition", [source, 0, 300 << 16 | 300, 0, atom("XdndActionCopy")]);
    loop {
        server.flush().unwrap();
        match eventually(|| server.poll_for_event().unwrap()).expect("the window did not answer") {
            Event::ClientMessage(message) if message.type_ == atom("XdndFinished") => return,
            Event::ClientMessage(status) => {
                let [window, flags, ..] = status.data.as_data32();
                assert_eq!((window, flags & 1), (target, 1));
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
