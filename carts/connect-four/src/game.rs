//! One game: the players' moves, the computer's, undo, and rules that change on the way.

use cartwheel_sdk::kit::{Cursor, CursorEvent, Question, Undo};
use cartwheel_sdk::prelude::*;

use crate::analysis::Analysis;
use crate::board::{Board, Outcome, Player, Shape};
use crate::layout::Layout;
use crate::motion::Motion;
use crate::moves::DROP;
use crate::opponent::{Opponent, Think};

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
    /// Whether it has had an undo, analysis or a change of opponent, which rules out medals.
    #[serde(default)]
    pub is_aided: bool,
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
        let notice = opened.err().map(|number| (Notice::BadOpening(number), 0));
        Self { notice, ..Self::on(board, console.rules.get("opponent"), console.random.bits()) }
    }

    /// A game that goes on from a position.
    pub fn on(board: Board, opponent: Opponent, seed: u64) -> Self {
        let middle = (board.shape().width - 1) / 2;
        Self {
            outcome: board.outcome(),
            board,
            opponent,
            cursor: Cursor::at(middle, 0),
            hover: middle as f32,
            age: 0,
            notice: None,
            motion: Motion::default(),
            analysis: Analysis::default(),
            is_aided: false,
            undo: Undo::default(),
            seed,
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
        self.animate(console);
        if self.outcome.is_none() {
            self.follow_rules(console);
        }
        if self.outcome.is_some() {
            return self.stop_jobs(console);
        }

        let event = self.move_cursor(console);
        if self.is_computer(self.board.turn()) {
            self.analysis.stop(console);
            return self.think(console);
        }
        self.thinking.forget(console);
        if let Some(kind) = self.persons_move(console, event, asked) {
            self.play(console, kind, self.cursor.column);
        } else if console.rules.get("analysis") && self.board.is_standard() {
            // It may have been left on from the last game, so the first move is free.
            self.is_aided |= self.board.moves().len() >= 2;
            self.analysis.update(console, &self.board, self.cursor.column);
        } else {
            self.analysis.stop(console);
        }
    }

    /// Moves the discs in flight and the notice on by a frame.
    pub fn animate(&mut self, console: &Console) {
        self.age = self.age.saturating_add(1);
        self.notice = self.notice.map(|(notice, age)| (notice, age + 1));
        self.notice.take_if(|(_, age)| *age > NOTICE_FRAMES);
        self.motion.update(console);
    }

    pub fn move_cursor(&mut self, console: &Console) -> Option<CursorEvent> {
        self.cursor.update(console, &Layout::of(self.board.shape()).columns())
    }

    /// Carries a person's disc after the cursor, and gives the kind of move if they ask for one.
    pub fn persons_move(
        &mut self,
        console: &Console,
        event: Option<CursorEvent>,
        asked: Option<usize>,
    ) -> Option<usize> {
        self.glide_to(self.cursor.column as f32);
        let down = console.input.anyone().pressed(Button::Down);
        let kind = asked.or((down || event == Some(CursorEvent::Picked)).then_some(DROP));
        if kind.is_none() && event == Some(CursorEvent::Moved) {
            console.audio.play("move");
        }
        kind
    }

    /// Carries the computer's disc to its `choice`, once it has one, and says whether it dropped.
    pub fn computers_move(&mut self, console: &Console, choice: Option<i32>) -> bool {
        let Some(column) = choice.filter(|_| self.age >= COURTESY_FRAMES) else {
            self.aiming = 0;
            // It wanders to and fro over the middle columns.
            let sway = (self.age as i32 + 45) % 180 - 90;
            let middle = (self.board.shape().width - 1) as f32 / 2.0;
            self.glide_to(middle + (sway.abs() - 45) as f32 / 30.0);
            return false;
        };
        self.aiming += 1;
        self.glide_to(column as f32);
        self.aiming >= AIM_FRAMES && self.play(console, DROP, column)
    }

    /// Goes back to the last position of at most so many moves in which a person was to move.
    pub fn take_back(&mut self, console: &Console, most_moves: usize) {
        let mut played = self.board.moves().len();
        let two_people = self.opponent == Opponent::Human;
        let is_wanted = |&played: &usize| {
            played <= most_moves && (two_people || self.board.player_after(played) == Player::Red)
        };
        if self.undo.undo_until(&mut played, is_wanted) {
            self.lift_to(console, played);
        } else {
            self.refuse(console, Notice::NothingToUndo);
        }
    }

    /// Lifts out all but the first `played` discs.
    pub fn lift_to(&mut self, console: &Console, played: usize) {
        for (number, disc) in self.board.numbered_discs() {
            if number >= played {
                self.motion.lift(disc);
            }
        }
        self.board.truncate(played);
        self.is_aided = true;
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
        let opponent = console.rules.get("opponent");
        self.is_aided |= opponent != self.opponent;
        self.opponent = opponent;
        self.board.reshape(wanted_shape(console));
        if self.board.shape() != before {
            self.cursor.column = self.cursor.column.min(self.board.shape().width - 1);
            self.moved(console);
        }
    }

    fn think(&mut self, console: &Console) {
        let budget = (console.rules.get::<f64>("budget") * 1000.0) as u64;
        let job =
            Think { board: self.board.clone(), level: self.opponent, budget, seed: self.seed };
        let choice = self.thinking.ask(console, job);
        self.computers_move(console, choice);
    }

    fn glide_to(&mut self, column: f32) {
        let gap = column - self.hover;
        self.hover = if gap.abs() < 0.05 { column } else { self.hover + gap * 0.45 };
    }

    /// Makes a move, and says whether it was allowed.
    pub fn play(&mut self, console: &Console, kind: usize, column: i32) -> bool {
        let before = self.board.clone();
        if !self.board.play_kind(kind, column) {
            let why = if kind == DROP { Notice::ColumnFull } else { Notice::NotAllowed };
            self.refuse(console, why);
            return false;
        }
        self.undo.push(&before.moves().len());
        self.motion.show_move(&before, &self.board);
        self.moved(console);
        console.audio.play("drop");
        true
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
