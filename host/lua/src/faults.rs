//! Lua's errors, put in the author's terms: their file, their line, their names.

use cartwheel_core::inspection::DrawCall;
use cartwheel_core::{Fault, Files, text};

use super::code::Code;
use super::outline::Function;
use super::vm::{Frame, Lua, Raised};
use super::{hints, world};

/// The most lines in a fault's stack.
const STACK_LIMIT: usize = 16;

/// Splits `NAME:LINE: rest`.
pub fn split_place(message: &str) -> Option<(&str, u32, &str)> {
    let (place, rest) = message.split_once(": ")?;
    let (name, line) = place.rsplit_once(':')?;
    Some((name, line.parse().ok()?, rest))
}

/// A compiler's message as a fault.
pub fn syntax(file: &str, message: &str) -> Fault {
    let advice = match message {
        _ if message.ends_with("near '!'") => {
            "; Lua writes \"~=\" for \"!=\", and \"not\" for \"!\""
        }
        _ if ["+", "-", "*", "/", ".."]
            .iter()
            .any(|op| message.ends_with(&format!("syntax error near '{op}'"))) =>
        {
            "; Lua has no \"+=\": write \"x = x + 1\""
        }
        _ if message.ends_with("'then' expected near '='")
            || message.ends_with("'do' expected near '='") =>
        {
            "; Lua compares with \"==\""
        }
        _ if message.contains("near '<\\") => {
            "; outside strings and comments Lua takes only ASCII: retype any special space, curly \
             quote or accented letter"
        }
        _ => "",
    };
    match split_place(message) {
        Some((_, line, cause)) => Fault::at(file, line, format!("{cause}{advice}")),
        // The compiler's own recursion has run out, and it does not say where.
        None => {
            Fault::in_file(file, message.replace("C stack overflow", "code is nested too deeply"))
        }
    }
}

/// One call on the stack, as the author's files are now.
struct StackLine<'a> {
    file: &'a str,
    frame: &'a Frame,
    /// The function, unless an edit has changed or removed it since this closure was made.
    written: Option<&'a Function>,
}

impl StackLine<'_> {
    /// Its line. Edits above it may have moved a function that keeps its old body.
    fn line(&self) -> u32 {
        let Frame { line, first_line, .. } = *self.frame;
        self.written.map_or(line, |function| (line + function.line).saturating_sub(first_line))
    }

    fn is_outdated(&self) -> bool {
        self.written.is_none() && self.frame.label != 0
    }

    fn describe(&self) -> String {
        let name = self.written.map(|function| &function.name).filter(|name| !name.is_empty());
        let what = match name.or(self.frame.name.as_ref()) {
            _ if self.frame.label == 0 => "at the top level".to_owned(),
            Some(name) => format!("in {name}"),
            None => "in a function".to_owned(),
        };
        let age = if self.is_outdated() { " (as it was before an edit)" } else { "" };
        format!("{}:{}: {what}{age}", self.file, self.line())
    }
}

/// The fault for an error that came out of a cart's code, with a guess at what was meant.
pub fn explain(lua: &Lua, files: &Files, raised: Raised) -> Fault {
    let mut fault = locate(&lua.host::<Code>(), files, &raised);
    // An error from one of the console's calls starts with that call's name.
    let call = fault.message.split(':').next().unwrap_or_default();
    let hint = hints::for_module_call(files, &fault, &raised.frames)
        .or_else(|| hints::for_nil(lua, files, &fault))
        .or_else(|| hints::for_stray_colon(files, &fault, call))
        .or_else(|| hints::for_added_text(&fault))
        .or_else(|| hints::for_missing_return(lua, files, &fault))
        .or_else(|| hints::for_missing_colon(&fault));
    fault.message += &hint.unwrap_or_default();
    fault
}

/// The fault for an error or a halt. It does not touch the Lua state.
pub fn locate(code: &Code, files: &Files, raised: &Raised) -> Fault {
    let calls = raised.frames.iter().filter_map(|frame| {
        let file = frame.chunk.strip_prefix('@')?;
        let written =
            code.outlines.get(file).and_then(|o| o.function(frame.label, frame.first_line));
        Some(StackLine { file, frame, written })
    });
    let calls: Vec<_> = calls.collect();
    // Lua shortens a long path to its end.
    let own_file = |name: &str| match name.strip_prefix("...") {
        Some(end) => files.paths().find(|path| path.ends_with(end)),
        None => files.paths().find(|&path| path == name),
    };
    let is_console = |name: &str| {
        name == &world::PRELUDE[1..] || name == "prompt" || code.outlines.contains_key(name)
    };

    // An error that is raised again gathers places; the last is where it began. A place within the
    // console or its SDK is no use, so the innermost call from the cart stands for it.
    let caller = calls.iter().find(|call| files.get(call.file).is_some());
    let mut place = caller.map(|call| (call.file, call.frame.line));
    let mut cause = &*raised.message;
    while let Some((name, line, rest)) = split_place(cause) {
        match own_file(name) {
            Some(file) => place = Some((file, line)),
            None if is_console(name) => {}
            None => break,
        }
        cause = rest;
    }

    let mut message = match cause {
        "stack overflow" | "C stack overflow" | "error in error handling" => {
            "stack overflow: calls are nested too deeply; look for endless recursion".to_owned()
        }
        "" => "an error was raised with no message".to_owned(),
        _ => cause.to_owned(),
    };
    let call = calls.iter().find(|call| Some((call.file, call.frame.line)) == place);
    if call.is_some_and(StackLine::is_outdated) {
        message += Fault::OLD_CODE;
    }
    let fault = match place {
        Some((file, line)) => Fault::at(file, call.map_or(line, StackLine::line), message),
        None => Fault::new(message),
    };
    Fault { stack: stack(&calls), ..fault }
}

/// The place of a drawing call that had this stack.
pub fn draw_call(code: &Code, files: &Files, frames: Vec<Frame>) -> DrawCall {
    let command = frames.iter().find(|frame| frame.chunk == world::PROMPT).map(|frame| frame.line);
    let fault = locate(code, files, &Raised { message: String::new(), frames });
    let (file, line) = match (fault.line, command) {
        (Some(line), _) => (fault.file.as_str(), line),
        (None, Some(line)) => (&world::PROMPT[1..], line),
        // A tail call has taken the cart's last function off the stack.
        (None, None) => place_of_draw(code, files).unwrap_or(("?", 0)),
    };
    let bytes = files.peek(file).filter(|_| !fault.is_in_old_code());
    let source = bytes.and_then(|bytes| text::decode(file, bytes).ok());
    DrawCall { file: file.to_owned(), line, stack: fault.stack, source }
}

/// Where the cart defines `_draw`.
fn place_of_draw<'a>(code: &'a Code, files: &Files) -> Option<(&'a str, u32)> {
    let mut own = code.outlines.iter().filter(|(file, _)| files.peek(file).is_some());
    own.find_map(|(file, outline)| {
        let draw = outline.functions.iter().rfind(|function| function.name == "_draw")?;
        Some((file.as_str(), draw.line))
    })
}

fn stack(calls: &[StackLine]) -> Vec<String> {
    let lines: Vec<_> = calls.iter().map(StackLine::describe).collect();
    let runs = lines.chunk_by(|a, b| a == b).map(|run| match run.len() {
        1 => run[0].clone(),
        _ => format!("{} (again and again)", run[0]),
    });
    runs.take(STACK_LIMIT).collect()
}
