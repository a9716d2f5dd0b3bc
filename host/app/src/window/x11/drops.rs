//! Files dropped on the window, by the XDND protocol.
//!
//! macroquad takes only plain paths of files, and file managers offer lists of URIs. So the window
//! names a proxy, to which they then send their messages. Those that go to the window all the same are
//! passed on to it.

use std::path::PathBuf;
use std::sync::Arc;

use url::Url;
use x11rb::connection::Connection;
use x11rb::errors::ReplyOrIdError;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{
    Atom, AtomEnum, ClientMessageEvent, ConnectionExt, EventMask, PropMode, Window, WindowClass,
};
use x11rb::rust_connection::RustConnection;
use x11rb::wrapper::ConnectionExt as _;

use super::relay;

const XDND_VERSION: u32 = 5;
/// The longest list of files that is read, in units of four bytes.
const LONGEST_LIST: u32 = 1 << 16;

x11rb::atom_manager! {
    Atoms: AtomsCookie {
        XdndActionCopy,
        XdndAware,
        XdndDrop,
        XdndEnter,
        XdndFinished,
        XdndLeave,
        XdndPosition,
        XdndProxy,
        XdndSelection,
        XdndStatus,
        URI_LIST: b"text/uri-list",
    }
}

/// The receiving end of drags.
pub struct Drops {
    server: Arc<RustConnection>,
    atoms: Atoms,
    window: Window,
    proxy: Window,
    /// The window that the drag comes from.
    source: Window,
}

impl Drops {
    /// Call this on the window's thread.
    pub fn accept(server: Arc<RustConnection>, window: Window) -> Result<Self, ReplyOrIdError> {
        let atoms = Atoms::new(&*server)?.reply()?;
        let proxy = server.generate_id()?;
        let class = WindowClass::INPUT_ONLY;
        let plain = Default::default();
        server.create_window(0, proxy, window, 0, 0, 1, 1, 0, class, 0, &plain)?;
        let properties = [
            (proxy, atoms.XdndAware, AtomEnum::ATOM, XDND_VERSION),
            (proxy, atoms.XdndProxy, AtomEnum::WINDOW, proxy),
            (window, atoms.XdndProxy, AtomEnum::WINDOW, proxy),
        ];
        for (owner, name, kind, value) in properties {
            server.change_property32(PropMode::REPLACE, owner, name, kind, &[value])?;
        }
        server.flush()?;

        let of_drags = [atoms.XdndEnter, atoms.XdndPosition, atoms.XdndLeave, atoms.XdndDrop];
        let sender = server.clone();
        relay::intercept(Box::new(move |message| {
            let is_of_drag = of_drags.contains(&message.type_);
            if is_of_drag {
                let copy = ClientMessageEvent::new(32, window, message.type_, message.data);
                let _ = sender.send_event(false, proxy, EventMask::NO_EVENT, copy);
                let _ = sender.flush();
            }
            is_of_drag
        }));
        Ok(Self { server, atoms, window, proxy, source: x11rb::NONE })
    }

    /// Answers one event, and gives the files that it completes the drop of.
    pub fn handle(&mut self, event: &Event) -> Result<Vec<PathBuf>, ReplyOrIdError> {
        let atoms = self.atoms;
        let mut paths = Vec::new();
        match event {
            Event::ClientMessage(message) if message.type_ == atoms.XdndPosition => {
                self.source = message.data.as_data32()[0];
                self.answer(atoms.XdndStatus, [self.window, 1, 0, 0, atoms.XdndActionCopy])?;
            }
            Event::ClientMessage(message) if message.type_ == atoms.XdndDrop => {
                let selection = atoms.XdndSelection;
                let time = message.data.as_data32()[2];
                self.server.convert_selection(
                    self.proxy,
                    selection,
                    atoms.URI_LIST,
                    selection,
                    time,
                )?;
            }
            Event::SelectionNotify(delivery) => {
                if delivery.property != x11rb::NONE {
                    let name = delivery.property;
                    let any = AtomEnum::ANY;
                    let list =
                        self.server.get_property(true, self.proxy, name, any, 0, LONGEST_LIST)?;
                    paths = local_paths(&list.reply()?.value);
                }
                let taken = u32::from(!paths.is_empty());
                self.answer(atoms.XdndFinished, [self.window, taken, atoms.XdndActionCopy, 0, 0])?;
            }
            _ => {}
        }
        self.server.flush()?;
        Ok(paths)
    }

    fn answer(&self, kind: Atom, data: [u32; 5]) -> Result<(), ReplyOrIdError> {
        let message = ClientMessageEvent::new(32, self.source, kind, data);
        self.server.send_event(false, self.source, EventMask::NO_EVENT, message)?;
        Ok(())
    }
}

/// The paths of the `file:` URIs in a list. Other URIs are left out.
fn local_paths(list: &[u8]) -> Vec<PathBuf> {
    let mut paths = Vec::new();
    for line in String::from_utf8_lossy(list).lines() {
        let Ok(mut uri) = Url::parse(line) else { continue };
        // Some file managers give this computer's name, and `to_file_path` takes only this one.
        if uri.scheme() == "file" && uri.set_host(Some("localhost")).is_ok() {
            paths.extend(uri.to_file_path());
        }
    }
    paths
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn file_uris_become_paths_and_the_rest_are_left_out() {
        let list = b"# note\r\nfile:///My%20Games/%C3%A9.cart\r\nfile://here/a%\r\nfile:/b\r\nmailto:x\r\n";
        assert_eq!(local_paths(list), ["/My Games/é.cart", "/a%", "/b"].map(PathBuf::from));
    }
}
