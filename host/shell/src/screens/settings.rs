//! The settings screen.

use super::menu::{Page, Shape};
use super::{Outcome, Place};
use crate::action::Action;
use crate::console::ConsoleState;
use crate::settings::{LARGEST_SCALE, LOUDEST};
use crate::ui::{Change, Icon, Row, TALL_ROW, Widget};
use crate::words::Language;

pub struct SettingsPage;

pub enum Setting {
    Language,
    Music,
    Effects,
    Scale,
    Fullscreen,
    Crt,
    Flashing,
    Controls,
}

impl Page for SettingsPage {
    type Item = Setting;
    const PLACE: Place = Place::Settings;
    const ICON: Icon = Icon::Gear;
    const SHAPE: Shape = Shape { width: 212, rows: 8, help_lines: 2 };
    const ROW_HEIGHT: i32 = TALL_ROW;

    fn title(&self, console: &ConsoleState) -> String {
        console.say("Settings").into()
    }

    fn rows(&self, console: &ConsoleState) -> Vec<Row<Setting>> {
        let settings = &console.settings;
        let volume =
            |level: u8| Widget::Slider(level.to_string(), f64::from(level) / f64::from(LOUDEST));
        let language = match settings.language {
            Language::English => "English",
            Language::Chinese => "简体中文",
        };
        let mut rows = vec![
            // In both languages, so that anyone can find their way back.
            Row::new(Setting::Language, "Language / 语言", Widget::Choice(language.into()))
                .help(console.say("For the console, and for every game that has it.")),
            Row::new(Setting::Music, console.say("Music"), volume(settings.music_volume))
                .help(console.say("How loud the tunes are.")),
            Row::new(Setting::Effects, console.say("Effects"), volume(settings.effects_volume))
                .help(console.say("How loud everything else is.")),
            Row::new(
                Setting::Scale,
                console.say("Window size"),
                Widget::Choice(format!("{}x", settings.view().scale)),
            )
            .help(console.say("Or as large as fits. You can also drag the window's edge.")),
            Row::new(
                Setting::Fullscreen,
                console.say("Full screen"),
                Widget::Switch(settings.fullscreen),
            )
            .help(console.say("F11 does this at any time.")),
            Row::new(Setting::Crt, console.say("CRT filter"), Widget::Switch(settings.crt))
                .help(console.say("Scan lines and soft corners, like an old television.")),
            Row::new(
                Setting::Flashing,
                console.say("Reduced flashing"),
                Widget::Switch(settings.reduced_flashing),
            )
            .help(console.say("Softens flashes, and asks games to shake less.")),
            Row::button(Setting::Controls, Icon::Pad, console.say("Controls")).help(
                console.say("What each button does, and its keys. F1 opens this at any time."),
            ),
        ];
        rows.retain(|row| !(console.is_page && matches!(row.item, Setting::Scale)));
        rows
    }

    fn change(&mut self, setting: Setting, change: Change, console: &mut ConsoleState) -> Outcome {
        console.player_outdated = true;
        let settings = &mut console.settings;
        match setting {
            Setting::Language => {
                settings.language = match settings.language {
                    Language::English => Language::Chinese,
                    Language::Chinese => Language::English,
                }
            }
            Setting::Music => settings.music_volume = turned(settings.music_volume, change),
            Setting::Effects => settings.effects_volume = turned(settings.effects_volume, change),
            Setting::Scale => {
                let index = settings.view().scale as usize - 1;
                settings.scale = change.cycle(index, LARGEST_SCALE as usize) as u32 + 1;
            }
            Setting::Fullscreen => settings.fullscreen ^= true,
            Setting::Crt => settings.crt ^= true,
            Setting::Flashing => settings.reduced_flashing ^= true,
            Setting::Controls => return Outcome::Do(Action::Controls),
        }
        Outcome::Stay
    }
}

fn turned(volume: u8, change: Change) -> u8 {
    match change {
        Change::Confirm if volume == 0 => LOUDEST,
        Change::Confirm => 0,
        Change::Step(steps) => (i32::from(volume) + steps).clamp(0, LOUDEST.into()) as u8,
        Change::Slide(along) => (along * f64::from(LOUDEST)).round() as u8,
    }
}
