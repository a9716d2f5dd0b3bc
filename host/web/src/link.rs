//! What a page's address can ask for: `?game=snake&preset=wrap&set=step_ms=80&seed=7`.

use cartwheel_runtime::game::{Options, Setting};
use serde::Deserialize;

#[derive(Deserialize)]
pub struct Link {
    /// The id of the game to start, on a site.
    pub game: Option<String>,
    preset: Option<String>,
    /// Each is `RULE=VALUE`.
    set: Vec<String>,
    seed: Option<String>,
}

impl Link {
    /// The options that the link gives its game, or why they make no sense.
    pub fn options(&self) -> Result<Options, String> {
        let mut options = Options { preset: self.preset.clone(), ..Options::default() };
        for setting in &self.set {
            let (name, value) =
                setting.split_once('=').ok_or(format!("write set={setting} as set=RULE=VALUE"))?;
            options.set.push((name.to_owned(), Setting::Typed(value.to_owned())));
        }
        if let Some(seed) = &self.seed {
            let bad = |_| format!("a seed is a whole number from 0, not \"{seed}\"");
            options.seed = Some(seed.parse().map_err(bad)?);
        }
        Ok(options)
    }
}
