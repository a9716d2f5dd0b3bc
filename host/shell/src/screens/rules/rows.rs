//! The rows of the rules panel: each rule under its heading, or those that a search finds.

use cartwheel_core::{Rule, RuleText, Rules};
use cartwheel_runtime::game::Game;
use cartwheel_sdk::Value;

use super::{PanelMemory, presets, values};
use crate::console::ConsoleState;
use crate::ui::{Icon, Row, Widget};

/// With no more rules or fields than this, their headings are open at first.
const FEW: usize = 12;

pub enum Item {
    Nothing,
    Search,
    Preset,
    /// A group or a table, by its key in [`PanelMemory::toggled`].
    Heading(String),
    /// A rule or field, and its value.
    Rule(Box<Rule>, Value),
    SavePreset,
    DeletePreset(String),
    SaveFile,
    CopyLink,
    Write,
    Reset,
}

pub fn rows(console: &ConsoleState) -> Vec<Row<Item>> {
    let Some(play) = &console.play else { return Vec::new() };
    let Some(rules) = play.game.rules().filter(|rules| !rules.book().rules.is_empty()) else {
        let row = Row::button(Item::Nothing, Icon::Cart, console.say("This cart has no rules"));
        return vec![row.help(console.say("Every value in a cart's rules.toml shows here."))];
    };
    let memory = &play.panel;
    let label = if memory.search.is_empty() { console.say("Search") } else { &memory.search };
    let search = Row::button(Item::Search, Icon::Search, label);
    let lister = Lister { console, rules, memory, search: memory.search.trim().to_lowercase() };
    let listed = lister.all();
    if !lister.search.is_empty() {
        let help = match listed.is_empty() {
            true => console.say("No rule has those words."),
            false => console.say("Go back to see every rule again."),
        };
        return [search.help(help)].into_iter().chain(listed).collect();
    }
    let mut rows = vec![search.help(console.say("Finds a rule by its name or its help."))];
    if let Some((names, current)) = presets::listed(&play.game).filter(|(names, _)| names.len() > 1)
    {
        let choice = Widget::Choice(console.preset_name(names[current]));
        let help = console.say("A whole set of rules. Save or share yours at the end of the list.");
        rows.push(Row::new(Item::Preset, console.say("Preset"), choice).help(help));
    }
    rows.extend(listed);
    rows.extend(commands(&play.game, console));
    rows
}

fn commands(game: &Game, console: &ConsoleState) -> Vec<Row<Item>> {
    let mut rows = vec![
        Row::button(Item::SavePreset, Icon::Star, console.say("Save as a preset"))
            .help(console.say("Keeps these rules under a name of your own.")),
    ];
    if let Some(own) = presets::own_in_play(game) {
        let label = console.fill("Delete {}", &[&own]);
        rows.push(
            Row::button(Item::DeletePreset(own.into()), Icon::Close, label)
                .help(console.say("Forgets the name. The rules stay as they are.")),
        );
    }
    rows.push(
        Row::button(Item::SaveFile, Icon::Folder, console.say("Share as a file"))
            .help(console.say("Saves these rules as a file that a friend can drop on the game.")),
    );
    if console.is_page {
        rows.push(
            Row::button(Item::CopyLink, Icon::Forward, console.say("Share as a link"))
                .help(console.say("Copies a link that starts the game with these rules.")),
        );
    }
    if game.can_write_rules() {
        rows.push(
            Row::button(Item::Write, Icon::Save, console.say("Write to rules.toml"))
                .help(console.say("Puts your changes in the cart's file, and keeps its comments.")),
        );
    }
    rows.push(
        Row::button(Item::Reset, Icon::Restart, console.say("Reset"))
            .help(console.say("Puts every rule back to the preset's value.")),
    );
    rows
}

/// A rule with the value that it is to have, the one in force, and its preset's.
struct Values<'a> {
    rule: &'a Rule,
    wanted: Value,
    in_force: &'a Value,
    base: &'a Value,
}

struct Lister<'a> {
    console: &'a ConsoleState,
    rules: &'a Rules,
    memory: &'a PanelMemory,
    /// In lower case.
    search: String,
}

impl Lister<'_> {
    fn all(&self) -> Vec<Row<Item>> {
        // Rules with no group come first, and then each group where its first rule is.
        let mut groups = vec![(None, Vec::new())];
        for (rule, in_force) in self.rules.in_force() {
            let base = self.rules.book().base(&self.rules.choice().preset, rule);
            let values = Values { rule, wanted: self.rules.wanted(rule), in_force, base };
            let grouped = rule.limited_fields.iter().filter(|field| field.limit.group.is_some());
            for listed in [rule].into_iter().chain(grouped) {
                let group = listed.limit.group.as_deref();
                let place =
                    groups.iter().position(|(name, _)| *name == group).unwrap_or_else(|| {
                        groups.push((group, Vec::new()));
                        groups.len() - 1
                    });
                let context = group.map_or("", |group| self.console.translate(group));
                self.add(&values, &listed.name, context, &mut groups[place].1);
            }
        }
        groups.retain(|(_, rows)| !rows.is_empty());
        let mut all = Vec::new();
        for (group, rows) in groups {
            let Some(group) = group else {
                all.extend(rows);
                continue;
            };
            let is_first = all.is_empty() || self.rules.book().rules.len() <= FEW;
            let heading =
                self.heading(format!("[{group}]"), self.console.translate(group), is_first);
            let is_open = heading.control == Widget::Heading(true);
            all.push(Row { marked: rows.iter().any(|row| row.marked), ..heading });
            if is_open {
                all.extend(rows);
            }
        }
        all
    }

    /// Adds the rows of the rule or field at `path`. A search also finds it by the `context` above it.
    fn add(&self, values: &Values, path: &str, context: &str, rows: &mut Vec<Row<Item>>) {
        let rule = values.rule;
        let field =
            if path == rule.name { Ok(rule.clone()) } else { rule.field(&values.wanted, path) };
        let Ok(mut field) = field else { return };
        if field.limit.hidden && !self.console.offers().tools {
            return;
        }
        let value = rule.part(&values.wanted, path).cloned().unwrap_or_default();
        // A slider's step follows the number in the file, not whatever it has been set to.
        if let Some(written) = rule.part(&rule.default, path).filter(|it| it.kind() == value.kind())
        {
            field.default = written.clone();
        }
        let (label, mut help) = self.words(&field);
        let text = format!("{context} {label} {path} {help}").to_lowercase();
        let marked = rule.part(values.base, path) != Some(&value);
        let names = part_names(&value);
        if names.is_empty() || !field.limit.choices.is_empty() {
            if self.search.split_whitespace().all(|word| text.contains(word)) {
                if rule.part(values.in_force, path) != Some(&value) {
                    help = self.console.fill("From the next game. {}", &[&help]);
                }
                let control = values::control(&field, &value, |text| self.console.name_of(text));
                let row = Row::new(Item::Rule(Box::new(field), value), label, control);
                rows.push(Row { marked, ..row.help(help.trim()) });
            }
            return;
        }

        let is_small_table = matches!(value, Value::Table(_)) && names.len() <= FEW;
        let heading = self.heading(path.to_owned(), &label, is_small_table).help(&help);
        let mut inner = Vec::new();
        for name in names.iter().filter(|_| heading.control == Widget::Heading(true)) {
            let path = format!("{path}.{name}");
            if !field.limited_fields.iter().any(|it| it.name == path && it.limit.group.is_some()) {
                self.add(values, &path, &text, &mut inner);
            }
        }
        if self.search.is_empty() || !inner.is_empty() {
            rows.push(Row { marked, ..heading });
        }
        for row in inner {
            let help = if row.help.is_empty() { help.clone() } else { row.help };
            rows.push(Row { depth: row.depth + 1, help, ..row });
        }
    }

    fn heading(&self, key: String, label: &str, starts_open: bool) -> Row<Item> {
        let is_open = !self.search.is_empty() || starts_open != self.memory.toggled.contains(&key);
        Row::new(Item::Heading(key), label, Widget::Heading(is_open))
    }

    /// A rule's label and help text, in the player's language.
    fn words(&self, rule: &Rule) -> (String, String) {
        let edition = self.console.game().and_then(Game::edition);
        let language = self.console.settings.language.code();
        let words = edition.and_then(|it| it.translations.get(language)?.rules.get(&rule.name));
        let RuleText { label, help } = words.cloned().unwrap_or_default();
        let label = label.unwrap_or_else(|| match &rule.limit.label {
            Some(label) => self.console.translate(label).to_owned(),
            None => self.console.name_of(rule.name.rsplit('.').next().unwrap_or_default()),
        });
        (label, help.unwrap_or_else(|| rule.help.clone()).replace('\n', " "))
    }
}

/// The names of a table's fields, or the numbers of a list's items.
fn part_names(value: &Value) -> Vec<String> {
    match value {
        Value::Table(fields) => {
            fields.iter().filter_map(|(key, _)| key.as_str().map(String::from)).collect()
        }
        Value::List(items) => (1..=items.len()).map(|number| number.to_string()).collect(),
        _ => Vec::new(),
    }
}
