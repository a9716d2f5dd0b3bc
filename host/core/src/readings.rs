//! The objects that play has read from maps. A cart keeps its own copies, which no edit can reach.

use std::collections::BTreeMap;

use cartwheel_sdk::gfx::MapId;
use cartwheel_sdk::{Value, wire};
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use crate::{Machine, Since, Stale};

/// The last reading of each map and layer.
pub(crate) type Readings = BTreeMap<(u32, Option<String>), Reading>;

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Reading {
    pub since: Since,
    /// Whether the frame before read them too, so that the next is likely to.
    is_repeated: bool,
    /// The digest of the map's file.
    digest: u64,
    /// A hash of each object.
    hashes: Vec<u64>,
}

fn hash(object: &Value) -> u64 {
    xxh3_64(&wire::encode(object).unwrap_or_default())
}

impl Machine {
    /// `map:objects`.
    pub fn map_objects(&mut self, map: MapId, layer: Option<&str>) -> Result<Value, String> {
        let objects = self.gfx.map_objects(map, layer)?;
        let (_, digest) = self.gfx.map_file(map)?;
        let key = (map.0, layer.map(str::to_owned));
        let readings = std::sync::Arc::make_mut(&mut self.readings);
        let last = readings.remove(&key);
        let is_repeated = last.as_ref().is_some_and(|last| match last.since {
            Since::Frame(frame) => {
                frame + 1 == self.frame || frame == self.frame && last.is_repeated
            }
            _ => false,
        });
        let hashes = match last {
            Some(last) if last.digest == digest => last.hashes,
            _ => objects.as_list().unwrap_or_default().iter().map(hash).collect(),
        };
        readings
            .insert(key, Reading { since: Since::Frame(self.frame), is_repeated, digest, hashes });
        Ok(objects)
    }

    /// The objects that have been edited since play read them.
    pub(crate) fn stale_objects(&self) -> Vec<Stale> {
        let mut found = Vec::new();
        for ((map, layer), reading) in self.readings.iter() {
            let Ok((path, digest)) = self.gfx.map_file(MapId(*map)) else { continue };
            let is_read_always =
                reading.is_repeated && reading.since == Since::Frame(self.frame - 1);
            if digest == reading.digest || is_read_always {
                continue;
            }
            let objects = self.gfx.map_objects(MapId(*map), layer.as_deref()).unwrap_or_default();
            let objects = objects.as_list().unwrap_or_default();
            let read: std::collections::BTreeSet<_> = reading.hashes.iter().collect();
            let edited: Vec<_> =
                objects.iter().filter(|object| !read.contains(&hash(object))).collect();
            let count = edited.len() + reading.hashes.len().saturating_sub(objects.len());
            if count > 0 {
                let line =
                    edited.first().and_then(|object| self.line_of(path, object)).unwrap_or(1);
                let what = "map object".to_owned();
                found.push(Stale {
                    file: path.to_owned(),
                    line,
                    what,
                    since: reading.since,
                    count,
                });
            }
        }
        found
    }

    fn line_of(&self, path: &str, object: &Value) -> Option<u32> {
        let text = crate::text::decode(path, self.edition.files.peek(path)?).ok()?;
        let start = text.find(&format!("<object id=\"{}\"", object.field("id")))?;
        Some(crate::text::line_at(&text, start))
    }
}
