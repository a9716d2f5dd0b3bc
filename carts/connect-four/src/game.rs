//! One game: the players' moves, the computer's, undo, and rules that change on the way.

use cartwheel_sdk::kit::{Cursor, CursorEvent, Undo};
use cartwheel_sdk::prelude::*;

use crate::analysis::Analysis;
use crate::board::{Board, Outcome, Player, Shape};
use crate::layout::Layout;
use crate::motion::Motion;
use crate::moves::DROP;
use crate::opponent::{Opponent, Think};
use crate::question::Question;

/// The computer waits at least this many frames, so that its move is seen apart from yours.
const COURTESY_FRAMES: u32 = 16;
/// Frames that the computer takes to carry its disc to the column.
const AIM_FRAMES: u32 = 10;
const NOTICE_FRAMES: u32 = 150;

/// The shape that the rules ask for.
pub fn wanted_shape(Console { rules, .. }: &Console) -> Shape {
    Shape { width: rules.get("width"), height: rules.get("height"), connect: rules.get("connect") }
}

/// Something to tell the players for a moment.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Notice {
    ColumnFull,
    NothingToUndo,
    NoAnalysis,
    /// The number of the move of `opening` that could not be played.
    BadOpening(usize),
    NotAllowed,
}

#[derive(Serialize, Deserialize)]
pub struct Game {
    pub board: Board,
    pub outcome: Option<Outcome>,
    pub opponent: Opponent,
    pub cursor: Cursor,
    /// Where the waiting disc is, in columns.
    pub hover: f32,
    /// Frames since the last move or undo.
    pub age: u32,
    /// The latest notice, and its age in frames.
    pub notice: Option<(Notice, u32)>,
    pub motion: Motion,
    pub analysis: Analysis,
    /// How many moves there were before each that can be taken back.
    undo: Undo<usize>,
    seed: u64,
    thinking: Question<Think>,
    /// Frames since the computer made up its mind.
    aiming: u32,
}

impl Game {
    pub fn new(console: &Console, first: Player) -> Self {
        let mut board = Board::new(wanted_shape(console), first);
        let opened = board.play_digits(&console.rules.get::<String>("opening"));
        let middle = (board.shape().width - 1) / 2;
        Self {
            outcome: board.outcome(),
            board,
            opponent: console.rules.get("opponent"),
            cursor: Cursor::at(middle, 0),
            hover: middle as f32,
            age: 0,
            notice: opened.err().map(|number| (Notice::BadOpening(number), 0)),
            motion: Motion::default(),
            analysis: Analysis::default(),
            undo: Undo::default(),
            seed: console.random.bits(),
            thinking: Question::default(),
            aiming: 0,
        }
    }

    pub fn is_computer(&self, player: Player) -> bool {
        player == Player::Yellow && self.opponent != Opponent::Human
    }

    pub fn winner(&self) -> Option<Player> {
        let Some(Outcome::Won(winner, _)) = self.outcome else { return None };
        Some(winner)
    }

    /// One frame. `asked` is the kind of move whose button was pressed, if one was.
    pub fn update(&mut self, console: &Console, asked: Option<usize>) {
        self.age = self.age.saturating_add(1);
        self.notice = self.notice.map(|(notice, age)| (notice, age + 1));
        self.notice.take_if(|(_, age)| *age > NOTICE_FRAMES);
        self.motion.update(console);
        if self.outcome.is_none() {
            self.follow_rules(console);
        }
        if self.outcome.is_some() {
            return self.stop_jobs(console);
        }

        let event = self.cursor.update(console, &Layout::of(self.board.shape()).columns());
        if self.is_computer(self.board.turn()) {
            self.analysis.stop(console);
            return self.let_computer_move(console);
        }
        self.thinking.forget(console);
        self.glide_to(self.cursor.column as f32);
        let down = console.input.anyone().pressed(Button::Down);
        if let Some(kind) = asked.or((down || event == Some(CursorEvent::Picked)).then_some(DROP)) {
            return self.play(console, kind, self.cursor.column);
        } else if event == Some(CursorEvent::Moved) {
            console.audio.play("move");
        }
        if console.rules.get("analysis") && self.board.is_standard() {
            self.analysis.update(console, &self.board, self.cursor.column);
        } else {
            self.analysis.stop(console);
        }
    }

    /// Goes back to the last position in which a person was to move.
    pub fn take_back(&mut self, console: &Console) {
        let mut played = self.board.moves().len();
        let two_people = self.opponent == Opponent::Human;
        let is_persons =
            |&played: &usize| two_people || self.board.player_after(played) == Player::Red;
        if !self.undo.undo_until(&mut played, is_persons) {
            return self.refuse(console, Notice::NothingToUndo);
        }
        for (number, disc) in self.board.numbered_discs() {
            if number >= played {
                self.motion.lift(disc);
            }
        }
        self.board.truncate(played);
        self.moved(console);
        console.audio.play("undo");
    }

    pub fn toggle_analysis(&mut self, console: &Console) {
        if !self.board.is_standard() {
            return self.refuse(console, Notice::NoAnalysis);
        }
        console.sys.set_rule("analysis", !console.rules.get::<bool>("analysis"));
        console.audio.play("analyse");
    }

    pub fn stop_jobs(&mut self, console: &Console) {
        self.thinking.forget(console);
        self.analysis.stop(console);
    }

    fn follow_rules(&mut self, console: &Console) {
        let before = self.board.shape();
        self.opponent = console.rules.get("opponent");
        self.board.reshape(wanted_shape(console));
        if self.board.shape() != before {
            self.cursor.column = self.cursor.column.min(self.board.shape().width - 1);
            self.moved(console);
        }
    }

    fn let_computer_move(&mut self, console: &Console) {
        let budget = (console.rules.get::<f64>("budget") * 1000.0) as u64;
        let job =
            Think { board: self.board.clone(), level: self.opponent, budget, seed: self.seed };
        let Some(column) = self.thinking.ask(console, job).filter(|_| self.age >= COURTESY_FRAMES)
        else {
            self.aiming = 0;
            // It wanders to and fro over the middle columns.
            let sway = (self.age as i32 + 45) % 180 - 90;
            let middle = (self.board.shape().width - 1) as f32 / 2.0;
            return self.glide_to(middle + (sway.abs() - 45) as f32 / 30.0);
        };
        self.aiming += 1;
        self.glide_to(column as f32);
        if self.aiming >= AIM_FRAMES {
            self.play(console, DROP, column);
        }
    }

    fn glide_to(&mut self, column: f32) {
        let gap = column - self.hover;
        self.hover = if gap.abs() < 0.05 { column } else { self.hover + gap * 0.45 };
    }

    fn play(&mut self, console: &Console, kind: usize, column: i32) {
        let before = self.board.clone();
        if !self.board.play_kind(kind, column) {
            let why = if kind == DROP { Notice::ColumnFull } else { Notice::NotAllowed };
            return self.refuse(console, why);
        }
        self.undo.push(&before.moves().len());
        self.motion.show_move(&before, &self.board);
        self.moved(console);
        console.audio.play("drop");
    }

    fn moved(&mut self, console: &Console) {
        self.stop_jobs(console);
        self.outcome = self.board.outcome();
        self.age = 0;
        self.aiming = 0;
        self.notice = None;
    }

    fn refuse(&mut self, console: &Console, notice: Notice) {
        self.notice = Some((notice, 0));
        console.audio.play("refuse");
    }
}
