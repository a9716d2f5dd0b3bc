//! From a cart to a sound server: what a PulseAudio null sink hears of the real program.

use std::fs::{self, File};
use std::process::{Child, Command, Stdio};

use cartwheel_tests::{Desk, Running, eventually};

use crate::display;

const CART: &str = "function _update() if sys.frame() % 60 == 0 then audio.tone(440, 50) end end";

/// A process that ends with the test, pass or fail.
struct Helper(Child);

impl Drop for Helper {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

/// Lets a command find no sound server or settings but those on the desk.
fn confine<'a>(command: &'a mut Command, desk: &Desk) -> &'a mut Command {
    let address = |scheme: &str, name: &str| format!("{scheme}{}", desk.path(name).display());
    command.env("HOME", desk.path("")).env("XDG_RUNTIME_DIR", desk.path(""));
    command.env("XDG_CONFIG_HOME", desk.path("")).env("PULSE_SERVER", address("unix:", "socket"));
    command.env("DBUS_SESSION_BUS_ADDRESS", address("unix:path=", "no-bus"));
    command.env("ALSA_CONFIG_PATH", desk.path("alsa.conf"))
}

/// The length of each cycle of a wave, in samples.
fn cycles(samples: &[i16]) -> Vec<usize> {
    let rises = samples.windows(2).enumerate().filter(|(_, two)| two[0] < 0 && two[1] >= 0);
    rises
        .map(|(index, _)| index)
        .collect::<Vec<_>>()
        .windows(2)
        .map(|two| two[1] - two[0])
        .collect()
}

#[test]
#[ignore = "needs Xvfb, pulseaudio, parec and ALSA's pulse plugin"]
fn a_carts_tone_reaches_the_sound_server_at_its_pitch_and_level() {
    let desk = Desk::with(&[("cart/main.lua", CART), ("alsa.conf", "pcm.default { type pulse }")]);
    let listen = format!(
        "module-native-protocol-unix auth-anonymous=1 socket={}",
        desk.path("socket").display()
    );
    let mut server = Command::new("pulseaudio");
    server.args(["-n", "--exit-idle-time=30", "--use-pid-file=no", "--disable-shm"]);
    server.args(["--realtime=no", "--high-priority=no", "-L", &listen]);
    server.args(["-L", "module-null-sink sink_name=card rate=44100 norewinds=1"]);
    let _server = Helper(confine(&mut server, &desk).stderr(Stdio::null()).spawn().unwrap());
    eventually(|| desk.path("socket").exists().then_some(())).expect("pulseaudio did not start");

    let mut recorder = Command::new("parec");
    recorder.args(["-d", "card.monitor", "--format=s16le", "--rate=44100", "--channels=1"]);
    recorder.arg("--latency-msec=20").stdout(File::create(desk.path("heard")).unwrap());
    let _recorder = Helper(confine(&mut recorder, &desk).spawn().unwrap());
    let display = display();
    let mut command = desk.command(&["run", "cart", "--wav", "made.wav"]);
    let mut console = Running::start(confine(display.attach(&mut command), &desk));

    let heard = eventually(|| {
        let bytes = fs::read(desk.path("heard")).unwrap();
        let samples: Vec<_> =
            bytes.as_chunks().0.iter().map(|two| i16::from_le_bytes(*two)).collect();
        (cycles(&samples).len() > 880).then_some(samples)
    });
    let heard = heard.unwrap_or_else(|| panic!("nothing was heard: {:?}", console.err()));
    assert_eq!(console.interrupt(), Some(0));
    // The median, so that rests and a busy machine's gaps do not count. 440 Hz is 100.2 samples.
    let mut cycles = cycles(&heard);
    cycles.sort_unstable();
    assert_eq!(cycles[cycles.len() / 2], 100);
    let made = hound::WavReader::open(desk.path("made.wav")).unwrap().into_samples::<i16>();
    let level = f64::from(*heard.iter().max().unwrap()) / f64::from(made.flatten().max().unwrap());
    assert!((0.9..1.2).contains(&level), "{level}");
}
