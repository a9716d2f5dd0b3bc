//! The browser front end's WebAssembly half. The TypeScript in `page` calls these functions, and
//! answers the requests in [`page`].

mod jobs;
mod link;
mod message;
mod page;
mod player;
#[cfg(feature = "full")]
mod playground;
mod storage;
mod store;

use std::cell::RefCell;

use player::Player;

thread_local! {
    static PLAYER: RefCell<Player> = RefCell::default();
    /// What the page is about to send.
    static INBOX: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
}

/// Makes room for a message of `length` bytes, and says where the page is to write it.
#[unsafe(no_mangle)]
pub extern "C" fn cartwheel_reserve(length: usize) -> *mut u8 {
    INBOX.with_borrow_mut(|inbox| {
        *inbox = vec![0; length];
        inbox.as_mut_ptr()
    })
}

/// Takes the message that the page has written: this many bytes of JSON, and then any other bytes.
#[unsafe(no_mangle)]
pub extern "C-unwind" fn cartwheel_receive(json_length: usize) {
    let inbox = INBOX.take();
    let (json, bytes) = inbox.split_at(json_length);
    let message = serde_json::from_slice(json).expect("the page sends only its own messages");
    PLAYER.with_borrow_mut(|player| player.receive(message, bytes));
}

/// Runs a sixtieth of a second.
#[unsafe(no_mangle)]
pub extern "C-unwind" fn cartwheel_tick() {
    PLAYER.with_borrow_mut(Player::tick);
}
