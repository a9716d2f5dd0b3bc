//! A Rust cart's state can be read and followed, but not changed.

use cartwheel_runtime::platform::{Linked, Shipped};
use cartwheel_sdk::protocol::{Failure, Guest, Host, Request, wire};
use cartwheel_shell::Language;

use super::*;

/// Speaks the protocol itself, since these tests have no serde to derive a `Cart` with.
struct Laps {
    frames: i64,
}

impl Guest for Laps {
    fn answer(&mut self, request: &Request, _: Host) -> Result<Vec<u8>, Failure> {
        match request {
            Request::Frame(_) => self.frames += 1,
            Request::Snapshot => return Ok(wire::encode(&self.frames).unwrap()),
            Request::Restore(bytes) => self.frames = wire::decode(bytes).unwrap(),
            Request::Show => {
                let laps = Value::List(vec![Value::Int(self.frames / 100)]);
                let state = Value::Table(vec![(Value::Text("laps".into()), laps)]);
                return Ok(wire::encode(&state).unwrap());
            }
            _ => {}
        }
        Ok(Vec::new())
    }
}

#[test]
fn its_state_is_a_tree_with_plots_and_a_history() {
    let files: &[(&str, &[u8])] = &[("Cargo.toml", b""), ("cart.toml", b"id = 'laps'")];
    let linked = Linked { guest: || Box::new(Laps { frames: 0 }), jobs: &[] };
    let shipped = vec![Shipped::new("laps", files, Some(linked))];
    let mut rig = Rig::start(MemoryCarts::default(), shipped, "laps", Language::English);
    rig.click("Inspect");
    run_to(&mut rig, 230);
    rig.click("laps");
    rig.click("[0]");
    rig.sees("laps[0] = 2");
    assert!(!rig.text().contains("Change") && !rig.text().contains("Pixels"));
    rig.click("Plot");
    rig.sees("Stop plotting");

    assert_eq!(value(&mut rig, "laps[0]"), Value::Int(2));
    assert_eq!(game(&mut rig).last_change("laps").unwrap().frame, Some(200));
    assert!(game(&mut rig).drawn_by(0, 0).is_err());
    rig.click("Last change");
    wait_for_search(&mut rig);
    assert_eq!(session(&rig).frame(), 200);
}
