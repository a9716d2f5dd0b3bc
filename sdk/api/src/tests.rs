//! The pages are fresh and complete. The manual's own test runs their examples.

use std::fs;

use crate::description::{Entry, Form};
use crate::{in_repository, kept_files, left_over_pages, lua_sections, modules};

#[test]
fn the_kept_files_are_up_to_date() {
    const ADVICE: &str = "run `cargo run -p cartwheel-api`";
    for (path, text) in kept_files() {
        let kept = fs::read_to_string(in_repository(&path)).unwrap_or_default().replace('\r', "");
        assert!(kept == text, "{path} is out of date; {ADVICE}");
    }
    let pages = left_over_pages();
    assert!(pages.is_empty(), "{pages:?} are left over; {ADVICE}");
}

/// Whether code has a name as a whole word, so that `gfx.rect_fill` does not count as `gfx.rect`.
fn has_word(code: &str, name: &str) -> bool {
    let is_in_word = |letter: char| letter.is_alphanumeric() || letter == '_';
    code.match_indices(name).any(|(start, _)| !code[start + name.len()..].starts_with(is_in_word))
}

#[test]
fn every_entry_has_an_example_that_names_it() {
    for section in lua_sections() {
        for group in section.groups() {
            let last = group.last().unwrap();
            let example = last.example.as_ref();
            let (_, code) =
                &example.unwrap_or_else(|| panic!("{}: no example", last.name)).main_file;
            for Entry { name, form, .. } in group {
                let is_value = matches!(form, Form::Value(_));
                assert!(is_value || group.len() == 1, "{name}: only values may share an example");
                // An example has its own name for a handle, so `map:get` may be `level:get`.
                let mut wanted = name.as_str();
                for (handle, _) in &section.handles {
                    wanted = wanted.strip_prefix(handle.as_str()).unwrap_or(wanted);
                }
                assert!(has_word(code, wanted), "{name}: its example does not use it");
            }
        }
    }
}

#[test]
fn every_module_has_an_example_and_explains_all_that_is_public() {
    for module in modules() {
        let require = format!("require(\"cartwheel.{}\")", module.name);
        let has_example = module.about.contains("```lua\n") && module.about.contains(&require);
        assert!(has_example, "{}: its opening comment has no example", module.name);
        assert!(!module.members.is_empty(), "{}: its table has another name", module.name);
        for member in &module.members {
            assert!(!member.text.is_empty(), "{}: no comment", member.name);
            for part in member.parameters.iter().chain(&member.results) {
                assert!(!part.text.is_empty(), "{}: {} is not explained", member.name, part.name);
            }
        }
    }
}
