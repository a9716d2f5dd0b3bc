//! The speaker against the real ALSA library. ALSA is set up through the environment, so each test
//! runs this program again as the player.

#![cfg(target_os = "linux")]

use cartwheel_native::Speaker;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, f64::consts::TAU, fs, path::Path, thread};

const PLAYER: &str = "CARTWHEEL_TEST_PLAYER";

/// A process that ends with the test, pass or fail.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

/// Plays 440 Hz on the left, at a quarter of full scale for four seconds, a frame at a time.
fn play() {
    let (speaker, warning) = Speaker::open();
    if let Some(line) = warning {
        eprintln!("{line}");
    }
    let start = Instant::now();
    for frame in 0..240_u32 {
        let sample = |i| (TAU * 440.0 * f64::from(frame * 735 + i) / 44_100.0).sin() * 8192.0;
        speaker.push(&(0..735).map(|i| [sample(i) as i16, 0]).collect::<Vec<_>>());
        let next_frame = start + Duration::from_secs(u64::from(frame) + 1) / 60;
        thread::sleep(next_frame.saturating_duration_since(Instant::now()));
    }
}

/// Runs the current test as the player, with `config` as ALSA's whole configuration, and returns
/// its standard error.
fn run_player(folder: &Path, config: &str) -> String {
    fs::write(folder.join("alsa.conf"), config).unwrap();
    let output = command(env::current_exe().unwrap(), folder)
        .args([thread::current().name().unwrap(), "--exact", "--include-ignored", "--nocapture"])
        .env(PLAYER, "1")
        .env("ALSA_CONFIG_PATH", folder.join("alsa.conf"))
        .output()
        .unwrap();
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stderr).unwrap()
}

/// A command that can find no sound server or settings but those in `folder`.
fn command(program: impl AsRef<Path>, folder: &Path) -> Command {
    let mut command = Command::new(program.as_ref());
    command.env_clear().env("PATH", env::var_os("PATH").unwrap_or_default());
    command.env("HOME", folder).env("XDG_RUNTIME_DIR", folder);
    command.env("PULSE_SERVER", format!("unix:{}/socket", folder.display()));
    command.env("DBUS_SESSION_BUS_ADDRESS", format!("unix:path={}/no-bus", folder.display()));
    command
}

fn wait_until(what: &str, ready: impl Fn() -> bool) {
    let deadline = Instant::now() + Duration::from_secs(20);
    while !ready() {
        assert!(Instant::now() < deadline, "gave up waiting for {what}");
        thread::sleep(Duration::from_millis(20));
    }
}

#[test]
fn with_no_card_there_is_one_line_and_nothing_from_alsa() {
    if env::var_os(PLAYER).is_some() {
        return play();
    }
    let folder = tempfile::tempdir().unwrap();
    let said = run_player(folder.path(), "");
    assert!(said.starts_with("no sound card (") && said.lines().count() == 1, "{said}");
}

#[test]
#[ignore = "needs ALSA's library"]
fn a_card_that_comes_after_the_start_is_used() {
    if let Some(config) = env::var_os(PLAYER).and(env::var_os("ALSA_CONFIG_PATH")) {
        let (speaker, warning) = Speaker::open();
        assert!(warning.is_some());
        let heard = Path::new(&config).with_file_name("heard");
        let card = format!("pcm.default {{ type file slave.pcm {{ type null }} file {heard:?} }}");
        // ALSA reads its configuration again when that is another file.
        fs::write(heard.with_file_name("new"), card).unwrap();
        fs::rename(heard.with_file_name("new"), config).unwrap();
        return wait_until("sound", || {
            speaker.push(&[[8192; 2]; 4410]);
            fs::read(&heard).is_ok_and(|bytes| bytes.iter().any(|&byte| byte != 0))
        });
    }
    run_player(tempfile::tempdir().unwrap().path(), "");
}

#[test]
#[ignore = "needs pulseaudio, parec and ALSA's pulse plugin"]
fn a_null_sink_records_the_pitch_and_level_that_were_pushed() {
    if env::var_os(PLAYER).is_some() {
        return play();
    }
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let socket = folder.join("socket");
    let recording = folder.join("recording");
    let listen =
        format!("module-native-protocol-unix auth-anonymous=1 socket={}", socket.display());
    let mut server = command("pulseaudio", folder);
    server.args(["-n", "--exit-idle-time=30", "--use-pid-file=no", "--disable-shm"]);
    server.args(["--realtime=no", "--high-priority=no"]);
    server.args(["-L", "module-null-sink sink_name=card rate=44100 norewinds=1", "-L", &listen]);
    let _server = Running(server.stderr(Stdio::null()).spawn().expect("pulseaudio"));
    wait_until("pulseaudio", || socket.exists());

    let mut recorder = command("parec", folder);
    recorder.args(["-d", "card.monitor", "--format=s16le", "--rate=44100", "--channels=2"]);
    recorder.arg("--latency-msec=20").stdout(fs::File::create(&recording).unwrap());
    let recorder = Running(recorder.spawn().expect("parec"));
    wait_until("parec", || fs::metadata(&recording).unwrap().len() > 0);
    assert_eq!(run_player(folder, "pcm.default { type pulse }"), "");
    drop(recorder);

    let bytes = fs::read(recording).unwrap();
    let (both, _) = bytes.as_chunks::<4>();
    assert!(both.iter().all(|sides| sides[2..] == [0, 0]), "the right side is not silent");
    let samples: Vec<_> =
        both.iter().map(|sides| i16::from_le_bytes([sides[0], sides[1]])).collect();
    let rises: Vec<f64> = (samples.windows(2).enumerate())
        .filter(|(_, pair)| pair[0] < 0 && pair[1] >= 0)
        .map(|(i, pair)| i as f64 + f64::from(pair[0]) / f64::from(pair[0] - pair[1]))
        .collect();
    // The median cycle, so that a busy computer's gaps do not count.
    let mut cycles: Vec<_> = rises.windows(2).map(|pair| pair[1] - pair[0]).collect();
    cycles.sort_by(f64::total_cmp);
    assert!(cycles.len() > 440, "only {} cycles were recorded", cycles.len());
    let hz = 44_100.0 / cycles[cycles.len() / 2];
    let peak = *samples.iter().max().unwrap();
    println!("{} cycles at {hz:.2} Hz, peak {peak}", cycles.len());
    assert!((hz - 440.0).abs() < 2.5, "{hz} Hz");
    assert!((8000..8400).contains(&peak), "a peak of {peak}");
}
