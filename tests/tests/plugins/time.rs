//! Only processor time counts against a frame, yet a frame that waits for ever still ends.

use crate::workshop::{Workshop, line_of, updating};

#[test]
#[ignore = "runs cargo"]
fn a_frame_that_is_held_up_goes_on_and_one_that_deadlocks_is_stopped() {
    let code = "match self.count { \
          2 => std::thread::sleep(std::time::Duration::from_millis(2500)), \
          4 => { _console.gfx.clear(2); std::sync::Barrier::new(2).wait(); } \
          _ => {} }";
    let script = "console.step(3) print(console.inspect().count) console.step()";
    let message = format!("src/main.rs:{}: time limit: still waiting", line_of("UPDATE"));
    let ran = Workshop::new("patient", &updating(code)).script("", script).fails(1, &message);
    assert_eq!(ran.out, "3\n");
}
