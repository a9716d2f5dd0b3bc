//! One puzzle being played: the player's moves are judged, and the computer defends.

use cartwheel_sdk::kit::{Question, ui};
use cartwheel_sdk::prelude::*;

use super::Puzzle;
use crate::board::Board;
use crate::game::Game;
use crate::menus::{self, Bar};
use crate::moves::DROP;
use crate::opponent::exact::{self, Ending, Verdict};
use crate::opponent::{Opponent, Think};

/// A move is not judged until its disc has had time to land.
const FALL_FRAMES: u32 = 18;

/// The job of judging a move, and of finding the best answer to it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Judge {
    /// The position after the move.
    pub board: Board,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Judgement {
    /// For whoever made the move, counting that move.
    pub verdict: Verdict,
    pub reply: i32,
}

impl Job for Judge {
    type Output = Option<Judgement>;

    fn run(mut self) -> Option<Judgement> {
        let after = exact::position(&self.board)?;
        self.board.truncate(self.board.moves().len().checked_sub(1)?);
        let before = exact::position(&self.board)?;
        let mut solver = exact::solver();
        let verdict = Verdict::of(&before, -solver.solve(&after));
        let reply = exact::best_defence(&mut solver, &after)? as i32;
        Some(Judgement { verdict, reply })
    }
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Stage {
    Choosing,
    Judging,
    /// The move wins in time, and the computer is about to answer in this column.
    Defending(i32),
    /// It does not. The computer shows its answer, and the player may take both back.
    Wrong(Judgement),
    Solved,
}

#[derive(Serialize, Deserialize)]
pub struct Attempt {
    pub puzzle: Puzzle,
    /// Its place in the picker or in the day's set, from 0.
    pub number: usize,
    pub game: Game,
    pub stage: Stage,
    /// The discs that the player still has to win with.
    pub moves_left: i32,
    pub errors: u32,
    pub hints: u32,
    /// The wrong columns that have been tried in this position.
    pub tried: Vec<i32>,
    /// The winning column, if it has been asked for in this position.
    pub hint: Option<i32>,
    judging: Question<Judge>,
    hinting: Question<Think>,
}

impl Attempt {
    pub fn new(puzzle: &Puzzle, number: usize) -> Self {
        Self {
            puzzle: puzzle.clone(),
            number,
            game: Game::on(puzzle.board(), Opponent::Perfect, 0),
            stage: Stage::Choosing,
            moves_left: puzzle.moves,
            errors: 0,
            hints: 0,
            tried: Vec::new(),
            hint: None,
            judging: Question::default(),
            hinting: Question::default(),
        }
    }

    /// Wrong moves and hints together.
    pub fn slips(&self) -> u32 {
        self.errors + self.hints
    }

    /// The buttons under the board, once they take input.
    pub fn bar(&self, console: &Console) -> Option<Bar> {
        let mut items = match self.stage {
            Stage::Solved if !ui::ready(self.game.age) => return None,
            Stage::Solved => vec![(Button::A, menus::NEXT)],
            Stage::Wrong(_) => vec![(Button::A, menus::TRY_AGAIN)],
            _ => vec![(Button::A, menus::DROP), (Button::X, menus::HINT)],
        };
        // One stray press should not end a timed run, so that is left to the pause menu.
        if console.sys.daily().is_none() {
            items.push((Button::Y, menus::PUZZLES));
        }
        Some(Bar::new(items))
    }

    /// One frame. It returns the action, if the player asked for one that leaves this puzzle.
    pub fn update(&mut self, console: &Console) -> Option<&'static str> {
        let action = self.bar(console).and_then(|bar| bar.update(console));
        if matches!(action, Some(menus::NEXT | menus::PUZZLES)) {
            return action;
        }
        self.game.animate(console);
        let event = self.game.move_cursor(console);
        match self.stage {
            Stage::Choosing => {
                let asked = (action == Some(menus::DROP)).then_some(DROP);
                if self.game.persons_move(console, event, asked).is_some() {
                    self.drop_disc(console);
                } else if action == Some(menus::HINT) || self.hinting.asked().is_some() {
                    self.find_hint(console);
                }
            }
            Stage::Judging => self.judge(console),
            Stage::Defending(reply) => {
                if self.game.computers_move(console, Some(reply)) {
                    self.stage = Stage::Choosing;
                }
            }
            Stage::Wrong(Judgement { reply, .. }) => {
                let clicked = console.input.pressed(Button::MouseLeft);
                if action.is_some() || clicked || ui::cancelled(console) {
                    self.game.lift_to(console, self.discs_before_move());
                    self.stage = Stage::Choosing;
                } else if self.game.board.moves().len() == self.discs_before_move() + 1 {
                    self.game.computers_move(console, Some(reply));
                }
            }
            Stage::Solved => {}
        }
        None
    }

    /// How many discs there were when it was last the player's turn to choose.
    pub fn discs_before_move(&self) -> usize {
        self.puzzle.digits.len() + 2 * (self.puzzle.moves - self.moves_left) as usize
    }

    pub fn stop_jobs(&mut self, console: &Console) {
        self.judging.forget(console);
        self.hinting.forget(console);
    }

    fn drop_disc(&mut self, console: &Console) {
        if !self.game.play(console, DROP, self.game.cursor.column) {
            return;
        }
        self.hinting.forget(console);
        if self.game.winner().is_some() {
            self.moves_left -= 1;
            self.stage = Stage::Solved;
        } else {
            self.stage = Stage::Judging;
        }
    }

    fn judge(&mut self, console: &Console) {
        self.game.computers_move(console, None);
        let answer = self.judging.ask(console, Judge { board: self.game.board.clone() });
        let Some(judgement) = answer.filter(|_| self.game.age >= FALL_FRAMES) else { return };
        let Verdict { ending, moves } = judgement.verdict;
        if ending == Ending::Win && moves <= self.moves_left {
            let pitch = 1.0 + f64::from(self.puzzle.moves - self.moves_left) / 8.0;
            console.audio.play_with("right", PlayOptions::default().pitch(pitch));
            self.moves_left -= 1;
            self.tried.clear();
            self.hint = None;
            self.stage = Stage::Defending(judgement.reply);
        } else {
            console.audio.play("wrong");
            self.errors += 1;
            self.tried.extend(self.game.board.moves().last());
            self.stage = Stage::Wrong(judgement);
        }
    }

    fn find_hint(&mut self, console: &Console) {
        let board = self.game.board.clone();
        let job = Think { board, level: Opponent::Perfect, budget: 0, seed: 0 };
        let Some(column) = self.hinting.ask(console, job) else { return };
        self.hinting.forget(console);
        // Asking again in the same position tells nothing new, so it costs nothing.
        self.hints += u32::from(self.hint.is_none());
        self.hint = Some(column);
        self.game.cursor.column = column;
        console.audio.play("analyse");
    }
}
