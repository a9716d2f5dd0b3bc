//! The main loop of a cart that runs as a program of its own.

use std::io::{self, IsTerminal, Write};
use std::sync::mpsc::{self, Sender};
use std::{cell::RefCell, process, thread};

use super::pipe::{self, Pipe};
use super::wire::{self, Piece, Pieces};
use super::{FromPlugin, Guest, HELLO, ToPlugin, guest};
use crate::Cart;

/// Runs the cart `C` for the console that started this program. Call it from `main`.
pub fn run<C: Cart>() -> ! {
    serve(guest::<C>())
}

fn serve(mut guest: Box<dyn Guest>) -> ! {
    if io::stdin().is_terminal() {
        eprintln!("This is a Cartwheel cart. Play it with `cartwheel run` and its folder.");
        process::exit(2);
    }
    crate::failure::note_stacks();
    write(HELLO.as_bytes());
    let (sender, inbox) = mpsc::channel();
    thread::spawn(move || listen(&sender));
    let mut exchange = |batch| {
        send(&FromPlugin::Calls(batch));
        match inbox.recv() {
            Ok(ToPlugin::Answer(answer)) => answer,
            _ => Err((usize::MAX, "the console did not answer a call".into())),
        }
    };
    let pipe = RefCell::new(Pipe::new(&mut exchange));
    for message in &inbox {
        let ToPlugin::Request { request, stale } = message else { continue };
        pipe.borrow_mut().begin(stale);
        let reply = guest.answer(&request, &|call, at| pipe.borrow_mut().call(call, at));
        // A refused call came before whatever else went wrong, so it is the one to report.
        let reply = pipe.borrow_mut().finish().and(reply);
        send(&FromPlugin::Done(reply.map(Into::into)));
    }
    process::exit(0)
}

/// Reads from the console on a thread of its own, so that the program ends with the console even
/// if the cart is in an endless loop.
fn listen(inbox: &Sender<ToPlugin>) {
    let mut pieces = Pieces::new(io::stdin().lock());
    while let Ok(Some(Piece::Message(body))) = pieces.read() {
        match wire::decode(&body) {
            // Sending waits for standard output, which the cart may be holding.
            Ok(ToPlugin::Where) => {
                _ = thread::spawn(|| send(&FromPlugin::LastCall(pipe::last_call())))
            }
            Ok(message) => _ = inbox.send(message),
            Err(cause) => {
                eprintln!("the console speaks another protocol: {cause}");
                break;
            }
        }
    }
    process::exit(0);
}

/// Sends a message to the console.
fn send(message: &FromPlugin) {
    write(&wire::encode(message).expect("messages are plain data"));
}

fn write(body: &[u8]) {
    let mut out = io::stdout().lock();
    if out.write_all(&wire::frame(body)).and_then(|()| out.flush()).is_err() {
        process::exit(0);
    }
}
