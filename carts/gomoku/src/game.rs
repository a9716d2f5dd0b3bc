//! One game in progress: whose turn it is, the cursor, undo and the computer's thinking.

use cartwheel_sdk::kit::{Cursor, CursorEvent, Question, Undo, ui};
use cartwheel_sdk::prelude::*;

use crate::board::{Board, Goal, Outcome, Point, Stone};
use crate::opponent::advice::{Advice, Advise, has_open_three};
use crate::opponent::{Mood, Opponent, Think};
use crate::{daily, layout, menus};

/// The computer waits at least this many frames, so that its move is seen apart from yours.
const COURTESY: u32 = 24;

/// The rules that apply to the game in progress, as they are this frame.
#[derive(Clone, Copy)]
pub struct Settings {
    pub goal: Goal,
    pub opponent: Opponent,
}

impl Settings {
    pub fn read(Console { rules, sys, .. }: &Console) -> Self {
        let goal = Goal { length: rules.get("connect"), exact: rules.get("exact_five") };
        let opponent = if sys.daily().is_some() { daily::OPPONENT } else { rules.get("opponent") };
        Self { goal, opponent }
    }
}

/// The first player's colour, unless it alternates from game to game.
pub fn chosen_stone(console: &Console) -> Option<Stone> {
    match &*console.rules.get::<String>("you_play") {
        _ if console.sys.daily().is_some() => Some(Stone::Black),
        "black" => Some(Stone::Black),
        "white" => Some(Stone::White),
        _ => None,
    }
}

/// Something that has just happened on the board, to be animated.
#[derive(Clone, Serialize, Deserialize)]
pub enum Event {
    Began,
    Placed(Point),
    Refused(Point),
    Lifted(Vec<(Point, Stone)>),
}

#[derive(Serialize, Deserialize)]
pub struct Game {
    pub board: Board,
    pub cursor: Cursor,
    /// The first player's colour.
    pub yours: Stone,
    pub outcome: Option<Outcome>,
    /// Where the player who just moved threatens to win.
    pub threats: Vec<Point>,
    /// Who has a four or an open three, which the other player must answer.
    #[serde(default)]
    pub attacker: Option<Stone>,
    /// Whether a hint has been asked for in this position.
    #[serde(default)]
    pub wants_hint: bool,
    /// That hint, once it has been found.
    #[serde(default)]
    pub advice: Option<Advice>,
    pub event: Event,
    /// Frames since that event.
    pub age: u32,
    /// The one opponent of the whole game, if it had no undo or hint: only then is a win a record.
    pub fair_against: Option<Opponent>,
    /// Earlier positions, as their number of stones.
    undo: Undo<usize>,
    /// The goal that `outcome` and `threats` were worked out for.
    goal: Goal,
    seed: u64,
    /// What the computer was asked, while it is thinking.
    question: Option<Think>,
    thinking: Option<Pending<Think>>,
    #[serde(default)]
    advising: Question<Advise>,
}

impl Game {
    pub fn new(console: &Console, yours: Stone) -> Self {
        let size = console.rules.get("size");
        let settings = Settings::read(console);
        let mut board = Board::new(size);
        if console.sys.daily().is_some() {
            daily::open(console, &mut board);
        }
        Self {
            board,
            cursor: Cursor::at(size / 2, size / 2),
            yours,
            outcome: None,
            threats: Vec::new(),
            attacker: None,
            wants_hint: false,
            advice: None,
            event: Event::Began,
            age: 0,
            fair_against: Some(settings.opponent),
            undo: Undo::default(),
            goal: settings.goal,
            seed: console.random.bits(),
            question: None,
            thinking: None,
            advising: Question::default(),
        }
    }

    pub fn is_computer(&self, stone: Stone, opponent: Opponent) -> bool {
        opponent != Opponent::Human && stone != self.yours
    }

    pub fn your_stones(&self) -> usize {
        self.board.stones().iter().filter(|(_, stone)| *stone == self.yours).count()
    }

    /// How the second player feels.
    pub fn mood(&self) -> Mood {
        match (&self.outcome, self.attacker) {
            (Some(Outcome::Won(winner, _)), _) if *winner == self.yours => Mood::Sad,
            (Some(Outcome::Won(..)), _) => Mood::Glad,
            (Some(Outcome::Draw), _) => Mood::Calm,
            (None, Some(attacker)) if attacker == self.yours => Mood::Worried,
            (None, Some(_)) => Mood::Sly,
            (None, None) if self.board.turn() != self.yours => Mood::Thinking,
            (None, None) => Mood::Calm,
        }
    }

    pub fn update(&mut self, console: &Console) {
        let settings = Settings::read(console);
        self.age += 1;
        self.fair_against.take_if(|opponent| *opponent != settings.opponent);
        if self.goal != settings.goal {
            self.goal = settings.goal;
            self.judge();
        }
        self.follow_size_and_side(console);
        let cursor = self.cursor.update(console, &layout::area(self.board.size()));
        if self.outcome.is_some() {
            self.stop_thinking(console);
        } else if ui::cancelled(console) {
            self.take_back(console);
        } else if self.is_computer(self.board.turn(), settings.opponent) {
            self.think(console, settings);
        } else {
            self.stop_thinking(console);
            match cursor {
                Some(CursorEvent::Picked) => {
                    self.play(console, (self.cursor.column, self.cursor.row))
                }
                Some(CursorEvent::Moved) => console.audio.play("step"),
                None => {}
            }
        }
        self.update_hint(console, settings);
    }

    /// Stops the computer's search for its move, and for a hint.
    pub fn stop_jobs(&mut self, console: &Console) {
        self.stop_thinking(console);
        self.advising.forget(console);
    }

    fn update_hint(&mut self, console: &Console, Settings { goal, opponent }: Settings) {
        let may_ask = self.outcome.is_none() && !self.is_computer(self.board.turn(), opponent);
        self.wants_hint = may_ask && (self.wants_hint || menus::HINT.pressed(console));
        if !self.wants_hint {
            self.advice = None;
            return self.advising.forget(console);
        }
        self.fair_against = None;
        let advice = self.advising.ask(console, Advise { board: self.board.clone(), goal });
        if let Some(Advice { point: (column, row), .. }) = advice
            && self.advice.is_none()
        {
            self.cursor = Cursor::at(column, row);
            console.audio.play("hint");
        }
        self.advice = advice;
    }

    /// Goes back to the last position in which a person was to move.
    pub fn take_back(&mut self, console: &Console) {
        let mut kept = self.board.stones().len();
        let played = self.board.stones();
        let two_people = Settings::read(console).opponent == Opponent::Human;
        if !self.undo.undo_until(&mut kept, |&next| two_people || played[next].1 == self.yours) {
            return console.audio.play("refuse");
        }
        self.stop_thinking(console);
        self.fair_against = None;
        let lifted = self.board.take_back_to(kept);
        self.show(Event::Lifted(lifted));
        self.judge();
        console.audio.play("undo");
    }

    fn stop_thinking(&mut self, console: &Console) {
        self.question = None;
        console.jobs.cancel(&mut self.thinking);
    }

    fn follow_size_and_side(&mut self, console: &Console) {
        let before = self.board.size();
        let (dx, dy) = self.board.resize(console.rules.get("size"));
        let size = self.board.size();
        if size != before {
            let moved = |place: i32| place.clamp(0, size - 1);
            self.cursor = Cursor::at(moved(self.cursor.column + dx), moved(self.cursor.row + dy));
            self.show(Event::Lifted(Vec::new()));
            self.judge();
        }
        if let Some(stone) = chosen_stone(console).filter(|stone| *stone != self.yours) {
            self.yours = stone;
            // A win with stones that the computer placed is no record.
            self.fair_against.take_if(|_| !self.board.stones().is_empty());
        }
    }

    fn think(&mut self, console: &Console, Settings { goal, opponent }: Settings) {
        let question = Think { board: self.board.clone(), goal, level: opponent, seed: self.seed };
        // A rule may have changed since it was asked.
        if self.question.as_ref() != Some(&question) {
            self.stop_thinking(console);
            self.thinking = Some(console.jobs.start(&question));
            self.question = Some(question);
        }
        if self.age >= COURTESY
            && let Some(Some(point)) = console.jobs.take(&mut self.thinking)
        {
            self.question = None;
            self.play(console, point);
        }
    }

    fn play(&mut self, console: &Console, point: Point) {
        let before = self.board.stones().len();
        let stone = self.board.turn();
        if !self.board.play(point) {
            self.show(Event::Refused(point));
            return console.audio.play("refuse");
        }
        self.undo.push(&before);
        self.show(Event::Placed(point));
        self.judge();
        console.audio.play(if stone == Stone::Black { "black" } else { "white" });
        if !self.threats.is_empty() {
            console.audio.play("four");
        }
    }

    fn judge(&mut self) {
        self.outcome = self.board.outcome(self.goal);
        self.threats = match self.outcome {
            None => self.board.winning_points(self.board.turn().other(), self.goal),
            Some(_) => Vec::new(),
        };
        self.attacker = self.find_attacker();
        self.wants_hint = false;
        self.advice = None;
    }

    /// A four outranks a three, and between equals the player to move gets there first.
    fn find_attacker(&self) -> Option<Stone> {
        let Self { board, goal, .. } = self;
        let players = [board.turn(), board.turn().other()];
        let four = players.into_iter().find(|&it| !board.winning_points(it, *goal).is_empty());
        four.or_else(|| players.into_iter().find(|&it| has_open_three(board, *goal, it)))
    }

    fn show(&mut self, event: Event) {
        self.event = event;
        self.age = 0;
    }
}
