//! Choosing a preset in the rules panel, and passing one on.

use cartwheel_core::{Choice, Fault};
use cartwheel_formats::rules::{PresetFile, setting_text};
use cartwheel_runtime::game::Game;

use crate::captures::Captures;
use crate::console::ConsoleState;
use crate::ui::Change;

/// The cart's presets and then the player's, and which of them is in play.
pub fn listed(game: &Game) -> Option<(Vec<&str>, usize)> {
    let rules = game.rules()?;
    let own = game.own_presets();
    let mut names = rules.book().preset_names();
    let base = names.iter().position(|name| *name == rules.choice().preset).unwrap_or(0);
    let same =
        own.values().position(|choice| choice.clone().within(rules.book()) == *rules.choice());
    let current = same.map_or(base, |index| names.len() + index);
    names.extend(own.keys().map(String::as_str));
    Some((names, current))
}

/// The name of the player's own preset, if one is in play.
pub fn own_in_play(game: &Game) -> Option<&str> {
    let (names, current) = listed(game)?;
    Some(names[current]).filter(|name| game.own_presets().contains_key(*name))
}

pub fn cycle(game: &mut Game, change: Change) -> Result<(), Fault> {
    let Some((names, current)) = listed(game) else { return Ok(()) };
    let names: Vec<String> = names.into_iter().map(String::from).collect();
    // A preset that equals the one in play is passed over, or there would be no getting past it.
    let mut next = current;
    for _ in 1..names.len() {
        next = change.cycle(next, names.len());
        game.set_preset(&names[next])?;
        if listed(game).is_some_and(|(_, now)| now != current) {
            break;
        }
    }
    Ok(())
}

/// Saves the rules in play as a file among the captures.
pub fn save_file(console: &mut ConsoleState) {
    let Some((game, choice)) = console.game().zip(shared_choice(console)) else { return };
    let Some(edition) = game.edition() else { return };
    let name = own_in_play(game).unwrap_or(console.say("Shared"));
    let text = PresetFile::write(name, &edition.manifest, &choice);
    Captures::save(console, "toml", text.as_bytes());
}

/// Asks the page for a link that starts a game with the rules in play.
pub fn ask_for_link(console: &mut ConsoleState) {
    let Some((machine, choice)) = console.machine().zip(shared_choice(console)) else { return };
    let mut query = Vec::new();
    if console.has_launcher {
        query.push(("game", machine.edition.manifest.id.clone()));
    }
    query.push(("preset", choice.preset));
    for (path, value) in &choice.overrides {
        query.push(("set", format!("{path}={}", setting_text(value))));
    }
    console.link_request = Some(query);
}

/// The rules in play, without any that this console would refuse to take.
fn shared_choice(console: &ConsoleState) -> Option<Choice> {
    let rules = console.game()?.rules()?;
    let mut choice = rules.choice().clone();
    if !console.offers().tools {
        choice.overrides.retain(|path, _| !rules.choice().sets_hidden(rules.book(), path));
    }
    Some(choice)
}
