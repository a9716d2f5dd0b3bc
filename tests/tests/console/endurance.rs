//! Memory stays flat however long a game goes on.

#![cfg(target_os = "linux")]

use cartwheel_tests::Desk;

const CART: &str = r#"
    local sparks, SPEED = {}, 1
    function _update()
      sparks[sys.frame() % 100 + 1] = { x = math.random(256), name = "spark " .. sys.frame() }
      if input.down("b") then error("b") end
    end
    function _draw() gfx.pixel(sys.frame() * SPEED % 256, math.random(224), math.random(31)) end"#;

/// Runs `round` for 1,000 rounds, and returns the resident KiB half way and at the end.
fn resident(round: &str) -> (u64, u64) {
    let script = format!(
        r#"for round = 1, 1000 do
             {round}
             if round % 500 == 0 then
               print(io.open("/proc/self/status"):read("a"):match("VmRSS:%s*(%d+)"))
             end
           end"#
    );
    let out = Desk::with(&[("cart/main.lua", CART)]).script("cart", &script).ok().out;
    let sizes: Vec<u64> = out.lines().map(|line| line.parse().unwrap()).collect();
    (sizes[0], sizes[1])
}

#[test]
#[ignore = "plays for an hour"]
fn an_hour_with_a_thousand_reloads_and_rewinds_ends_with_flat_memory() {
    let (half_way, end) = resident(
        r#"console.step(246) console.rewind(30)
           local code = console.read("main.lua"):gsub("{}, %d+", "{}, " .. round + 1)
           assert(console.edit("main.lua", code))"#,
    );
    println!("{half_way} KiB half way, {end} KiB at the end");
    // The log grows by four bytes a frame, and by each edit.
    assert!(end < half_way + 3 * 1024, "{half_way} KiB half way, {end} KiB at the end");
}

#[test]
fn a_fault_in_every_frame_for_a_minute_costs_no_memory() {
    let (half_way, end) =
        resident("console.hold('b') for _ = 1, 4 do assert(not pcall(console.step)) end");
    assert!(end < half_way + 1024, "{half_way} KiB half way, {end} KiB at the end");
}
