//! The time limit, on clocks that the tests control.

use std::cell::Cell;
use std::thread;
use std::time::Duration;

use cartwheel_core::{Clock, Fault, Files, Machine, Program, Setup};
use cartwheel_lua::LuaProgram;
use cartwheel_native::processor_time;

use crate::edition;

thread_local! {
    static READINGS: Cell<u64> = const { Cell::new(0) };
}

/// A clock that moves on by a millisecond each time that it is read.
fn ticking() -> Duration {
    READINGS.set(READINGS.get() + 1);
    Duration::from_millis(READINGS.get())
}

/// Runs one frame of a cart.
fn frame(main: &str, limit: Duration, clock: Clock) -> Result<(), Fault> {
    let files = Files::from_iter([("main.lua", main.as_bytes())]);
    let mut machine = Machine::new(edition(&files), &Setup::default());
    let mut program = LuaProgram::with_frame_time(Some(limit), clock);
    program.start(&mut machine).unwrap();
    READINGS.set(0);
    program.frame(&mut machine)
}

const COUNTING: &str = "function _update()\n for _ = 1, 3000000 do end\nend";

#[test]
fn only_the_clock_that_was_given_can_stop_a_cart() {
    let limit = Duration::from_millis(5);
    assert!(frame(COUNTING, limit, || Duration::ZERO).is_ok());

    let fault = frame(COUNTING, limit, ticking).unwrap_err();
    assert_eq!(
        fault.to_string(),
        "main.lua:2: over the time limit of 0.005 s: look for an endless loop"
    );
    assert_eq!(READINGS.get(), 6);
}

#[test]
fn waiting_does_not_count_on_the_desktop_s_clock() {
    // Each reading first sleeps, as if a busy machine had given the processor to others.
    fn kept_waiting() -> Duration {
        thread::sleep(Duration::from_millis(100));
        READINGS.set(READINGS.get() + 1);
        processor_time()
    }
    assert!(frame(COUNTING, Duration::from_secs(1), kept_waiting).is_ok());
    assert!(READINGS.get() > 20, "it waited for twice the limit");
}

/// Some set-up, and a statement that then takes about a millisecond or more with few instructions.
const HEAVY: &[(&str, &str)] = &[
    ("", "local _ = text == same"),
    ("", "local _ = text < same"),
    ("", "local _ = text .. 'x'"),
    ("local t = { [text] = 1 }", "local _ = t[same]"),
    ("", "text:upper()"),
    ("", "text:find('y', 1, true)"),
    ("", "text:find('^x*')"),
    ("", "text:byte(1, 200000)"),
    ("", "string.format('%.1s', text)"),
    ("", "utf8.len(text)"),
    ("", "utf8.offset(text, 1000000)"),
    ("local blank = (' '):rep(1 << 20)", "tonumber(blank)"),
    ("local blank = (' '):rep(1 << 20)", "tonumber(blank, 2)"),
    ("local blank = (' '):rep(1 << 20)", "string.packsize(blank)"),
    ("local blank = (' '):rep(1 << 20)", "load(blank)"),
    ("", "table.sort(list)"),
    ("", "table.insert(list, 1, 0)"),
    ("", "table.unpack(list)"),
    ("", "pairs(list)"),
    ("for i = 1, #list - 1 do list[i] = nil end", "next(list)"),
    ("local t = {} for i = 1, 1 << 17 do t[-i] = i end", "pairs(t)"),
    ("", "collectgarbage()"),
    ("local big = gfx.new_image(4096, 4096)", "gfx.target(big) gfx.clear(1)"),
    ("local line = text:sub(1, 1 << 16)", "gfx.text_size(line)"),
];

#[test]
fn the_clock_is_read_after_every_few_heavy_statements() {
    for (set_up, statement) in HEAVY {
        let main = format!(
            "local text, same, list = ('x'):rep(4 << 20), ('x'):rep(4 << 20), {{}}
             for i = 1, 200000 do list[i] = i end
             {set_up}
             function _update() for _ = 1, 12 do {statement} end end"
        );
        let ended = frame(&main, Duration::from_secs(3600), ticking);
        assert_eq!(ended, Ok(()), "{statement}");
        assert!(READINGS.get() >= 3, "{statement}: {} readings", READINGS.get());
    }
}

#[test]
fn the_clock_is_seldom_read_in_ordinary_code() {
    let main = "local list, dot = {}, gfx.new_image(8, 8)
        function _update()
          for i = 1, 10000 do
            list[i] = { x = math.sin(i), name = 'n' .. i }
            gfx.pixel(i, i, 1)
            gfx.blit(dot, i, i)
          end
        end";
    assert!(frame(main, Duration::from_secs(3600), ticking).is_ok());
    assert!(READINGS.get() < 30, "{} readings", READINGS.get());
}

/// The clock is read once for each tank of fuel, so its readings count the work that was done.
#[test]
fn emptying_a_table_with_next_takes_work_in_proportion_to_its_keys() {
    let loops = [
        "while next(t) do t[next(t)] = nil end",
        "for key in next, t do t[key] = nil end",
        // A list of work to do, to which each step may add.
        "while next(t) do
           local key, depth = next(t)
           t[key] = nil
           if depth == 1 then t['more ' .. key] = 2 end
         end",
    ];
    for emptying in loops {
        let [few, many] = [15_000, 60_000].map(|count| {
            let main = format!(
                "local t = {{}}
                 for i = 1, {count} do t['key' .. i] = 1 end
                 function _update() {emptying} end"
            );
            assert_eq!(frame(&main, Duration::from_secs(3600), ticking), Ok(()));
            READINGS.get()
        });
        assert!(few < 100 && many < few * 5, "{emptying}: {few} readings, then {many}");
    }
}
