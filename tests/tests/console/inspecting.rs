//! `console.eval`, `console.drawn_by` and `console.last_change`.

use cartwheel_tests::Desk;

const CART: &str = "hero, lives = { x = 0 }, 3
function _update()
  hero.x = hero.x + 1
  if sys.frame() == 9 then lives = 2 end
end
function _draw()
  gfx.clear(1)
  gfx.rect_fill(hero.x, 0, 4, 4, 1)
end";

#[test]
fn a_script_reads_changes_and_traces_a_lua_game() {
    let script = r#"
        console.step(20)
        local copy, lives = console.eval("hero, lives")
        print(copy.x, lives)
        print(console.drawn_by(21, 1))
        print(console.drawn_by(100, 100))
        print(console.last_change("lives"))
        console.rewind(15)
        console.eval("lives = 99")
        print(console.eval("hero.x, lives"))
        print(pcall(console.eval, "error('no')"))"#;
    let out = Desk::with(&[("cart/main.lua", CART)]).script("cart", script).ok().out;
    let lines: Vec<_> = out.lines().collect();
    assert_eq!(lines[..5], ["20\t2", "main.lua\t8", "main.lua\t7", "10\t2", "5\t3"]);
    assert!(lines[5].starts_with("false"), "{out}");
}
