//! The picker, a puzzle on the board, and the daily game's page.

use cartwheel_sdk::kit::{Style, translate, ui};
use cartwheel_sdk::prelude::*;

use super::players::{self, Mood, Sign};
use super::rack::{Piece, Rack};
use super::{Icon, NIGHT, caption, icon, ink, menu_panel, table, wobble};
use crate::board::{Board, Player};
use crate::layout::{FLOOR, Layout};
use crate::menus::{self, Bar, STYLE};
use crate::opponent::Opponent;
use crate::opponent::exact::{Ending, Verdict};
use crate::puzzles::attempt::{Attempt, Stage};
use crate::puzzles::daily::{Daily, MODE};
use crate::puzzles::picker::{GRID, Mark, Picker};
use crate::puzzles::{GRADED, GRADES, PER_GRADE};
use crate::{FANFARE_FRAME, LANDED_FRAME};

pub fn picker(console: &Console, picker: &Picker) {
    let Console { gfx, sys, .. } = console;
    ui::panel(console, 6, 3, 244, 189, &STYLE);
    gfx.text(sys.translate(menus::PUZZLES), 13, 7, STYLE.accent);
    let count = |wanted| picker.marks.iter().filter(|mark| **mark == wanted).count();
    let solved = GRADED.len() - count(Mark::Unsolved);
    icon(console, Icon::Tick, 150, 5);
    gfx.text(format!("{solved}/{}", GRADED.len()), 168, 7, STYLE.text);
    icon(console, Icon::Star, 211, 4);
    gfx.text(count(Mark::Starred), 229, 7, STYLE.text);

    for (row, grade) in (0..).zip(GRADES) {
        gfx.text(sys.translate(grade.name), 13, GRID.corner(0, row).1 + 2, STYLE.dim);
    }
    for (number, &mark) in picker.marks.iter().enumerate() {
        tile(console, number, mark, number == picker.chosen());
    }

    let puzzle = &GRADED[picker.chosen()];
    miniature(console, &puzzle.board(), 54, 130);
    let (state, color) = match picker.marks[picker.chosen()] {
        Mark::Unsolved => ("Not solved yet", STYLE.dim),
        Mark::Solved => ("Solved", color::GREEN + 1),
        Mark::Starred => ("Solved with a star", color::YELLOW),
    };
    let name = translate::text(console, "Puzzle {1}", &[&(picker.chosen() + 1)]);
    gfx.text(name, 130, 136, STYLE.accent);
    gfx.text(translate::text(console, "Red wins in {1}", &[&puzzle.moves]), 130, 152, STYLE.text);
    gfx.text(sys.translate(state), 130, 168, color);
    players::figure(console, Player::Red, Opponent::Human, Mood::Calm, 29, 155);
    caption(console, &sys.translate("No wrong move and no hint earns a star"), color::ORANGE + 1);
    Picker::bar().draw(console);
}

fn tile(console: &Console, number: usize, mark: Mark, is_chosen: bool) {
    let (x, y) = GRID.corner((number % PER_GRADE) as i32, (number / PER_GRADE) as i32);
    let (width, height) = GRID.cell;
    if is_chosen {
        ui::plate(console, x - 1, y - 1, width + 1, height + 1, color::WHITE);
    }
    let (fill, text) =
        if is_chosen { (STYLE.accent, NIGHT) } else { (color::BLUE - 1, STYLE.text) };
    ui::plate(console, x, y, width - 1, height - 1, fill);
    match mark {
        Mark::Unsolved => {
            console.gfx.text_with(number + 1, x + 9, y + 2, text, TextOptions::CENTER)
        }
        Mark::Solved => icon(console, Icon::Tick, x + 1, y),
        Mark::Starred => icon(console, Icon::Star, x + 1, y),
    }
}

/// A position in cells of 9 pixels. Red's discs have a hole, as their ring would be too small.
fn miniature(console: &Console, board: &Board, left: i32, top: i32) {
    let gfx = console.gfx;
    let shape = board.shape();
    let centre = |(column, row)| (left + 6 + 9 * column, top + 9 * (shape.height - row) - 3);
    ui::plate(console, left, top, 9 * shape.width + 4, 9 * shape.height + 4, color::BLUE);
    for column in 0..shape.width {
        for row in 0..shape.height {
            let (x, y) = centre((column, row));
            gfx.circle_fill(x, y, 3, NIGHT);
        }
    }
    for disc in board.discs() {
        let (x, y) = centre(disc.cell);
        let is_red = disc.player == Player::Red;
        gfx.circle_fill(x, y, 4, NIGHT);
        gfx.circle_fill(x, y, 3, if is_red { color::RED } else { color::YELLOW });
        if is_red {
            gfx.circle(x, y, 1, color::RED - 1);
        }
    }
}

/// A puzzle on the board, under the name of its `group`.
fn attempt(console: &Console, attempt: &Attempt, group: &str) {
    let Attempt { game, stage, .. } = attempt;
    let rack = Rack::new(console, Layout::of(game.board.shape()));
    let glad = match stage {
        Stage::Wrong(_) => Some(Player::Yellow),
        _ => game.winner().filter(|_| game.age >= LANDED_FRAME),
    };
    let to_go = Sign { label: "To go", number: attempt.moves_left as u32 };
    let number = Sign { label: "Puzzle", number: attempt.number as u32 + 1 };
    players::draw(console, game, [to_go, number], glad);
    table::board(console, game, &rack, (*stage == Stage::Choosing).then_some(game.cursor.column));
    marks(console, attempt, &rack);

    if *stage == Stage::Solved {
        table::ending(console, game, rack.layout, "Solved!");
    } else {
        let group = console.sys.translate(group);
        let heading = translate::text(console, "{1}: win in {2}", &[&group, &attempt.puzzle.moves]);
        let outlined = TextOptions::CENTER.outline(NIGHT);
        console.gfx.text_with(heading, WIDTH / 2, 1, color::WHITE, outlined);
    }
    let (text, color) = status(console, attempt);
    caption(console, &text, color);
    if let Some(bar) = attempt.bar(console) {
        bar.draw(console);
    }
}

pub fn graded(console: &Console, graded: &Attempt) {
    let grade = GRADES.get(graded.number / PER_GRADE).map_or(menus::PUZZLES, |grade| grade.name);
    attempt(console, graded, grade);
}

/// A tick or a cross on the move just judged, the columns already tried, and the hint.
fn marks(console: &Console, attempt: &Attempt, rack: &Rack) {
    let board = &attempt.game.board;
    let mark_disc = |number: usize, mark| {
        if let Some(disc) = board.discs().nth(number) {
            let (x, y) = rack.layout.corner(disc.cell);
            rack.piece(Piece::Ring, disc.cell, 0.0);
            icon(console, mark, x + 4, y + 4);
        }
    };
    match attempt.stage {
        Stage::Wrong(_) => mark_disc(attempt.discs_before_move(), Icon::Cross),
        Stage::Defending(_) => mark_disc(board.moves().len() - 1, Icon::Tick),
        Stage::Choosing => {
            for &column in &attempt.tried {
                icon(console, Icon::Cross, rack.layout.corner((column, 0)).0 + 4, FLOOR - 2);
            }
            if let Some(cell) = attempt.hint.and_then(|column| board.landing(column)) {
                let (x, y) = rack.layout.corner(cell);
                icon(console, Icon::Arrow, x + 4, y + 4 + wobble(console.sys.frame(), 8));
            }
        }
        Stage::Judging | Stage::Solved => {}
    }
}

fn status(console: &Console, attempt: &Attempt) -> (String, Color) {
    let plain = |text| console.sys.translate(text);
    if let Some(text) = table::notice(console, &attempt.game) {
        return (text, color::WHITE);
    }
    match (attempt.stage, attempt.hint) {
        (Stage::Choosing, Some(column)) => {
            (translate::text(console, "Play column {1}", &[&(column + 1)]), color::GREEN + 1)
        }
        (Stage::Choosing, None) => {
            let left = attempt.moves_left as usize;
            let text =
                translate::count(console, left, "Now finish it", "Red to play and win in {1}");
            (text, ink(Player::Red))
        }
        (Stage::Judging, _) => (plain("Thinking..."), ink(Player::Yellow)),
        (Stage::Defending(_), _) => (plain("Right! Keep going"), color::GREEN + 1),
        (Stage::Wrong(judgement), _) => {
            let Verdict { ending, moves } = judgement.verdict;
            let text = match ending {
                Ending::Win => "Too slow: that wins in {1}, not in {2}",
                Ending::Draw => "No: yellow can now hold a draw",
                Ending::Loss => "No: yellow now wins in {1}",
            };
            (translate::text(console, text, &[&moves, &attempt.moves_left]), color::WHITE)
        }
        (Stage::Solved, _) if attempt.game.age < FANFARE_FRAME => (String::new(), color::WHITE),
        (Stage::Solved, _) if attempt.slips() == 0 => {
            (plain("No wrong move and no hint!"), color::YELLOW)
        }
        (Stage::Solved, _) => {
            let text = "Wrong moves: {1}. Hints: {2}";
            (translate::text(console, text, &[&attempt.errors, &attempt.hints]), color::WHITE)
        }
    }
}

pub fn daily(console: &Console, daily: &Daily) {
    let Some(current) = &daily.attempt else { return daily_page(console, daily) };
    attempt(console, current, menus::DAILY);
    // The clock turns red as a wrong move adds to it.
    let fill = if matches!(current.stage, Stage::Wrong(_)) { color::RED - 1 } else { STYLE.fill };
    ui::panel(console, WIDTH - 38, 80, 35, 16, &Style { fill, ..STYLE });
    console.gfx.text_with(clock(daily.seconds()), WIDTH - 20, 82, STYLE.text, TextOptions::CENTER);
}

fn daily_page(console: &Console, daily: &Daily) {
    let Console { gfx, rules, scores, sys, .. } = console;
    let line =
        |text: String, y, color| gfx.text_with(text, WIDTH / 2, y, color, TextOptions::CENTER);
    ui::panel(console, 20, 16, 216, 88, &STYLE);
    line(sys.translate(menus::DAILY), 22, STYLE.accent);
    if daily.is_finished {
        let large = TextOptions::CENTER.scale(2.0);
        gfx.text_with(clock(daily.seconds()), WIDTH / 2, 40, STYLE.text, large);
        line(
            translate::text(console, "Wrong moves and hints: {1}", &[&daily.slips]),
            68,
            STYLE.dim,
        );
    } else {
        let penalty = rules.get::<u32>("penalty");
        line(sys.translate("Five puzzles against the clock,"), 40, STYLE.text);
        line(sys.translate("the same for everybody today."), 52, STYLE.text);
        let text = translate::text(console, "A wrong move or a hint adds {1} s.", &[&penalty]);
        line(text, 68, STYLE.dim);
    }
    let best = scores.top_with(MODE, None).first().map_or("-:--".into(), |best| clock(best.value));
    line(translate::text(console, "Best today: {1}", &[&best]), 86, color::GREEN + 1);

    let menu = menus::daily(daily.is_finished);
    menu_panel(console, &menu);
    menu.draw(&daily.menu, console);
    let mood = if daily.is_finished { Mood::Glad } else { Mood::Calm };
    players::figure(console, Player::Red, Opponent::Perfect, mood, 28, players::STANDING);
    players::figure(console, Player::Yellow, Opponent::Perfect, Mood::Calm, 228, players::STANDING);
    ui::hints(console, &[("confirm", "Confirm"), ("pause", "Pause")], WIDTH / 2, Bar::TOP, &STYLE);
}

fn clock(seconds: f64) -> String {
    format!("{}:{:02}", seconds as u32 / 60, seconds as u32 % 60)
}
