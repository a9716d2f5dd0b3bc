//! The card on Linux: ALSA, loaded at run time so that the build needs no `-dev` package.

use super::{Feed, SAMPLE_RATE};
use libloading::Library;
use std::ffi::{CStr, c_char, c_int, c_long, c_uint, c_ulong, c_void};
use std::sync::LazyLock;
use std::time::{Duration, Instant};

const STREAM_PLAYBACK: c_int = 0;
const FORMAT_S16: c_int = if cfg!(target_endian = "little") { 2 } else { 3 };
const ACCESS_RW_INTERLEAVED: c_int = 3;
const BUFFER_MICROSECONDS: c_uint = 40_000;
/// Samples written at once. ALSA wakes us for a quarter of its buffer, which is the same 10 ms.
const PERIOD: usize = SAMPLE_RATE as usize / 100;

type Pcm = *mut c_void;
type ErrorHandler = extern "C" fn(*const c_char, c_int, *const c_char, c_int, *const c_char);

struct Alsa {
    open: unsafe extern "C" fn(*mut Pcm, *const c_char, c_int, c_int) -> c_int,
    set_params: unsafe extern "C" fn(Pcm, c_int, c_int, c_uint, c_uint, c_int, c_uint) -> c_int,
    write: unsafe extern "C" fn(Pcm, *const c_void, c_ulong) -> c_long,
    recover: unsafe extern "C" fn(Pcm, c_int, c_int) -> c_int,
    close: unsafe extern "C" fn(Pcm) -> c_int,
    describe: unsafe extern "C" fn(c_int) -> *const c_char,
    /// Keeps the functions above loaded.
    _library: Library,
}

static ALSA: LazyLock<Option<Alsa>> = LazyLock::new(|| Alsa::load().ok());

/// Plays until the speaker is dropped or the card fails, calling `opened` once it is ready.
pub fn play(feed: &Feed, opened: &dyn Fn()) -> Result<(), String> {
    let card = Card::open(ALSA.as_ref().ok_or("libasound.so.2 is not installed")?)?;
    opened();
    let mut samples = [[0.0; 2]; PERIOD];
    while feed.is_open() {
        let began = Instant::now();
        for _ in 0..25 {
            feed.fill(&mut samples, SAMPLE_RATE);
            card.write(&samples.map(|sides| sides.map(|sample| (sample * 32768.0) as i16)))?;
        }
        // That was 250 ms of sound. ALSA's null and file devices have no clock, and would spin.
        if began.elapsed() < Duration::from_millis(50) {
            std::thread::sleep(Duration::from_millis(250).saturating_sub(began.elapsed()));
        }
    }
    Ok(())
}

/// Without a card, ALSA would print a dozen lines about its configuration. The real handler also
/// gets variadic arguments, which a C callee is free to ignore.
extern "C" fn say_nothing(
    _: *const c_char,
    _: c_int,
    _: *const c_char,
    _: c_int,
    _: *const c_char,
) {
}

impl Alsa {
    fn load() -> Result<Self, libloading::Error> {
        // SAFETY: the types are those of <alsa/pcm.h> and <alsa/error.h>, fixed by the soname.
        unsafe {
            let library = Library::new("libasound.so.2")?;
            let set_handler: unsafe extern "C" fn(ErrorHandler) -> c_int =
                *library.get("snd_lib_error_set_handler")?;
            set_handler(say_nothing);
            Ok(Self {
                open: *library.get("snd_pcm_open")?,
                set_params: *library.get("snd_pcm_set_params")?,
                write: *library.get("snd_pcm_writei")?,
                recover: *library.get("snd_pcm_recover")?,
                close: *library.get("snd_pcm_close")?,
                describe: *library.get("snd_strerror")?,
                _library: library,
            })
        }
    }

    fn check(&self, code: c_int) -> Result<(), String> {
        if code >= 0 {
            return Ok(());
        }
        // SAFETY: snd_strerror returns a static C string for any code.
        let cause = unsafe { CStr::from_ptr((self.describe)(code)) };
        Err(format!("ALSA: {}", cause.to_string_lossy()))
    }
}

/// An open stereo stream.
struct Card {
    alsa: &'static Alsa,
    pcm: Pcm,
}

impl Card {
    fn open(alsa: &'static Alsa) -> Result<Self, String> {
        let mut pcm = std::ptr::null_mut();
        // SAFETY: both pointers are valid for the call.
        alsa.check(unsafe { (alsa.open)(&mut pcm, c"default".as_ptr(), STREAM_PLAYBACK, 0) })?;
        let card = Self { alsa, pcm };
        let channels = 2;
        let may_resample = 1;
        // SAFETY: `pcm` is open.
        alsa.check(unsafe {
            (alsa.set_params)(
                pcm,
                FORMAT_S16,
                ACCESS_RW_INTERLEAVED,
                channels,
                SAMPLE_RATE,
                may_resample,
                BUFFER_MICROSECONDS,
            )
        })?;
        Ok(card)
    }

    /// Blocks until the card has room for all of `samples`.
    fn write(&self, mut samples: &[[i16; 2]]) -> Result<(), String> {
        while !samples.is_empty() {
            let start = samples.as_ptr().cast();
            let count = samples.len() as c_ulong;
            // SAFETY: `pcm` is open, and `start` points at `count` frames of its format.
            let written = unsafe { (self.alsa.write)(self.pcm, start, count) };
            match usize::try_from(written) {
                Ok(written) => samples = &samples[written..],
                Err(_) => {
                    // SAFETY: `pcm` is open. This restarts it after an underrun or a suspend.
                    self.alsa
                        .check(unsafe { (self.alsa.recover)(self.pcm, written as c_int, 1) })?;
                }
            }
        }
        Ok(())
    }
}

impl Drop for Card {
    fn drop(&mut self) {
        // SAFETY: `pcm` is open, and is not used again.
        unsafe { (self.alsa.close)(self.pcm) };
    }
}
