//! A Lua cart's state in a kept game's cache. Only the build that wrote it may read it.

use std::sync::Arc;

use cartwheel_core::{Edition, Export, Rules};
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use super::code::Code;
use super::vm::{Vm, VmImage, VmSnapshot};

#[derive(Serialize, Deserialize)]
struct Cached {
    vm: VmImage,
    /// A [`Code`], which holds values and so can be read only once the state has moved.
    code: ByteBuf,
    unsettled_rules: Option<Vec<u8>>,
}

pub fn export(vm: &VmSnapshot, code: &Code) -> Option<Export> {
    let vm = vm.image()?;
    let code = code.clone();
    Some(Box::new(move || {
        let unsettled_rules = code.unsettled.as_ref().map(|(_, rules)| rules.export());
        let code = postcard::to_allocvec(&code).expect("plain data always fits in a Vec").into();
        let cached = Cached { vm, code, unsettled_rules };
        postcard::to_allocvec(&cached).expect("plain data always fits in a Vec")
    }))
}

pub fn load(vm: &mut Vm, edition: &Arc<Edition>, bytes: &[u8]) -> Result<(), String> {
    let cached: Cached = postcard::from_bytes(bytes).map_err(|error| error.to_string())?;
    // SAFETY: `Program::load` is given only what this build exported.
    let mut code: Code = unsafe { vm.load(&cached.vm, &cached.code)? };
    if let Some(rules) = cached.unsettled_rules {
        // Any later save of the code would have settled it, so only `rules.toml` can differ.
        code.unsettled = Some((edition.clone(), Rules::import(edition.rules.clone(), &rules)?));
    }
    *vm.host::<Code>() = code;
    Ok(())
}
