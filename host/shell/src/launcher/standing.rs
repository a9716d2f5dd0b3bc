//! What the player has done in the chosen cart, as buttons at the foot of its description.

use cartwheel_core::rules::DEFAULT_PRESET;
use cartwheel_runtime::data::Glance;
use cartwheel_runtime::game::Day;

use super::about::ABOUT;
use super::shelf::Cartridge;
use crate::console::ConsoleState;
use crate::screens::{length, score_text};
use crate::ui::theme::*;
use crate::ui::{Area, Icon, LINE, Painter};
use crate::words::as_name;

/// What a button leads to.
#[derive(Clone, Copy, PartialEq)]
pub enum Goal {
    Scores,
    Medals,
    Daily,
    Play,
}

pub struct Button {
    pub goal: Goal,
    pub area: Area,
    icon: Icon,
    label: String,
    value: String,
}

impl Goal {
    /// What picking it does, for the hint.
    pub fn hint(self, console: &ConsoleState) -> &'static str {
        match self {
            Self::Scores => console.say("Scores"),
            Self::Medals => console.say("Medals"),
            Self::Daily => console.say("Daily game"),
            Self::Play => console.say("Play"),
        }
    }
}

/// The buttons, top first.
pub fn buttons(cart: &Cartridge, glance: &Glance, console: &ConsoleState) -> Vec<Button> {
    let language = console.settings.language;
    let manifest = &cart.manifest;
    let mut buttons = Vec::new();
    let mut add = |goal, icon, label: &str, value| {
        buttons.push(Button {
            goal,
            area: Area { height: LINE, ..ABOUT },
            icon,
            label: label.into(),
            value,
        });
    };

    let tables = || glance.scores.tables.iter().filter(|table| !table.scores.is_empty());
    let best_of = |table: &cartwheel_core::scores::ScoreTable| {
        let best = table.scores.iter().find(|score| !score.marked).unwrap_or(&table.scores[0]);
        score_text(best.value, &table.contest)
    };
    let main_table = tables()
        .min_by_key(|table| (table.contest.day.is_some(), table.contest.preset != DEFAULT_PRESET));
    if let Some(table) = main_table {
        let label = match (table.contest.mode.as_str(), table.contest.preset.as_str()) {
            ("", DEFAULT_PRESET) => console.say("Best").into(),
            ("", name) | (name, _) => as_name(name, cart.say(language, name)),
        };
        add(Goal::Scores, Icon::Cup, &label, best_of(table));
    }
    if let Some((progress, done)) = manifest.progress.as_ref().zip(glance.progress) {
        add(
            Goal::Play,
            Icon::Star,
            cart.say(language, &progress.label),
            format!("{done}/{}", progress.total),
        );
    }
    if !manifest.medals.is_empty() {
        let earned =
            manifest.medals.iter().filter(|medal| glance.scores.medals.contains(&medal.id));
        add(
            Goal::Medals,
            Icon::Medal,
            console.say("Medals"),
            format!("{}/{}", earned.count(), manifest.medals.len()),
        );
    }
    if manifest.has_daily {
        let today = Day::Today.number(console.catalog.platform.clocks.date);
        let played = tables().find(|table| table.contest.day == Some(today));
        add(
            Goal::Daily,
            Icon::Calendar,
            console.say("Daily"),
            played.map_or(console.say("New").into(), best_of),
        );
    }
    if let Some(frames) = glance.played {
        add(Goal::Play, Icon::Clock, console.say("Continue"), length(frames));
    }

    for (button, rows) in buttons.iter_mut().rev().zip(1..) {
        button.area.y = ABOUT.bottom() - rows * (LINE + 1);
    }
    buttons
}

pub fn draw(painter: &mut Painter, button: &Button, is_lit: bool) {
    let Area { x, y, width, .. } = button.area;
    let (ground, accent, ink) =
        if is_lit { (ACCENT, PANEL, PANEL) } else { (SELECTED, ACCENT, TEXT) };
    painter.round(button.area, ground);
    painter.icon(button.icon, x + 3, y + 3, accent);
    let room = width - 19 - painter.right(&button.value, x + width - 2, y, accent);
    painter.text_within(&button.label, x + 13, y, room, ink);
}
