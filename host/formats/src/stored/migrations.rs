//! Every older version of a stored format, and how it becomes the newest one.
//!
//! Only replays have an older version. The parts of them that have not changed use today's types.

use std::io::{Cursor, Read};
use std::sync::LazyLock;

use cartwheel_core::EditEffects;
use serde::Deserialize;
use serde_bytes::ByteBuf;
use zip::ZipArchive;

use super::cart_data::{StoredChoice, StoredScores};
use super::replay_types::*;
use crate::pack::ZipBytes;

const FIRST_RELEASE: &str = "0.1.0";

/// A version 1 replay does not hold the SDK's modules, so it gets those of its release. The archive is
/// not compressed, so that in a page it costs little beside today's modules.
static FIRST_RELEASE_MODULES: LazyLock<StoredFiles> = LazyLock::new(|| {
    let read = || -> zip::result::ZipResult<StoredFiles> {
        let bytes: &mut dyn ZipBytes = &mut Cursor::new(include_bytes!("modules-0.1.0.zip"));
        let mut archive = ZipArchive::new(bytes)?;
        let mut modules = StoredFiles::new();
        for index in 0..archive.len() {
            let mut entry = archive.by_index(index)?;
            let mut bytes = ByteBuf::new();
            entry.read_to_end(&mut bytes)?;
            modules.insert(format!("cartwheel/{}", entry.name()?), bytes);
        }
        Ok(modules)
    };
    read().expect("the archive is part of the console")
});

#[derive(Deserialize)]
struct ReplayV1 {
    id: String,
    main: String,
    rust: bool,
    files: StoredFiles,
    /// A [`PicturesV1`] as CBOR.
    pictures: ByteBuf,
    setup: StoredSetup,
    checkpoint: Option<StoredCheckpoint>,
    log: LogV1,
    failed_input: Option<StoredInput>,
}

/// It also lists every picture's name, as the player's settings in the replay do.
#[derive(Deserialize)]
struct PicturesV1 {
    pictures: StoredPictures,
}

#[derive(Deserialize)]
struct LogV1 {
    first: u64,
    inputs: Vec<(u64, StoredInput)>,
    events: Vec<(u64, EventV1)>,
    /// What is now the picture's part.
    checksums: Vec<u32>,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum EventV1 {
    Edit(Vec<StoredPatch>),
    Rules(StoredChoice),
    Player(StoredPlayer),
    Scores(StoredScores),
    Command(String),
    Answer(u64, ByteBuf),
    Mark,
}

impl From<EventV1> for StoredEvent {
    fn from(event: EventV1) -> Self {
        match event {
            EventV1::Edit(patches) => {
                let paths = patches.iter().map(|patch| patch.path.as_str());
                let EditEffects { reloads, marks, has_assets, undoes } = EditEffects::of(paths);
                Self::Edit { patches, reloads, marks, has_assets, undoes }
            }
            EventV1::Rules(choice) => Self::Rules(choice),
            EventV1::Player(player) => Self::Player(player),
            EventV1::Scores(scores) => Self::Scores(scores),
            EventV1::Command(command) => Self::Command(command),
            EventV1::Answer(job, answer) => Self::Answer(job, answer),
            EventV1::Mark => Self::Mark,
        }
    }
}

/// Reads the CBOR of a version 1 replay, unless it is damaged.
pub fn replay_from_version_1(body: &[u8]) -> Option<StoredReplay> {
    let old: ReplayV1 = ciborium::from_reader(body).ok()?;
    let PicturesV1 { pictures } = ciborium::from_reader(&old.pictures[..]).ok()?;
    let code = if old.rust {
        StoredCode::Rust { source_hash: None }
    } else {
        StoredCode::Lua { main: old.main, modules: FIRST_RELEASE_MODULES.clone() }
    };
    Some(StoredReplay {
        id: old.id,
        console: FIRST_RELEASE.to_owned(),
        code,
        files: old.files,
        pictures,
        setup: old.setup,
        checkpoint: old.checkpoint,
        first_frame: old.log.first,
        inputs: old.log.inputs,
        events: convert_all(old.log.events),
        checksums: old.log.checksums.into_iter().map(|picture| (picture, None)).collect(),
        failed_input: old.failed_input,
    })
}
