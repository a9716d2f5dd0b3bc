//! The pause menu, which offers all that the console's keys do.

use super::menu::{Page, Shape};
use super::{Menu, Outcome, Place};
use crate::action::Action;
use crate::console::ConsoleState;
use crate::input::Device;
use crate::ui::{Change, Icon, Row, TALL_ROW, Widget};

/// The most of a cart's own items that the first page has room for.
const CART_ROWS: usize = 3;

/// The pause menu. Outside a game it has only what makes sense there.
pub struct PausePage {
    pub over_launcher: bool,
}

pub enum Item {
    Do(Action),
    Speed,
    CartItems,
    /// One of the cart's own items, from 1.
    Cart(usize),
}

fn row(action: Action, icon: Icon, label: &str, console: &ConsoleState) -> Row<Item> {
    let key = action.key().filter(|_| console.device != Device::Pad);
    let note = key.map(|key| console.labels.key(key)).unwrap_or_default();
    Row::button(Item::Do(action), icon, label).note(note)
}

fn cart_rows(console: &ConsoleState) -> Vec<Row<Item>> {
    let labels = console.session().into_iter().flat_map(|session| &session.machine().menu);
    let row = |(label, number): (&String, _)| {
        Row::button(Item::Cart(number), Icon::Star, console.translate(label))
    };
    labels.zip(1..).map(row).collect()
}

fn title(console: &ConsoleState) -> String {
    match console.machine() {
        Some(machine) => console.translate(&machine.edition.manifest.title).into(),
        None => console.say("Menu").into(),
    }
}

/// Leaves out the rows that an exported game does not offer.
fn offered(mut rows: Vec<Row<Item>>, console: &ConsoleState) -> Vec<Row<Item>> {
    let offers = console.offers();
    rows.retain(|row| match row.item {
        Item::Do(action) => action.is_among(offers),
        _ => true,
    });
    rows
}

fn change(item: Item, change: Change, console: &mut ConsoleState) -> Outcome {
    match (item, &mut console.play) {
        (Item::Do(action), _) => return Outcome::Do(action),
        (Item::CartItems, _) => return Outcome::Open(Menu::open(CartPage)),
        (Item::Speed, Some(play)) => play.tape.cycle(change),
        (Item::Cart(number), Some(play)) => {
            play.held.next.menu_choice = Some(number);
            return Outcome::Do(Action::Resume);
        }
        _ => {}
    }
    Outcome::Stay
}

impl Page for PausePage {
    type Item = Item;
    const PLACE: Place = Place::Pause;
    const ICON: Icon = Icon::Pause;
    const SHAPE: Shape = Shape { width: 172, rows: 8, help_lines: 0 };
    const ROW_HEIGHT: i32 = TALL_ROW;

    fn title(&self, console: &ConsoleState) -> String {
        title(console)
    }

    fn rows(&self, console: &ConsoleState) -> Vec<Row<Item>> {
        let row = |action, icon, label| row(action, icon, label, console);
        let resume = if self.over_launcher { console.say("Back") } else { console.say("Resume") };
        let mut rows = vec![row(Action::Resume, Icon::Play, resume)];
        let own = cart_rows(console);
        match own.len() {
            // A cart with items of its own nearly always has a better way to start again.
            0 if console.play.is_some() => {
                rows.push(row(Action::Restart, Icon::Restart, console.say("Restart")));
            }
            0..=CART_ROWS => rows.extend(own),
            _ => rows.push(Row::button(Item::CartItems, Icon::Star, console.say("This game"))),
        }
        if console.machine().is_some() {
            rows.push(row(Action::Rules, Icon::Sliders, console.say("Rules")));
        }
        rows.push(row(Action::Settings, Icon::Gear, console.say("Settings")));
        if console.play.is_some() {
            rows.push(row(Action::More, Icon::More, console.say("More")));
        }
        rows.push(if !self.over_launcher && console.has_launcher {
            row(Action::Launcher, Icon::Power, console.say("Quit to the launcher"))
        } else {
            last_row(console)
        });
        offered(rows, console)
    }

    fn change(&mut self, item: Item, how: Change, console: &mut ConsoleState) -> Outcome {
        change(item, how, console)
    }
}

/// A page cannot quit, and has no other way to be given a file on a phone.
fn last_row(console: &ConsoleState) -> Row<Item> {
    match console.is_page {
        true => row(Action::OpenFile, Icon::Folder, console.say("Open a file"), console),
        false => row(Action::Quit, Icon::Power, console.say("Quit"), console),
    }
}

/// A cart's own items, where it has many.
struct CartPage;

impl Page for CartPage {
    type Item = Item;
    const PLACE: Place = Place::More;
    const ICON: Icon = Icon::Star;
    const SHAPE: Shape = PausePage::SHAPE;
    const ROW_HEIGHT: i32 = TALL_ROW;

    fn title(&self, console: &ConsoleState) -> String {
        title(console)
    }

    fn rows(&self, console: &ConsoleState) -> Vec<Row<Item>> {
        cart_rows(console)
    }

    fn change(&mut self, item: Item, how: Change, console: &mut ConsoleState) -> Outcome {
        change(item, how, console)
    }
}

/// The second level of the pause menu: the game's past, captures, and an author's tools.
pub struct MorePage;

impl Page for MorePage {
    type Item = Item;
    const PLACE: Place = Place::More;
    const ICON: Icon = Icon::More;
    const SHAPE: Shape = Shape { width: 196, rows: 13, help_lines: 2 };

    fn title(&self, console: &ConsoleState) -> String {
        console.say("More").into()
    }

    fn rows(&self, console: &ConsoleState) -> Vec<Row<Item>> {
        let Some(play) = &console.play else { return Vec::new() };
        let row = |action, icon, label| row(action, icon, label, console);
        let looping =
            if play.game.is_looping() { console.say("End the loop") } else { console.say("Loop") };
        let manifest = console.machine().map(|machine| &machine.edition.manifest);
        let is_daily = console.machine().is_some_and(|machine| machine.daily.is_some());
        let daily =
            if is_daily { console.say("Leave the daily game") } else { console.say("Daily game") };
        let speed = Row::new(Item::Speed, console.say("Speed"), Widget::Choice(play.tape.label()));
        let mut rows = vec![
            row(Action::Restart, Icon::Restart, console.say("Restart"))
                .help(console.say("The game in progress is kept too.")),
            row(Action::EarlierGames, Icon::Folder, console.say("Earlier games"))
                .help(console.say("Each game that you leave is kept here.")),
            row(Action::Timeline, Icon::Clock, console.say("Timeline"))
                .help(console.say("Goes back to any moment of this game.")),
            row(Action::Scores, Icon::Cup, console.say("High scores"))
                .help(console.say("The best five of each mode and preset.")),
            row(Action::Medals, Icon::Medal, console.say("Medals"))
                .help(console.say("What you have earned, and what is left.")),
            row(Action::Daily(!is_daily), Icon::Calendar, daily)
                .help(console.say("One game a day, the same for everybody.")),
            row(Action::Workshop, Icon::Gear, console.say("Workshop"))
                .help(console.say("Draws, maps, composes and inspects while the game goes on.")),
            row(Action::Screenshot, Icon::Camera, console.say("Screenshot"))
                .help(console.say("Saves the game's picture.")),
            row(Action::SaveGif, Icon::Save, console.say("Save GIF"))
                .help(console.say("Saves the last ten seconds.")),
            row(Action::SaveReplay, Icon::Save, console.say("Save replay"))
                .help(console.say("Saves the whole session, to watch or to test with.")),
            row(Action::BackUp, Icon::Save, console.say("Back up saves"))
                .help(console.say(
                    "Saves your progress and scores as a file. Drop or open it to load them.",
                )),
            Row { icon: Some(Icon::Forward), ..speed }
                .help(console.say("F9 is slower and F10 is faster.")),
            row(Action::Loop, Icon::Loop, looping).help(
                console.say("Plays the last five seconds again and again, under your edits."),
            ),
            row(Action::Overlay, Icon::Sliders, console.say("Overlay"))
                .help(console.say("Frame time, memory and what the cart prints.")),
            row(Action::Prompt, Icon::Prompt, console.say("Prompt"))
                .help(console.say("Reads and changes the game's variables.")),
        ];
        rows.retain(|row| match row.item {
            Item::Do(Action::EarlierGames) => play.game.keeps_games(),
            Item::Do(Action::Scores) => !play.game.scores().tables.is_empty(),
            Item::Do(Action::Medals) => manifest.is_some_and(|cart| !cart.medals.is_empty()),
            Item::Do(Action::Daily(_)) => is_daily || manifest.is_some_and(|cart| cart.has_daily),
            Item::Do(Action::Restart) => true,
            _ => play.game.session().is_some(),
        });
        if console.has_launcher {
            rows.push(last_row(console));
        }
        offered(rows, console)
    }

    fn change(&mut self, item: Item, how: Change, console: &mut ConsoleState) -> Outcome {
        change(item, how, console)
    }
}
