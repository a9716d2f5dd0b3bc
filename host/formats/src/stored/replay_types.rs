//! What a replay file holds, in the newest version, and how that becomes a [`Replay`].

use std::collections::BTreeMap;
use std::sync::Arc;

use cartwheel_core::audio::StoredMusic;
use cartwheel_core::gfx::StoredGfx;
use cartwheel_core::{Checkpoint, Checksum, EditEffects, Event, Files, Jobs, Log, Patch, Player};
use cartwheel_core::{Pictures, Random, RecordedCode, Replay, SaveData, Scores, Setup};
use cartwheel_sdk::{Button, Input, InputFrame, Stick, Value};
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use super::Format;
use super::cart_data::{StoredChoice, StoredSave, StoredScores};

pub type StoredFiles = BTreeMap<String, ByteBuf>;
pub type StoredPictures = BTreeMap<String, Result<ByteBuf, String>>;

#[derive(Serialize, Deserialize)]
pub struct StoredReplay {
    pub id: String,
    pub console: String,
    pub code: StoredCode,
    pub files: StoredFiles,
    pub pictures: StoredPictures,
    pub setup: StoredSetup,
    pub checkpoint: Option<StoredCheckpoint>,
    pub first_frame: u64,
    pub inputs: Vec<(u64, StoredInput)>,
    pub events: Vec<(u64, StoredEvent)>,
    /// The picture's and the game's, for each frame.
    pub checksums: Vec<(u32, Option<u32>)>,
    pub failed_input: Option<StoredInput>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum StoredCode {
    Lua { main: String, modules: StoredFiles },
    Rust { source_hash: Option<u64> },
}

fn store_files(files: &Files) -> StoredFiles {
    files.iter().map(|(path, bytes)| (path.to_owned(), bytes.to_vec().into())).collect()
}

fn load_files(files: StoredFiles) -> Files {
    files.into_iter().map(|(path, bytes)| (path, bytes.into_vec())).collect()
}

pub fn store_pictures(pictures: Pictures) -> StoredPictures {
    pictures.into_iter().map(|(name, png)| (name, png.map(ByteBuf::from))).collect()
}

pub fn load_pictures(pictures: StoredPictures) -> Pictures {
    pictures.into_iter().map(|(name, png)| (name, png.map(ByteBuf::into_vec))).collect()
}

/// Converts what is logged for each frame.
pub fn convert_all<A, B: From<A>>(entries: Vec<(u64, A)>) -> Vec<(u64, B)> {
    entries.into_iter().map(|(frame, entry)| (frame, entry.into())).collect()
}

impl From<Replay> for StoredReplay {
    fn from(replay: Replay) -> Self {
        let Replay { id, console, code, files, pictures, setup, checkpoint, log, failed_input } =
            replay;
        let code = match code {
            RecordedCode::Lua { main, modules } => {
                StoredCode::Lua { main, modules: store_files(&modules) }
            }
            RecordedCode::Rust { source_hash } => StoredCode::Rust { source_hash },
        };
        Self {
            id,
            console,
            code,
            files: store_files(&files),
            pictures: store_pictures(pictures),
            setup: setup.into(),
            checkpoint: checkpoint.map(Into::into),
            first_frame: log.first,
            inputs: convert_all(log.inputs),
            events: convert_all(log.events),
            checksums: log.checksums.iter().map(|sum| (sum.picture, sum.game)).collect(),
            failed_input: failed_input.map(Into::into),
        }
    }
}

impl From<StoredReplay> for Replay {
    fn from(stored: StoredReplay) -> Self {
        let code = match stored.code {
            StoredCode::Lua { main, modules } => {
                RecordedCode::Lua { main, modules: load_files(modules) }
            }
            StoredCode::Rust { source_hash } => RecordedCode::Rust { source_hash },
        };
        let checksums = stored.checksums.into_iter();
        Self {
            id: stored.id,
            console: stored.console,
            code,
            files: load_files(stored.files),
            pictures: load_pictures(stored.pictures),
            setup: stored.setup.into(),
            checkpoint: stored.checkpoint.map(Into::into),
            log: Log {
                first: stored.first_frame,
                inputs: convert_all(stored.inputs),
                events: convert_all(stored.events),
                checksums: checksums.map(|(picture, game)| Checksum { picture, game }).collect(),
                is_abridged: false,
            },
            failed_input: stored.failed_input.map(Into::into),
        }
    }
}

#[derive(Serialize, Deserialize)]
pub struct StoredSetup {
    seed: u64,
    daily: Option<u32>,
    choice: StoredChoice,
    save: StoredSave,
    scores: StoredScores,
    player: StoredPlayer,
}

impl From<Setup> for StoredSetup {
    fn from(Setup { seed, daily, choice, save, scores, player }: Setup) -> Self {
        Self {
            seed,
            daily,
            choice: choice.into(),
            save: save.to_stored(),
            scores: scores.to_stored(),
            player: player.into(),
        }
    }
}

impl From<StoredSetup> for Setup {
    fn from(StoredSetup { seed, daily, choice, save, scores, player }: StoredSetup) -> Self {
        Self {
            seed,
            daily,
            choice: choice.into(),
            save: SaveData::from_stored(save),
            scores: Arc::new(Scores::from_stored(scores)),
            player: player.into(),
        }
    }
}

#[derive(Serialize, Deserialize)]
pub struct StoredPlayer {
    language: String,
    reduced_flashing: bool,
    /// A seat, a button's name and its label.
    labels: Vec<(usize, String, String)>,
    #[serde(default)]
    console_keys: BTreeMap<String, String>,
    pictures: Vec<String>,
}

impl From<Arc<Player>> for StoredPlayer {
    fn from(player: Arc<Player>) -> Self {
        let Player { language, reduced_flashing, labels, console_keys, pictures } =
            Arc::unwrap_or_clone(player);
        let labels =
            labels.into_iter().map(|(seat, button, label)| (seat, button.name().into(), label));
        Self { language, reduced_flashing, labels: labels.collect(), console_keys, pictures }
    }
}

impl From<StoredPlayer> for Arc<Player> {
    fn from(
        StoredPlayer { language, reduced_flashing, labels, console_keys, pictures }: StoredPlayer,
    ) -> Self {
        let labels = labels
            .into_iter()
            .filter_map(|(seat, button, label)| Some((seat, Button::named(&button)?, label)));
        Arc::new(Player {
            language,
            reduced_flashing,
            labels: labels.collect(),
            console_keys,
            pictures,
        })
    }
}

#[derive(Serialize, Deserialize)]
pub struct StoredInput {
    buttons: [u16; 4],
    /// The x and y of each player's left and right stick, up to the last that leans.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    sticks: Vec<i8>,
    mouse: (i32, i32),
    wheel: i32,
    keys: Vec<String>,
    text: String,
    menu_choice: Option<usize>,
    dropped_picture: Option<String>,
}

impl From<InputFrame> for StoredInput {
    fn from(input: InputFrame) -> Self {
        let InputFrame { buttons, sticks, mouse, wheel, keys, text, menu_choice, dropped_picture } =
            input;
        let mut sticks: Vec<i8> =
            sticks.as_flattened().iter().flat_map(|it| [it.0, it.1]).collect();
        while sticks.ends_with(&[0, 0]) {
            sticks.truncate(sticks.len() - 2);
        }
        Self { buttons, sticks, mouse, wheel, keys, text, menu_choice, dropped_picture }
    }
}

impl From<StoredInput> for InputFrame {
    fn from(input: StoredInput) -> Self {
        let StoredInput {
            buttons,
            sticks: leans,
            mouse,
            wheel,
            keys,
            text,
            menu_choice,
            dropped_picture,
        } = input;
        let mut sticks = Self::default().sticks;
        for (stick, &[x, y]) in sticks.as_flattened_mut().iter_mut().zip(leans.as_chunks().0) {
            *stick = Stick(x, y);
        }
        Self { buttons, sticks, mouse, wheel, keys, text, menu_choice, dropped_picture }
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum StoredEvent {
    Edit {
        patches: Vec<StoredPatch>,
        reloads: bool,
        marks: bool,
        #[serde(default)]
        has_assets: bool,
        #[serde(default)]
        undoes: usize,
    },
    Rules(StoredChoice),
    Player(StoredPlayer),
    Scores(StoredScores),
    Saved(StoredSave),
    Command(String),
    Answer(u64, ByteBuf),
    Mark,
}

#[derive(Serialize, Deserialize)]
pub struct StoredPatch {
    pub path: String,
    kept: (usize, usize),
    middle: Option<ByteBuf>,
}

impl From<Event> for StoredEvent {
    fn from(event: Event) -> Self {
        match event {
            Event::Edit(patches, EditEffects { reloads, marks, has_assets, undoes }) => {
                let store = |Patch { path, kept, middle }| StoredPatch {
                    path,
                    kept,
                    middle: middle.map(|bytes| bytes.to_vec().into()),
                };
                Self::Edit {
                    patches: patches.into_iter().map(store).collect(),
                    reloads,
                    marks,
                    has_assets,
                    undoes,
                }
            }
            Event::Rules(choice) => Self::Rules(choice.into()),
            Event::Player(player) => Self::Player(player.into()),
            Event::Scores(scores) => Self::Scores(scores.to_stored()),
            Event::Saved(changes) => Self::Saved(changes),
            Event::Command(command) => Self::Command(command),
            Event::Answer(job, answer) => Self::Answer(job, answer.into()),
            Event::Mark => Self::Mark,
        }
    }
}

impl From<StoredEvent> for Event {
    fn from(event: StoredEvent) -> Self {
        match event {
            StoredEvent::Edit { patches, reloads, marks, has_assets, undoes } => {
                let load = |StoredPatch { path, kept, middle }| Patch {
                    path,
                    kept,
                    middle: middle.map(|bytes| bytes.into_vec().into()),
                };
                Self::Edit(
                    patches.into_iter().map(load).collect(),
                    EditEffects { reloads, marks, has_assets, undoes },
                )
            }
            StoredEvent::Rules(choice) => Self::Rules(choice.into()),
            StoredEvent::Player(player) => Self::Player(player.into()),
            StoredEvent::Scores(scores) => Self::Scores(Arc::new(Scores::from_stored(scores))),
            StoredEvent::Saved(changes) => Self::Saved(changes),
            StoredEvent::Command(command) => Self::Command(command),
            StoredEvent::Answer(job, answer) => Self::Answer(job, answer.into_vec()),
            StoredEvent::Mark => Self::Mark,
        }
    }
}

#[derive(Serialize, Deserialize)]
pub struct StoredCheckpoint {
    state: ByteBuf,
    #[serde(with = "super::graphics")]
    gfx: StoredGfx,
    /// The first release stored only the name of the tune.
    #[serde(default, skip_serializing)]
    tune: Option<String>,
    #[serde(default)]
    music: Option<StoredMusic>,
    input: StoredHeldInput,
    random: StoredRandom,
    rules: BTreeMap<String, Value>,
    jobs: StoredJobs,
    players: usize,
    text_mode: bool,
    menu: Vec<String>,
    /// The first release marked every run that began at a checkpoint.
    #[serde(default)]
    is_clean: bool,
    #[serde(default)]
    run_began: u64,
}

#[derive(Serialize, Deserialize)]
struct StoredHeldInput {
    now: StoredInput,
    before: StoredInput,
    held_for: [[u32; 12]; 4],
}

#[derive(Serialize, Deserialize)]
struct StoredRandom {
    state: u128,
}

#[derive(Serialize, Deserialize)]
struct StoredJobs {
    started: u64,
    requests: BTreeMap<u64, ByteBuf>,
    answers: BTreeMap<u64, ByteBuf>,
}

impl From<Checkpoint> for StoredCheckpoint {
    fn from(checkpoint: Checkpoint) -> Self {
        let Checkpoint {
            state,
            gfx,
            music,
            input,
            random,
            rules,
            jobs,
            players,
            text_mode,
            menu,
            is_clean,
            run_began,
        } = checkpoint;
        let Input { now, before, held_for } = input;
        let store = |(job, bytes): (u64, Vec<u8>)| (job, ByteBuf::from(bytes));
        Self {
            state: state.into(),
            gfx,
            tune: None,
            music: Some(music),
            input: StoredHeldInput { now: now.into(), before: before.into(), held_for },
            random: StoredRandom { state: random.state() },
            rules,
            jobs: StoredJobs {
                started: jobs.started,
                requests: jobs.requests.into_iter().map(store).collect(),
                answers: jobs.answers.into_iter().map(store).collect(),
            },
            players,
            text_mode,
            menu,
            is_clean,
            run_began,
        }
    }
}

impl From<StoredCheckpoint> for Checkpoint {
    fn from(stored: StoredCheckpoint) -> Self {
        let StoredHeldInput { now, before, held_for } = stored.input;
        let load = |(job, bytes): (u64, ByteBuf)| (job, bytes.into_vec());
        Self {
            state: stored.state.into_vec(),
            gfx: stored.gfx,
            music: stored.music.unwrap_or_else(|| StoredMusic::starting(stored.tune)),
            input: Input { now: now.into(), before: before.into(), held_for },
            random: Random::from_state(stored.random.state),
            rules: stored.rules,
            jobs: Jobs {
                started: stored.jobs.started,
                requests: stored.jobs.requests.into_iter().map(load).collect(),
                answers: stored.jobs.answers.into_iter().map(load).collect(),
            },
            players: stored.players,
            text_mode: stored.text_mode,
            menu: stored.menu,
            is_clean: stored.is_clean,
            run_began: stored.run_began,
        }
    }
}
