//! Runs the cases in `cases/*.txt`. A case is a `## title`, a cart, and steps.
//!
//! | Line | Meaning |
//! |---|---|
//! | `@ FILE` | The lines below are this file; after the first step, they are saved into the game |
//! | `> play N` | Runs frames |
//! | `> prints A \| B` | Runs a frame, which prints these lines |
//! | `> edit OLD ==> NEW` | Replaces text in the one file that has it, and saves |
//! | `> changes A, B` | What the last save's notice lists |
//! | `> stale A, B` | What the last save has not reached. No other may leave anything |
//! | `> still A, B` | All that is stale now |
//! | `> redo` | Redoes |
//! | `> refused TEXT` | The last save did not load, and its message begins so. No other may fail |
//! | `> stops TEXT`, `> never starts TEXT` | The next frame, or the first load, fails so |
//! | `> stack A \| B`, `> locals A \| B`, `> mentions TEXT` | More about the last fault |
//! | `> type COMMAND ==> ANSWER` | Uses the prompt |
//! | `> rewind N` | Goes back |

use std::time::Duration;

use cartwheel_core::{Event, Fault, Files, Reloaded, Session, Stale};
use cartwheel_sdk::InputFrame;
use cartwheel_tests::repository;

use crate::{edition, program, start};

/// How to run a file's cases.
#[derive(Clone, Copy)]
struct Manner {
    frame_time: Option<Duration>,
    /// Whether a change to a comment is saved before every frame, which must make no difference.
    saves_comments: bool,
}

struct Case {
    manner: Manner,
    files: Files,
    session: Option<Session>,
    /// What came of the last save, until a step has accounted for it.
    saved: Result<Reloaded, Fault>,
    fault: Fault,
}

type Outcome = Result<(), String>;

fn expect(found: &str, wanted: &str, matches: bool) -> Outcome {
    if matches { Ok(()) } else { Err(format!("\n  wanted: {wanted}\n  found:  {found}")) }
}

fn same(found: &str, wanted: &str) -> Outcome {
    expect(found, wanted, found.split_whitespace().eq(wanted.split_whitespace()))
}

fn listed(stale: &[Stale]) -> String {
    stale.iter().map(Stale::to_string).collect::<Vec<_>>().join(", ")
}

impl Case {
    fn session(&mut self) -> Result<&mut Session, Fault> {
        if self.session.is_none() {
            self.session = Some(start(&self.files, self.manner.frame_time)?);
        }
        Ok(self.session.as_mut().unwrap())
    }

    fn printed(&mut self) -> String {
        self.session.as_mut().unwrap().take_output().prints.join(" | ")
    }

    fn frame(&mut self) -> Result<String, Fault> {
        let saves_comments = self.manner.saves_comments;
        let session = self.session()?;
        if saves_comments && session.frame() == session.head() {
            let files = &session.newest().edition.files;
            let main = [&files.get("main.lua").unwrap()[..], b"--\n"].concat();
            let reloaded = session.edit(edition(&files.with("main.lua", main)))?;
            assert_eq!(reloaded, Reloaded { loaded: true, ..Reloaded::default() });
        }
        session.take_output();
        session.step(&InputFrame::default())?;
        Ok(self.printed())
    }

    fn save(&mut self, path: &str, text: &str) {
        self.files = self.files.with(path, text.as_bytes());
        if let Some(session) = &mut self.session {
            self.saved = session.edit(edition(&self.files));
        }
    }

    fn edit(&mut self, old: &str, new: &str) -> Outcome {
        self.session().map_err(|fault| fault.to_string())?;
        let texts = self.files.iter().map(|(path, bytes)| (path, str::from_utf8(bytes).unwrap()));
        let found: Vec<_> = texts.filter(|(_, text)| text.contains(old)).collect();
        let [(path, text)] = found[..] else {
            return Err(format!("{} files have that", found.len()));
        };
        let path = path.to_owned();
        let text = text.replace(old, new);
        self.save(&path, &text);
        Ok(())
    }

    fn fails<T>(&mut self, result: Result<T, Fault>, wanted: &str) -> Outcome {
        self.fault = result.err().ok_or("nothing failed")?;
        let found = self.fault.to_string();
        expect(&found, wanted, found.starts_with(wanted))
    }

    fn take_saved(&mut self) -> Result<Reloaded, Fault> {
        std::mem::replace(&mut self.saved, Ok(Reloaded::default()))
    }

    /// Fails if the last save did something that no step has expected.
    fn settle(&mut self) -> Outcome {
        match self.take_saved() {
            Ok(reloaded) if !reloaded.stale.is_empty() => {
                Err(format!("the last save left stale: {}", listed(&reloaded.stale)))
            }
            Ok(_) => Ok(()),
            Err(fault) => Err(format!("the last save was refused: {fault}")),
        }
    }

    fn step(&mut self, line: &str) -> Outcome {
        let (verb, rest) = line.split_once(' ').unwrap_or((line, ""));
        let (left, right) = rest.split_once(" ==>").unwrap_or((rest, ""));
        let right = right.strip_prefix(' ').unwrap_or(right);
        let text = |fault: Fault| fault.to_string();
        if !["changes", "stale", "refused"].contains(&verb) {
            self.settle()?;
        }
        match verb {
            "play" => {
                (0..rest.parse().unwrap()).try_for_each(|_| self.frame().map(drop)).map_err(text)
            }
            "prints" => same(&self.frame().map_err(text)?, rest),
            "edit" => self.edit(&left.replace("\\n", "\n"), &right.replace("\\n", "\n")),
            "changes" => same(&self.saved.clone().map_err(text)?.changes.join(", "), rest),
            "stale" => same(&listed(&self.take_saved().map_err(text)?.stale), rest),
            "still" => same(&listed(&self.session().and_then(Session::stale).map_err(text)?), rest),
            "redo" => {
                let blank = program(self.manner.frame_time);
                expect(
                    "nothing stale",
                    "a redo",
                    self.session().map_err(text)?.redo(blank).map_err(text)?,
                )
            }
            "locals" => same(&self.fault.locals.join(" | "), rest),
            "refused" => {
                let saved = self.take_saved();
                self.fails(saved, rest)
            }
            "stops" => {
                self.session().map_err(text)?;
                let frame = self.frame();
                self.fails(frame, rest)
            }
            "never" => {
                let started = self.session().map(drop);
                self.fails(started, rest.trim_start_matches("starts "))
            }
            "stack" => same(&self.fault.stack.join(" | "), rest),
            "mentions" => expect(&self.fault.message, rest, self.fault.message.contains(rest)),
            "type" => {
                let session = self.session().map_err(text)?;
                session.take_output();
                let answer = session.apply(Event::Command(left.into()));
                same(&answer.map_or_else(|fault| fault.message, |_| self.printed()), right)
            }
            "rewind" => {
                let session = self.session().map_err(text)?;
                session.seek(session.frame() - rest.parse::<u64>().unwrap());
                Ok(())
            }
            _ => panic!("no step is called {verb}"),
        }
    }
}

fn run_case(text: &str, manner: Manner) -> Outcome {
    let mut case = Case {
        manner,
        files: Files::default(),
        session: None,
        saved: Ok(Reloaded::default()),
        fault: Fault::default(),
    };
    let mut lines = text.lines().skip(1).peekable();
    while let Some(line) = lines.next() {
        if let Some(path) = line.strip_prefix("@ ") {
            let body = std::iter::from_fn(|| lines.next_if(|line| !line.starts_with(['@', '>'])));
            let body: String = body.flat_map(|line| [line, "\n"]).collect();
            case.settle()?;
            case.save(path, &body);
        } else if let Some(step) = line.strip_prefix("> ") {
            case.step(step).map_err(|why| format!("{line}: {why}"))?;
        }
    }
    case.settle()
}

fn run(name: &str, frame_time: Option<Duration>, comment_modes: &[bool]) {
    let text =
        std::fs::read_to_string(repository(&format!("tests/tests/lua/cases/{name}.txt"))).unwrap();
    let mut failures = String::new();
    for case in text.split("\n## ").skip(1) {
        let title = case.lines().next().unwrap();
        let failure = comment_modes.iter().find_map(|&saves_comments| {
            let why = run_case(case, Manner { frame_time, saves_comments }).err()?;
            Some(format!(
                "\n## {title}{}\n{why}\n",
                if saves_comments { " (saving comments)" } else { "" }
            ))
        });
        failures.extend(failure);
    }
    assert!(failures.is_empty() && text.contains("\n> "), "{failures}");
}

const BOTH: &[bool] = &[false, true];

#[test]
fn what_the_game_changed_is_kept_and_what_was_edited_wins() {
    run("rule", None, BOTH);
}

#[test]
fn an_edit_reaches_all_that_play_has_made_or_names_what_it_has_not() {
    run("alive", None, BOTH);
}

#[test]
fn saving_a_file_never_costs_the_game() {
    run("saving", None, BOTH);
}

#[test]
fn the_rule_holds_in_the_styles_that_people_write() {
    run("styles", None, BOTH);
}

#[test]
fn faults_are_told_in_the_author_s_terms() {
    run("faults", None, &[false]);
}

#[test]
fn everything_endless_ends_with_its_file_and_line() {
    run("endless", Some(Duration::from_millis(100)), &[false]);
}

#[test]
fn the_sandbox_holds() {
    run("sandbox", None, &[false]);
}

#[test]
fn what_varies_in_standard_lua_is_fixed() {
    run("determinism", None, BOTH);
}

#[test]
fn the_prompt_reaches_into_the_game() {
    run("prompt", None, BOTH);
}

#[test]
fn the_console_s_own_standard_functions_answer_as_lua_s_do() {
    run("stock", None, &[false]);
}

#[test]
fn libraries_find_what_they_expect() {
    run("libraries", None, BOTH);
}

#[test]
fn next_keeps_its_order_in_a_table_that_changes() {
    run("keys", None, BOTH);
}
