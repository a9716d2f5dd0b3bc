//! What a game has to tell the person at the console.

use std::collections::BTreeSet;
use std::fmt;

use cartwheel_core::{Choice, Fault, RuleBook, Rules, Stale};
use cartwheel_sdk::Value;

/// How many of a reload's changes its notice lists.
const LISTED: usize = 4;

/// Something that happened to a game. It displays as one line of English.
#[derive(Clone, Debug, PartialEq)]
pub enum Notice {
    /// Saved files were taken.
    Reloaded {
        /// The files that changed.
        files: Vec<String>,
        /// What changed in the code, most telling first.
        changes: Vec<String>,
        /// What the edit has not reached.
        stale: Vec<Stale>,
    },
    /// Something about a save that its author should know.
    Warning(String),
    /// The game has been played again under the newest code.
    Redone,
    /// A redo was asked for, but every edit is live.
    NothingStale,
    /// The newest code cannot play the recorded input. The game is as it was.
    NotRedone(Fault),
    /// `rules.toml` changed a rule.
    Rule {
        /// The rule.
        name: String,
        /// Its value before.
        from: Value,
        /// Its value now.
        to: Value,
        /// Whether it applies only from the next game.
        waits: bool,
    },
    /// A rule was edited at the top level of `rules.toml`, but the preset in play sets it too.
    Overridden {
        /// The rule.
        name: String,
        /// The preset.
        preset: String,
    },
    /// The game starts with rules that the player changed on an earlier day.
    Remembered(Vec<(String, Value)>),
    /// Cargo has begun to build the cart.
    Building,
    /// A cart that was broken or being built has started.
    Started,
    /// The files are again those that are playing.
    Restored,
    /// Saved files do not load. The old ones play on.
    Refused(Fault),
    /// The game has stopped, or cannot start.
    Stopped(Fault),
    /// The cart has data of its own for the first time: a copy of another cart's with this id.
    DataCopied(String),
    /// This frame came out otherwise when it was run again, so the past cannot be reached.
    NotDeterministic(u64),
    /// A kept game cannot be continued. It is left as it is.
    NotContinued(Fault),
    /// A kept game goes on from this many frames before its end, because the rest cannot be played.
    ContinuedEarly(u64),
    /// A kept game goes on with the version of the cart that it had, though there is a newer one.
    OldVersion,
    /// A kept game goes on with the code that it had, because the cart's files do not load.
    OldCode,
    /// A replay that is being taken over did not play as it was recorded.
    ReplayDiffers(Fault),
    /// The player has earned the medal with this title.
    Medal(String),
    /// The player would have earned the medal with this title, but the run is marked.
    MedalWithheld(String),
    /// Something is wrong with the player's stored data.
    Storage(String),
}

impl Notice {
    /// The notice for a terminal: in English, and with the stack of any fault.
    pub fn in_full(&self) -> String {
        self.fault().map_or_else(|| self.to_string(), Fault::with_stack)
    }

    /// What an edit of `rules.toml` did to each rule.
    pub(super) fn about_rules(old: &Rules, new: &Rules) -> Vec<Self> {
        let preset = &new.choice().preset;
        let notice = |rule: &cartwheel_core::Rule| {
            let before = old.book().rule(&rule.name).ok()?;
            let name = rule.name.clone();
            let (from, to) = (old.wanted(before), new.wanted(rule));
            if from != to {
                let (name, from, to) = narrow(name, from, to);
                return Some(Self::Rule { name, from, to, waits: new.is_waiting(rule) });
            }
            let hidden = before.default != rule.default && to != rule.default;
            hidden.then(|| Self::Overridden { name, preset: preset.clone() })
        };
        new.book().rules.iter().filter_map(notice).collect()
    }

    /// Names the remembered overrides that are in force and would mark a score.
    pub(super) fn remembered(book: &RuleBook, choice: &Choice, stored: &Choice) -> Option<Self> {
        let bent = choice.clone().within(book).overrides.into_iter().filter(|(name, value)| {
            stored.overrides.get(name) == Some(value)
                && choice.rule_at(book, name).is_ok_and(|rule| !rule.limit.preference)
        });
        Some(bent.collect::<Vec<_>>()).filter(|bent| !bent.is_empty()).map(Self::Remembered)
    }

    /// The fault, if that is what the notice is about.
    pub fn fault(&self) -> Option<&Fault> {
        match self {
            Self::Refused(fault) | Self::Stopped(fault) => Some(fault),
            _ => None,
        }
    }
}

impl fmt::Display for Notice {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Reloaded { files, changes, stale } => {
                write!(f, "reloaded {}", listed(files))?;
                if !changes.is_empty() {
                    write!(f, ": {}", listed(changes))?;
                }
                if !stale.is_empty() {
                    let stale: Vec<_> = stale.iter().map(Stale::to_string).collect();
                    write!(f, "; stale until a redo (Shift+F5): {}", listed(&stale))?;
                }
                Ok(())
            }
            Self::Warning(message) => write!(f, "warning: {message}"),
            Self::Redone => f.write_str("redone with the newest code"),
            Self::NothingStale => f.write_str("nothing is stale, so there is nothing to redo"),
            Self::NotRedone(fault) => write!(f, "not redone, because the new code stops: {fault}"),
            Self::Rule { name, from, to, waits } => {
                let when = if *waits { "; applies at the next game or restart" } else { "" };
                write!(f, "{name} = {to} (was {from}){when}")
            }
            Self::Overridden { name, preset } => {
                write!(f, "{name} was edited, but the preset \"{preset}\" overrides it")
            }
            Self::Remembered(rules) => {
                let rules: Vec<_> =
                    rules.iter().map(|(name, to)| format!("{name} = {to}")).collect();
                write!(f, "the rules panel still overrides rules.toml: {}", listed(&rules))
            }
            Self::Building => f.write_str("building with cargo"),
            Self::Started => f.write_str("started"),
            Self::Restored => f.write_str("the files are again those that are playing"),
            Self::Refused(fault) | Self::Stopped(fault) => fault.fmt(f),
            Self::DataCopied(id) => write!(
                f,
                "another cart has the id \"{id}\", so this one starts from a copy of its saves, \
                 scores and rules"
            ),
            Self::NotDeterministic(frame) => write!(
                f,
                "the cart is not deterministic: frame {frame} differs when it is run again, so it \
                 cannot be rewound"
            ),
            Self::NotContinued(why) => write!(f, "a kept game cannot be continued: {why}"),
            Self::ContinuedEarly(frames) => write!(
                f,
                "the kept game's last {frames} frames cannot be played again, so it goes on from \
                 before them"
            ),
            Self::OldVersion => f.write_str(
                "the game goes on with the version that it began in; restart (F5) for the new one",
            ),
            Self::OldCode => f.write_str("the game goes on with the code that it had"),
            Self::ReplayDiffers(fault) => fault.fmt(f),
            Self::MedalWithheld(title) => {
                write!(f, "medal not earned, as the run is marked: {title}")
            }
            Self::Medal(title) => write!(f, "medal earned: {title}"),
            Self::Storage(message) => f.write_str(message),
        }
    }
}

/// The rules and presets that an edit has added or removed, and the presets that it has changed.
pub(super) fn book_changes(old: &RuleBook, new: &RuleBook) -> Vec<String> {
    let mut changes = Vec::new();
    for (verb, book, other) in [("added", new, old), ("removed", old, new)] {
        let names: BTreeSet<_> = other.rules.iter().map(|rule| &rule.name).collect();
        for rule in book.rules.iter().filter(|rule| !names.contains(&rule.name)) {
            changes.push(format!("{verb} rule {}", rule.name));
        }
        for preset in &book.presets {
            match other.presets.iter().find(|other| other.name == preset.name) {
                None => changes.push(format!("{verb} preset {}", preset.name)),
                Some(other) if other != preset && verb == "added" => {
                    changes.push(format!("preset {}", preset.name))
                }
                Some(_) => {}
            }
        }
    }
    changes
}

/// The one field of a table that changed, such as `shapes.I`, or else the whole value.
fn narrow(name: String, from: Value, to: Value) -> (String, Value, Value) {
    if let (Value::Table(old), Value::Table(new)) = (&from, &to) {
        let keys = old.iter().chain(new).filter_map(|(key, _)| key.as_str());
        let changed: BTreeSet<_> = keys.filter(|key| from.field(key) != to.field(key)).collect();
        if let (Some(key), 1) = (changed.first(), changed.len()) {
            return narrow(format!("{name}.{key}"), from.field(key).clone(), to.field(key).clone());
        }
    }
    (name, from, to)
}

fn listed(items: &[String]) -> String {
    match items.split_at_checked(LISTED) {
        Some((first, rest)) if !rest.is_empty() => {
            format!("{} and {} more", first.join(", "), rest.len())
        }
        _ => items.join(", "),
    }
}
