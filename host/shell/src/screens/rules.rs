//! The rules panel: every rule of any cart, over the game, which shows each change at once.

use cartwheel_core::{Fault, Rule, Rules};
use cartwheel_runtime::game::Game;

use super::menu::{Page, Shape};
use super::{Outcome, Place, TextScreen, rule_values};
use crate::console::ConsoleState;
use crate::ui::{Change, Icon, Row, Tone, Widget};

pub struct RulesPage;

pub enum Item {
    Nothing,
    Preset,
    Rule(Box<Rule>),
    Reset,
    SavePreset,
    DeletePreset(String),
    Write,
}

/// The cart's presets and then the player's, and which of them is in play.
fn presets(game: &Game) -> Option<(Vec<&str>, usize)> {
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

/// The row that chooses a preset, if there is a choice.
pub fn preset_row<T>(item: T, console: &ConsoleState) -> Option<Row<T>> {
    let (names, current) = presets(console.game()?).filter(|(names, _)| names.len() > 1)?;
    let choice = Widget::Choice(console.preset_name(names[current]).into());
    Some(Row::new(item, console.say("Preset"), choice))
}

pub fn cycle_preset(change: Change, console: &mut ConsoleState) {
    edit(console, |game| {
        let Some((names, current)) = presets(game) else { return Ok(()) };
        let names: Vec<String> = names.into_iter().map(String::from).collect();
        // A preset that equals the one in play is passed over, or there would be no getting past it.
        let mut next = current;
        for _ in 1..names.len() {
            next = change.cycle(next, names.len());
            game.set_preset(&names[next])?;
            if presets(game).is_some_and(|(_, now)| now != current) {
                break;
            }
        }
        Ok(())
    });
}

/// Changes the game's rules and shows the result. Says whether that worked.
fn edit(console: &mut ConsoleState, change: impl FnOnce(&mut Game) -> Result<(), Fault>) -> bool {
    let Some(game) = console.game_mut() else { return false };
    let changed = change(game);
    game.preview();
    changed.map_err(|fault| console.warn(fault.to_string())).is_ok()
}

fn rule_row(rule: &Rule, rules: &Rules, console: &ConsoleState) -> Row<Item> {
    let edition = console.game().and_then(Game::edition);
    let translation =
        edition.and_then(|edition| edition.translations.get(console.settings.language.code()));
    let words = translation.and_then(|translation| translation.rules.get(&rule.name));
    let label = words.and_then(|words| words.label.clone()).unwrap_or_else(|| rule.name.clone());
    let control = rule_values::control(rule, rules.wanted(rule), |text| console.translate(text));

    let help =
        words.and_then(|words| words.help.as_deref()).unwrap_or(&rule.help).replace('\n', " ");
    let help = match control {
        Widget::Button(_) if rule.default.as_str().is_none() => {
            console.fill("{} Edit this one in rules.toml.", &[&help])
        }
        _ if rules.is_waiting(rule) => console.fill("From the next game. {}", &[&help]),
        _ => help,
    };
    let marked = rules.choice().overrides.contains_key(&rule.name);
    Row { marked, ..Row::new(Item::Rule(Box::new(rule.clone())), label, control).help(help.trim()) }
}

impl Page for RulesPage {
    type Item = Item;
    const PLACE: Place = Place::Rules;
    const ICON: Icon = Icon::Sliders;
    const SHAPE: Shape = Shape { width: 252, rows: 5, help_lines: 2 };

    fn title(&self, console: &ConsoleState) -> String {
        console.say("Rules").into()
    }

    /// Over a loop it is one row high, so that what is being tuned can be seen.
    fn shape(&self, console: &ConsoleState) -> Shape {
        let is_looping = console.game().is_some_and(Game::is_looping);
        if is_looping { Shape { rows: 1, help_lines: 0, ..Self::SHAPE } } else { Self::SHAPE }
    }

    fn rows(&self, console: &ConsoleState) -> Vec<Row<Item>> {
        let game = console.game().and_then(|game| Some((game, game.rules()?)));
        let Some((game, rules)) = game.filter(|(_, rules)| !rules.book().rules.is_empty()) else {
            let row = Row::button(Item::Nothing, Icon::Cart, console.say("This cart has no rules"));
            return vec![row.help(console.say("Every value in a cart's rules.toml shows here."))];
        };
        let preset = preset_row(Item::Preset, console);
        let preset = preset.map(|row| {
            row.help(
                console.say("A whole set of rules. Reset and saving are at the end of the list."),
            )
        });
        let mut rows: Vec<_> = preset.into_iter().collect();
        rows.extend(rules.book().rules.iter().map(|rule| rule_row(rule, rules, console)));
        rows.push(
            Row::button(Item::SavePreset, Icon::Star, console.say("Save as a preset"))
                .help(console.say("Keeps these rules under a name of your own.")),
        );
        let current = presets(game).map(|(names, current)| names[current]);
        if let Some(own) = current.filter(|name| game.own_presets().contains_key(*name)) {
            rows.push(
                Row::button(
                    Item::DeletePreset(own.into()),
                    Icon::Close,
                    console.fill("Delete {}", &[&own]),
                )
                .help(console.say("Forgets the name. The rules stay as they are.")),
            );
        }
        if game.can_write_rules() {
            rows.push(
                Row::button(Item::Write, Icon::Save, console.say("Write to rules.toml")).help(
                    console.say("Puts your changes in the cart's file, and keeps its comments."),
                ),
            );
        }
        rows.push(
            Row::button(Item::Reset, Icon::Restart, console.say("Reset"))
                .help(console.say("Puts every rule back to the preset's value.")),
        );
        rows
    }

    fn change(&mut self, item: Item, change: Change, console: &mut ConsoleState) -> Outcome {
        match item {
            Item::Nothing => return Outcome::Close,
            Item::SavePreset => return Outcome::Open(Box::new(TextScreen::for_preset(console))),
            Item::Preset => cycle_preset(change, console),
            Item::Rule(rule) if change == Change::Confirm && rule_values::is_typed(&rule) => {
                if let Some(value) =
                    console.machine().map(|machine| machine.rules.wanted(&rule).clone())
                {
                    return Outcome::Open(Box::new(TextScreen::for_rule(rule, &value)));
                }
            }
            Item::Rule(rule) => drop(edit(console, |game| {
                let value = game
                    .rules()
                    .and_then(|rules| rule_values::changed(&rule, rules.wanted(&rule), change));
                value.map_or(Ok(()), |value| game.set_rule(&rule.name, value))
            })),
            Item::Reset => drop(edit(console, Game::reset_rules)),
            Item::DeletePreset(name) => {
                if let Some(game) = console.game_mut() {
                    game.delete_own_preset(&name);
                }
            }
            Item::Write => {
                if edit(console, Game::write_rules) {
                    console.notices.show(Tone::Done, console.fill("Saved {}", &[&"rules.toml"]));
                }
            }
        }
        Outcome::Stay
    }
}
