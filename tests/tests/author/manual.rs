//! The manual's code, and the example, do what they say.

use std::fs;

use cartwheel_tests::{Desk, Ran, repository};

/// A page's fenced blocks: the words after the fence, and the text.
fn blocks(page: &str) -> Vec<(Vec<String>, String)> {
    let page = fs::read_to_string(repository(page)).unwrap().replace('\r', "");
    let block = |text: &str| {
        let (fence, body) = text.split_once('\n').unwrap();
        (fence.split(' ').map(str::to_owned).collect(), body.to_owned())
    };
    page.split("```").skip(1).step_by(2).map(block).collect()
}

/// The text after a diff, whose old lines must stand in it exactly once.
fn patched(text: &str, diff: &str) -> String {
    let side = |other| {
        let lines = diff.lines().filter(|line| !line.starts_with(other));
        lines.map(|line| format!("{}\n", line.get(1..).unwrap_or(""))).collect::<String>()
    };
    assert_eq!(text.matches(&side('+')).count(), 1, "{diff}");
    text.replace(&side('+'), &side('-'))
}

#[test]
fn the_tutorial_works_from_top_to_bottom_in_one_running_game() {
    let desk = Desk::new();
    let mut folder = String::new();
    let mut saves = Vec::new();
    for (fence, body) in blocks("docs/tutorial.md") {
        if let [language, file] = &fence[..] {
            let path = format!("{folder}/{file}");
            let old = String::from_utf8(desk.read(&path)).unwrap().replace('\r', "");
            let text = if language == "diff" { patched(&old, &body) } else { body };
            desk.write(&path, &text);
            saves.push(format!("assert(console.edit('{file}', [==[\n{text}]==]))"));
            continue;
        }
        assert_eq!(fence, ["sh"]);
        for line in body.lines() {
            let mut words: Vec<_> = line.split(' ').collect();
            if let ["cd", name] = words[..] {
                folder = name.to_owned();
                continue;
            }
            assert_eq!(words.remove(0), "cartwheel");
            if words[0] == "run" {
                words.extend(["--headless", "--frames", "60"]);
            }
            Ran::of(desk.command(&words).current_dir(desk.path(&folder))).ok();
        }
    }
    assert!(desk.path("blossom/blossom.cart").is_file());

    // The same saves, as the reader makes them: one restart, and then none.
    desk.run("new live").ok();
    let script = format!(
        r#"console.step(10) {} console.restart()
        console.tap("left")
        {}
        console.step(130)
        local function change(old, new)
          local text, count = console.read("main.lua"):gsub(old, new)
          assert(count == 1 and console.edit("main.lua", text))
        end
        change("gfx.clear%(25%)", "gfx.clear(21)")
        change("flower.y %+ rules", "flowr.y + rules")
        print(pcall(console.step))
        change("flowr", "flower")
        console.step()
        print(console.inspect().bee.x, console.inspect().score, console.pixel(0, 223))"#,
        saves[0],
        saves[1..].join("\nconsole.step()\n"),
    );
    let out = desk.script("./live", &script).ok().out;
    assert!(out.starts_with("false\tmain.lua:12: ") && out.ends_with("\n118\t1\t21\n"), "{out}");
}

#[test]
fn every_call_that_the_guide_for_newcomers_names_exists() {
    let page = fs::read_to_string(repository("docs/coming-from.md")).unwrap();
    let names = cartwheel_lua::api_names();
    let libraries = ["gfx.", "input.", "audio.", "save.", "sys.", "map:"];
    let words = page.split(|c: char| !c.is_ascii_alphanumeric() && !"._:".contains(c));
    let calls: Vec<_> =
        words.filter(|word| libraries.iter().any(|l| word.starts_with(l))).collect();
    assert!(calls.len() > 40);
    for call in calls {
        assert!(names.iter().any(|name| name == call), "{call}");
    }
}

#[test]
fn the_platformer_passes_its_tests_and_the_check() {
    for (command, result) in [("test", "passed, 0 failed"), ("check", "ok   preset frost")] {
        let ran = Ran::of(Desk::new().command(&[command]).arg(repository("examples/platformer")));
        assert!(ran.ok().out.contains(result));
    }
}
