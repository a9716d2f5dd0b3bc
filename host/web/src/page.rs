//! What the console asks of the page. `page/wasm.ts` has the same list.

use std::time::Duration;

use cartwheel_runtime::platform::Clocks;
use cartwheel_shell::{Picture, Terminal};
use serde::Serialize;

#[link(wasm_import_module = "page")]
unsafe extern "C" {
    /// Does a request. It gives the length of the answer, or -1 if there is none.
    fn request(json: *const u8, json_length: usize, bytes: *const u8, length: usize) -> isize;
    /// Writes the last request's answer.
    fn copy_answer(destination: *mut u8);
    /// Shows a picture of the screen's size and, unless its width is 0, the panel beside it. Plays
    /// these samples, which go left, right, left and so on.
    fn present(
        rgba: *const u8,
        side: *const u8,
        side_width: i32,
        samples: *const i16,
        count: usize,
    );
    safe fn elapsed_ms() -> f64;
    safe fn date_ms() -> f64;
}

#[derive(Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Request<'a> {
    Print(&'a str),
    Tell(&'a str),
    /// Answers with a stored file, if there is one.
    Read(&'a str),
    /// Answers with that file's size, in decimal.
    Size(&'a str),
    /// Stores the bytes. It answers only if they could not be stored.
    Write(&'a str),
    Append(&'a str),
    Remove(&'a str),
    /// Answers with the keys that start with this, one to a line.
    Keys(&'a str),
    /// Hands the bytes to the browser as a file of this name.
    Download(&'a str),
    /// Asks the player for a file.
    ChooseFile {},
    /// Copies a link to this page, with this query.
    CopyLink(&'a [(&'a str, String)]),
    /// Shakes a pad with a strength in hundredths, for some frames.
    Rumble(usize, u32, u32),
    View(View),
    Inspected {
        frame: u64,
        hash: String,
    },
    /// Has a Worker run a job: its ticket, and the number of its linked cart. The bytes are the job.
    StartJob(u32, usize),
    CancelJob(u32),
    /// From a Worker. The bytes are the job's encoded result.
    JobEnded {},
    /// The console has written these bytes to a cart's file, at this path in the page.
    #[cfg(feature = "full")]
    Saved(&'a str),
    #[cfg(feature = "full")]
    Playground(crate::playground::News<'a>),
}

/// What the page shows around the picture.
#[derive(Clone, Copy, PartialEq, Serialize)]
pub struct View {
    pub fullscreen: bool,
    pub crt: bool,
    pub wants_text: bool,
    pub language: &'static str,
    pub offers_workshop: bool,
    pub shows_workshop: bool,
}

/// Makes a request with some bytes, and returns the answer if there is one.
pub fn ask(what: Request, bytes: &[u8]) -> Option<Vec<u8>> {
    let json = serde_json::to_vec(&what).expect("a request is plain data");
    // SAFETY: the page only reads the two slices, and then writes as many bytes as it said it would.
    unsafe {
        let length = request(json.as_ptr(), json.len(), bytes.as_ptr(), bytes.len());
        let mut answer = vec![0; usize::try_from(length).ok()?];
        copy_answer(answer.as_mut_ptr());
        Some(answer)
    }
}

/// Makes a request that needs no bytes and has no answer.
pub fn tell(what: Request) {
    ask(what, &[]);
}

pub fn show(rgba: &[u8], side: Option<&Picture>, samples: &[i16]) {
    let side_width = side.map_or(0, |side| side.width);
    let side = side.map_or(std::ptr::null(), |side| side.rgba.as_ptr());
    // SAFETY: the page only reads the slices.
    unsafe { present(rgba.as_ptr(), side, side_width, samples.as_ptr(), samples.len()) }
}

/// A page cannot tell how long it has had the processor, so a cart's limits are on the time that passes.
pub const CLOCKS: Clocks = Clocks { elapsed, processor: elapsed, date };

fn elapsed() -> Duration {
    Duration::from_secs_f64(elapsed_ms() / 1000.0)
}

fn date() -> Duration {
    Duration::from_secs_f64(date_ms().max(0.0) / 1000.0)
}

/// The browser's own console.
pub struct BrowserConsole;

impl Terminal for BrowserConsole {
    fn print(&self, line: &str) {
        tell(Request::Print(line));
    }

    fn tell(&self, text: &str) {
        tell(Request::Tell(text));
    }
}
