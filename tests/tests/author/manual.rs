//! The manual's links lead somewhere, and its code does what it says.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use cartwheel_manual::{Example, Page, TUTORIAL, examples, pages, patched};
use cartwheel_tests::{Desk, Ran, repository};

/// The Markdown files under a folder of the repository.
fn markdown_in(folder: &str, found: &mut BTreeSet<String>) {
    for entry in fs::read_dir(repository(folder)).unwrap() {
        let path = format!("{folder}/{}", entry.unwrap().file_name().to_str().unwrap());
        if repository(&path).is_dir() {
            markdown_in(&path, found);
        } else if path.ends_with(".md") {
            found.insert(path);
        }
    }
}

#[test]
fn every_page_can_be_reached_from_the_contents() {
    let mut unreached = BTreeSet::new();
    markdown_in("docs", &mut unreached);
    assert!(unreached.contains(TUTORIAL));
    for page in pages(&repository("")) {
        unreached.remove(&page.path);
    }
    assert_eq!(unreached, BTreeSet::new());
}

#[test]
fn every_link_leads_to_a_file_and_a_heading() {
    let root = repository("");
    let mut broken = Vec::new();
    for page in pages(&root).into_iter().chain(Page::read(&root, "README.md")) {
        for target in page.targets() {
            let is_there = match (&target.anchor, Page::read(&root, &target.path)) {
                (Some(anchor), Some(to)) => to.sections().iter().any(|it| it.anchor == *anchor),
                _ => root.join(&target.path).exists(),
            };
            if !is_there {
                broken.push(format!("{}: {} {:?}", page.path, target.path, target.anchor));
            }
        }
    }
    assert!(broken.is_empty(), "{broken:#?}");
}

/// Presses every button in turn, and then the mouse's.
const PLAY: &str = r#"
    console.step(30)
    for button in ("right a left b up x down y l r mouse_left mouse_right a"):gmatch("%S+") do
      console.tap(button)
      console.step(8)
    end"#;

/// Runs an example as a reader would, in a new cart. The error is what the console printed.
fn try_example(desk: &Desk, folder: &str, example: &Example) -> Result<(), String> {
    let from = if example.uses_template { "" } else { " --from sample" };
    desk.run(&format!("new {folder}{from}")).ok();
    for (path, text) in &example.files {
        desk.write(&format!("{folder}/{path}"), text);
    }
    let mut runs = vec![desk.script(format!("./{folder}"), PLAY)];
    if example.files.keys().any(|path| Path::new(path).starts_with("tests")) {
        runs.push(desk.run(&format!("test ./{folder}")));
    }
    match runs.iter().find(|ran| ran.status != Some(0)) {
        Some(ran) => Err(format!("{}{}", ran.out, ran.err)),
        None => Ok(()),
    }
}

#[test]
fn every_example_runs() {
    let root = repository("");
    let desk = Desk::new();
    let mut count = 0;
    let mut failures = String::new();
    for page in pages(&root) {
        for example in examples(&root, &page) {
            count += 1;
            if let Err(why) = try_example(&desk, &format!("example-{count}"), &example) {
                failures += &format!("{}:{}: {why}\n", page.path, example.line);
            }
        }
    }
    assert!(count > cartwheel_lua::api_names().len() / 2, "only {count} examples were found");
    assert!(failures.is_empty(), "{failures}");
}

#[test]
fn the_tutorial_works_from_top_to_bottom_in_one_running_game() {
    let desk = Desk::new();
    let mut folder = String::new();
    let mut saves = Vec::new();
    let sections = Page::read(&repository(""), TUTORIAL).unwrap().sections();
    let blocks = sections
        .iter()
        .flat_map(|section| section.blocks.iter().map(move |block| (section, block)));
    for (section, block) in blocks {
        if let Some(file) = &block.file {
            let path = format!("{folder}/{file}");
            let old = String::from_utf8(desk.read(&path)).unwrap().replace('\r', "");
            let text = match &*block.language {
                "diff" => patched(&old, &block.text).expect(&block.text),
                _ => block.text.clone(),
            };
            if section.heading == "The whole program" {
                assert_eq!(text, old);
            }
            desk.write(&path, &text);
            saves.push(format!("assert(console.edit('{file}', [==[\n{text}]==]))"));
            continue;
        }
        assert_eq!(block.language, "sh");
        for line in block.text.lines() {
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

    // The same saves, as the reader makes them: one restart, and then none. The bee moves after the
    // third, and the mistake comes after the sixth.
    desk.run("new live").ok();
    let script = format!(
        r#"console.step(10) {} console.restart()
        {}
        console.tap("left")
        {}
        console.step(130)
        local function change(old, new)
          local text, count = console.read("main.lua"):gsub(old, new)
          assert(count == 1 and console.edit("main.lua", text))
        end
        change("gfx.clear%(25%)", "gfx.clear(21)")
        change("flower.y %+ 1.5", "flowr.y + 1.5")
        print(pcall(console.step))
        change("flowr", "flower")
        console.step()
        print(console.eval("bee.x"), console.eval("score"), console.pixel(255, 100))
        change("gfx.clear%(21%)", "gfx.clear(25)")
        {}
        print(console.eval("state"), console.eval("score"))"#,
        saves[0],
        saves[1..3].join("\n"),
        saves[3..6].join("\n"),
        saves[6..].join("\nconsole.step()\n"),
    );
    let out = desk.script("./live", &script).ok().out;
    assert!(out.starts_with("false\tmain.lua:17: "), "{out}");
    assert!(out.ends_with("\n117\t1\t21\ntitle\t1\n"), "{out}");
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
