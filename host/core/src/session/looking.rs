//! Reading the cart's state at the cursor.

use cartwheel_sdk::Value;

use super::Session;
use crate::inspection::{Node, Query};
use crate::{Event, Fault};

impl Session {
    /// Answers each query, unless its path leads nowhere. It changes nothing.
    pub fn look(&mut self, queries: &[Query]) -> Result<Vec<Option<Node>>, Fault> {
        self.runner.program.look(&mut self.runner.machine, queries)
    }

    /// Copies of what a line from the prompt gives. At the head, the line is then part of history.
    /// Anywhere else it runs on a copy.
    pub fn evaluate(&mut self, line: &str) -> Result<Vec<Value>, Fault> {
        if self.at_head() {
            self.resume()?;
        }
        let values = self.evaluate_on_copy(line)?;
        if self.at_head() {
            // History must hold just what a replay will do, so the line runs again as a command. The
            // copy has printed its lines already, and the values are not to be printed at all.
            let printed = self.output.prints.len();
            let result = self.apply(Event::Command(line.to_owned()));
            self.output.prints.truncate(printed);
            result?;
        }
        Ok(values)
    }

    /// The same, but nothing is kept apart from what the line prints.
    pub fn evaluate_on_copy(&mut self, line: &str) -> Result<Vec<Value>, Fault> {
        self.trial(|session| {
            let runner = &mut session.runner;
            let values = runner.program.evaluate(&mut runner.machine, line);
            session.output.prints.append(&mut runner.machine.output.prints);
            values
        })
    }

    /// The same inside the frame that has faulted, if the line uses a local of the failing function.
    pub fn evaluate_at_fault(&mut self, line: &str) -> Result<Option<Vec<Value>>, Fault> {
        let input = self.next_input();
        self.trial(|session| {
            session.catch_up()?;
            let runner = &mut session.runner;
            runner.machine.input.advance(&input);
            runner.program.evaluate_at_fault(&mut runner.machine, line)
        })
    }
}
