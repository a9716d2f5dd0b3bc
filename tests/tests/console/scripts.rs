//! The test-script API, and `cartwheel test`.

use cartwheel_tests::Desk;

use crate::walker;

#[test]
fn a_script_holds_taps_points_and_types() {
    let cart = r#"
        local log = {}
        function _update()
          local x, y = input.mouse()
          if input.pressed("a", 2) then log[#log + 1] = "a2@" .. sys.frame() end
          if input.released("a", 2) then log[#log + 1] = "up@" .. sys.frame() end
          if input.pressed("mouse_left") then log[#log + 1] = x .. "," .. y end
          if input.text() ~= "" then log[#log + 1] = input.text() end
        end
        function _draw() gfx.pixel(3, 4, 9) end
        function _inspect() return table.concat(log, " ") end"#;
    let script = r#"
        console.step(2) console.tap("a", 2)
        assert(console.frame() == 4)
        console.mouse(7, 8, true) console.step() console.mouse(7, 8) console.step()
        console.mouse(1, 2, true) console.type("hé") console.step(3)
        print(console.inspect(), console.pixel(3, 4), console.pixel(0, 0), console.color(0, 0))"#;
    let ran = Desk::with(&[("cart/main.lua", cart)]).script("cart", script).ok();
    assert_eq!(ran.out, "a2@2 up@3 7,8 1,2 hé\t9\t0\t0\n");
}

#[test]
fn every_error_names_the_scripts_line() {
    for (script, message) in [
        ("\nassert(1 == 2)", "script.lua:2: assertion failed!"),
        ("\n\nassert(false, 'why')", "script.lua:3: why"),
        ("\nerror({})", "script.lua:2: table"),
        ("\nlocal x = = 1", "script.lua:2: unexpected symbol"),
        (
            "\nconsole.tap('rigth')",
            "script.lua:2: console.tap: no button \"rigth\"; did you mean \"right\"",
        ),
        ("\nx = 1 != 2", "script.lua:2: unexpected symbol near '!'; Lua writes"),
        (
            "local function walk() error('a') end\nlocal function run() walk() end\nrun()",
            "script.lua:2: in run",
        ),
        ("console.step(7) assert(false)", "\n    at frame 7\n"),
        ("\nconsole.step(-1)", "script.lua:2: console.step: n must be 0 or more"),
        ("\nconsole.restart{ preset = 'x' }", "script.lua:2: console.restart: no preset \"x\""),
        ("\nconsole.restart{ rule = {} }", "did you mean \"rules\""),
        ("\nconsole.read('../x')", "outside the cart"),
        ("\nrequire 'nothing'", "script.lua:2: require: no file \"nothing.lua\""),
    ] {
        walker().script("walker", script).fails(1, message);
    }
}

#[test]
fn a_step_raises_the_carts_error_and_a_fix_resumes_from_the_last_good_frame() {
    let cart = "n = 0\nfunction _update()\n n = n + 1\n if n == 5 then error('five') end\nend\n\
                function _inspect() return n end";
    let script = r#"
        local ok, why = pcall(console.step, 10)
        print(ok, why, console.frame(), console.inspect())
        local code = console.read("main.lua")
        print(console.edit("main.lua", code .. "\nend"))
        assert(console.edit("main.lua", (code:gsub("n == 5", "false"))))
        console.step(2)
        print(console.frame(), console.inspect())"#;
    let desk = Desk::with(&[("cart/main.lua", cart)]);
    let out = desk.script("cart", script).ok().out;
    let lines: Vec<_> = out.lines().collect();
    assert_eq!((lines[0], lines[2]), ("false\tmain.lua:4: five\t4\t4", "6\t6"));
    assert!(lines[1].starts_with("false\tmain.lua:7: "), "{out}");
    assert_eq!(desk.read("cart/main.lua"), cart.as_bytes());
    let uncaught = desk.script("cart", "\nconsole.step(10)").fails(1, "script.lua:2");
    assert!(uncaught.err.starts_with("main.lua:4: five"));
}

#[test]
fn restart_takes_a_seed_a_preset_and_rules() {
    let script = r#"
        local function after(options)
          console.restart(options)
          assert(console.frame() == 0)
          console.hold("right") console.step(4)
          return console.inspect().x, console.hash()
        end
        local x, hash = after()
        assert(x == 14 and select(2, after({ seed = 0 })) == hash)
        assert(select(2, after({ seed = 1 })) ~= hash)
        assert(after({ preset = "fast" }) == 30)
        assert(after({ preset = "fast", rules = { speed = 2, width = 20 } }) == 18)
        assert(console.inspect().width == 20 and rules.speed == 2)
        assert(after({}) == 14)"#;
    walker().script("walker", script).ok();
}

#[test]
fn each_test_gets_a_fresh_console_and_the_report_names_each_failure() {
    let desk = walker();
    desk.write("walker/logic.lua", "return { double = function(n) return n * 2 end }");
    desk.write(
        "walker/tests/a.lua",
        r#"test("edits", function() console.edit("rules.toml", "speed = 3\nwidth = 1") console.step(5) end)
           test("fails", function() assert(require("logic").double(2) == 5, "not five") end)
           test("is fresh", function() assert(console.frame() == 0 and rules.speed == 1) end)"#,
    );
    desk.write("walker/tests/b.lua", "assert(io == nil and os == nil and dofile == nil)");
    assert_eq!(
        desk.run("test walker").fails(1, "tests/a.lua:2: not five").out,
        "ok   tests/a.lua: edits\nFAIL tests/a.lua: fails\nok   tests/a.lua: is fresh\n\
         ok   tests/b.lua\n3 passed, 1 failed\n"
    );
}

#[test]
fn logic_sees_the_same_order_in_a_script_as_in_its_cart() {
    let order = r#"
        local keys, items = {}, {}
        for key in pairs({ b = 1, a = 1, [2] = 1, [true] = 1, [-1] = 1, [false] = 1 }) do
          keys[#keys + 1] = tostring(key)
        end
        for id = 1, 12 do items[id] = id end
        table.sort(items, function(a, b) return a % 2 < b % 2 end)
        print(table.concat(keys, " "), table.concat(items, " "))"#;
    let desk = Desk::with(&[
        ("cart/order.lua", order),
        ("cart/main.lua", "require 'order' _draw = print"),
    ]);
    let line = "-1 2 a b false true\t2 4 6 8 10 12 1 3 5 7 9 11\n";
    assert_eq!(desk.script("cart", "require 'order'").ok().out, line.repeat(2));
}

#[test]
fn a_script_requires_as_a_cart_does() {
    let desk = walker();
    desk.write("walker/logic/sums.lua", "return { floor = require('math').floor }");
    let script = "assert(require('logic.sums') == require('logic/sums'))";
    desk.script("walker", script).ok();
}

#[test]
fn a_test_loads_a_library_as_the_cart_does() {
    let desk = walker();
    desk.write(
        "walker/lib/kit.lua",
        "local kit = {} package.loaded[...] = kit kit.part = require 'part'",
    );
    desk.write("walker/lib/part.lua", "return { owner = require 'kit', n = unpack { 7 } }");
    desk.write(
        "walker/tests/a.lua",
        r#"package.path = "lib/?.lua"
           package.preload.bit = function(name) return name end
           local kit = require "kit"
           assert(kit.part.owner == kit and kit.part.n == 7 and require "bit" == "bit")
           assert(loadstring("return 1")() == 1 and not loadstring(string.dump(function() end)))"#,
    );
    assert_eq!(desk.run("test walker").ok().out, "ok   tests/a.lua\n1 passed, 0 failed\n");
}
