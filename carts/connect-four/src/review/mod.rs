//! The review of a finished game: every move is assessed, one job at a time, while the player steps
//! through them.

pub mod assess;

use cartwheel_sdk::kit::{BoardArea, Question, ui};
use cartwheel_sdk::prelude::*;

use crate::board::{Board, Outcome, Player};
use crate::layout::Layout;
use crate::menus::{self, Bar};
use crate::opponent::exact::Ending;
use assess::{Assess, Assessment, Flaw};

#[derive(Serialize, Deserialize)]
pub struct Review {
    /// The whole game.
    pub board: Board,
    /// One for each move.
    pub assessments: Vec<Option<Assessment>>,
    /// The move on show, from 0.
    pub shown: usize,
    /// Until the player steps, the review goes by itself to where the game turned.
    has_stepped: bool,
    budget: u64,
    assessing: Question<Assess>,
}

impl Review {
    pub fn of(finished: &Board) -> Self {
        // Lowering `connect` can end a game at a move that was made earlier.
        let mut board = Board::new(finished.shape(), finished.player_after(0));
        for &column in finished.moves() {
            if board.outcome().is_none() {
                board.play(column);
            }
        }
        let moves = board.moves().len();
        Self {
            board,
            assessments: vec![None; moves],
            shown: moves.saturating_sub(1),
            has_stepped: false,
            budget: 0,
            assessing: Question::default(),
        }
    }

    pub fn bar() -> Bar {
        Bar::new(vec![
            (Button::A, menus::NEXT_ERROR),
            (Button::Y, menus::RETRY),
            (Button::B, menus::BACK),
        ])
    }

    /// The position after so many moves.
    pub fn board_after(&self, moves: usize) -> Board {
        let mut board = self.board.clone();
        board.truncate(moves);
        board
    }

    pub fn is_complete(&self) -> bool {
        self.assessments.iter().all(Option::is_some)
    }

    pub fn flaw(&self, number: usize) -> Option<Flaw> {
        self.assessments[number]?.flaw()
    }

    /// How many of a player's moves have been found to have a flaw.
    pub fn errors_of(&self, player: Player) -> usize {
        let theirs =
            (0..self.assessments.len()).filter(|&it| self.board.player_after(it) == player);
        theirs.filter(|&number| self.flaw(number).is_some()).count()
    }

    /// The move at which the game turned for good: the loser's last chance, or in a draw the last
    /// flaw. There is none if the winner was winning throughout, or until it has been found.
    pub fn turning_point(&self) -> Option<usize> {
        let outcome = self.board.outcome()?;
        for (number, assessment) in self.assessments.iter().enumerate().rev() {
            let assessment = assessment.as_ref()?;
            let is_turn = match outcome {
                Outcome::Won(winner, _) => {
                    self.board.player_after(number) != winner
                        && assessment.best.ending() != Some(Ending::Loss)
                }
                Outcome::Draw => assessment.flaw().is_some(),
            };
            if is_turn {
                return Some(number);
            }
        }
        None
    }

    /// Where the graph is, with a column for each move. It has the sky above the board.
    pub fn graph(&self) -> BoardArea {
        let columns = self.assessments.len().max(1) as i32;
        let width = (232 / columns).min(14);
        let bottom = Layout::for_review(self.board.shape()).top().min(64) - 8;
        let y = if bottom >= 48 { 17 } else { 3 };
        BoardArea {
            x: (WIDTH - width * columns) / 2,
            y,
            cell: (width, bottom - y),
            columns,
            rows: 1,
        }
    }

    /// One frame. It returns the action, if the player asked for one that ends the review.
    pub fn update(&mut self, console: &Console) -> Option<&'static str> {
        self.assess_one_more(console);
        let action = Self::bar().update(console);
        if ui::went_back(console) {
            return Some(menus::BACK);
        }
        if let Some(wanted) = self.wanted_move(console, action) {
            if wanted != self.shown {
                console.audio.play(if self.flaw(wanted).is_some() { "change" } else { "move" });
            }
            self.shown = wanted;
            self.has_stepped = true;
        } else if !self.has_stepped {
            self.shown = self.turning_point().unwrap_or(self.shown);
        }
        action.filter(|action| *action != menus::NEXT_ERROR)
    }

    pub fn stop_jobs(&mut self, console: &Console) {
        self.assessing.forget(console);
    }

    /// Works back from the end. Late positions are quick, and what the solver learns from them
    /// speeds up the early ones.
    fn assess_one_more(&mut self, console: &Console) {
        let budget = (console.rules.get::<f64>("review_budget") * 1000.0) as u64;
        if budget != self.budget {
            self.budget = budget;
            self.assessments.fill(None);
        }
        while let Some(number) = self.assessments.iter().rposition(Option::is_none) {
            let column = self.board.moves()[number];
            let job = Assess { board: self.board_after(number), column, budget };
            let Some(assessment) = self.assessing.ask(console, job) else { return };
            self.assessments[number] = Some(assessment);
        }
    }

    /// The move that the keys, the pad, the wheel or the mouse ask to see.
    fn wanted_move(&self, console: &Console, action: Option<&str>) -> Option<usize> {
        let input = console.input.anyone();
        let count = self.assessments.len();
        // Every other move in turn, and round again to this one.
        let around = (1..=count).map(|step| (self.shown + step) % count);
        let mut flawed = around.filter(|&number| self.flaw(number).is_some());

        if action == Some(menus::NEXT_ERROR) || input.pressed(Button::Down) {
            flawed.next()
        } else if input.pressed(Button::Up) {
            flawed.rfind(|&number| number != self.shown)
        } else if menus::EARLIER.pressed(console)
            || input.repeated(Button::Left)
            || input.wheel() > 0
        {
            self.shown.checked_sub(1)
        } else if menus::LATER.pressed(console)
            || input.repeated(Button::Right)
            || input.wheel() < 0
        {
            Some(self.shown + 1).filter(|&next| next < count)
        } else if input.down(Button::MouseLeft) {
            self.graph().cell_at(input.mouse()).map(|(column, _)| column as usize)
        } else {
            None
        }
    }
}
