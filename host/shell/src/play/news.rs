//! Passes on what a game prints and has to tell: to the terminal, and in the player's language to
//! the screen.

use cartwheel_core::Stale;
use cartwheel_runtime::game::Notice;

use super::Play;
use crate::front_end::Terminal;
use crate::ui::{Chime, Chimes, Notices, Tone, theme};
use crate::words::Language;

/// How many names a notice lists.
const LISTED: usize = 4;

impl Play {
    pub fn relay_news(
        &mut self,
        language: Language,
        notices: &mut Notices,
        chimes: &mut Chimes,
        terminal: &dyn Terminal,
    ) {
        let prints = self.game.take_prints();
        for line in &prints {
            terminal.print(line);
        }
        self.journal.add_all(&prints, theme::TEXT);

        let mut news = self.game.take_notices();
        if self.expects_reload_for > 0 {
            news.retain(|it| !matches!(it, Notice::Reloaded { stale, .. } if stale.is_empty()));
        }
        for notice in &news {
            terminal.tell(&notice.in_full());
        }
        if news.iter().any(|notice| matches!(notice, Notice::Reloaded { .. })) {
            notices.make_room();
        }
        // One save can change more rules than there is room for notices.
        let is_plain_rule = |notice: &&Notice| matches!(notice, Notice::Rule { waits: false, .. });
        let many = news.iter().filter(is_plain_rule).count() > 2;
        let mut rules = Vec::new();
        for notice in &news {
            match notice {
                Notice::Rule { name, to, waits: false, .. } if many => {
                    rules.push(format!("{name} = {to}"))
                }
                Notice::Medal(title) | Notice::MedalWithheld(title) => {
                    let edition = self.game.edition();
                    let title =
                        edition.map_or(&**title, |cart| cart.translate(language.code(), title));
                    if matches!(notice, Notice::Medal(_)) {
                        notices.show(Tone::Medal, language.fill("Medal: {}", &[&title]));
                        chimes.play(Chime::Medal);
                    } else {
                        let text =
                            language.fill("No medal after a rewind or a change: {}", &[&title]);
                        notices.show(Tone::Warning, text);
                    }
                }
                _ => {
                    if let Some((tone, text)) = worded(notice, language) {
                        notices.show(tone, text);
                    }
                }
            }
        }
        if many {
            notices.show(Tone::Done, listed(&rules, language));
        }
        if news.iter().any(|notice| matches!(notice, Notice::Stopped(_))) {
            notices.make_room();
        }
    }
}

/// A notice's text, unless the screen shows it in some other way.
fn worded(notice: &Notice, language: Language) -> Option<(Tone, String)> {
    Some(match notice {
        Notice::Reloaded { files, changes, stale } => {
            let files = listed(files, language);
            let text = match (changes.is_empty(), files.is_empty()) {
                (true, true) => language.say("Reloaded").into(),
                (true, false) => language.fill("Reloaded {}", &[&files]),
                (false, _) => {
                    language.fill("Reloaded {}: {}", &[&files, &listed(changes, language)])
                }
            };
            if stale.is_empty() {
                return Some((Tone::Done, text));
            }
            let stale: Vec<_> = stale.iter().map(Stale::to_string).collect();
            (
                Tone::AboutSave,
                language.fill("Stale until you redo (Shift+F5): {}", &[&listed(&stale, language)]),
            )
        }
        Notice::Warning(message) => (Tone::AboutSave, message.clone()),
        Notice::Redone => (Tone::Done, language.say("Redone with the newest code").into()),
        Notice::NothingStale => (Tone::Done, language.say("Nothing is stale").into()),
        Notice::NotRedone(fault) => (Tone::Warning, language.fill("Not redone. {}", &[fault])),
        Notice::Rule { name, from, to, waits: false } => {
            (Tone::Done, language.fill("{} = {} (was {})", &[name, to, from]))
        }
        Notice::Rule { name, to, .. } => {
            (Tone::Done, language.fill("{} = {} from the next game", &[name, to]))
        }
        Notice::Overridden { name, preset } => (
            Tone::Warning,
            language.fill("{} was edited, but the preset {} overrides it", &[name, preset]),
        ),
        Notice::Remembered(rules) => {
            let rules: Vec<_> = rules.iter().map(|(name, to)| format!("{name} = {to}")).collect();
            (Tone::Warning, language.fill("Your own rules (Tab): {}", &[&listed(&rules, language)]))
        }
        Notice::Started => (Tone::Done, language.say("Started").into()),
        Notice::Restored => (Tone::Done, language.say("That save is undone").into()),
        Notice::DataCopied(id) => {
            (Tone::Warning, language.fill("Starts from a copy of the other {}'s saves", &[id]))
        }
        Notice::NotDeterministic(frame) => (
            Tone::Warning,
            language.fill("Cannot rewind: frame {} differs when it is run again", &[frame]),
        ),
        Notice::NotContinued(why) => {
            (Tone::Warning, language.fill("That game cannot be continued: {}", &[&why.message]))
        }
        Notice::ContinuedEarly(frames) => (
            Tone::Warning,
            language.fill(
                "The last {} s of this game could not be played again",
                &[&frames.div_ceil(60)],
            ),
        ),
        Notice::OldVersion => (
            Tone::Warning,
            language.say("This game is in an older version. Restart for the new.").into(),
        ),
        Notice::OldCode => {
            (Tone::Warning, language.say("The game goes on with the code that it had").into())
        }
        Notice::ReplayDiffers(fault) => (Tone::Warning, fault.message.clone()),
        Notice::Storage(message) => (Tone::Warning, message.clone()),
        Notice::Building
        | Notice::Medal(_)
        | Notice::MedalWithheld(_)
        | Notice::Refused(_)
        | Notice::Stopped(_) => {
            return None;
        }
    })
}

fn listed(items: &[String], language: Language) -> String {
    match items.split_at_checked(LISTED) {
        Some((first, rest)) if !rest.is_empty() => {
            language.fill("{} and {} more", &[&first.join(", "), &rest.len()])
        }
        _ => items.join(", "),
    }
}
