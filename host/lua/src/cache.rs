//! A Lua cart's state in a kept game's cache. Only the build that wrote it may read it.

use std::sync::Arc;

use cartwheel_core::{Edition, Export};
use cartwheel_sdk::wire;
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use super::code::Code;
use super::vm::{Vm, VmImage, VmSnapshot};

#[derive(Serialize, Deserialize)]
struct Cached {
    vm: VmImage,
    /// A [`Code`], which holds values and so can be read only once the state has moved.
    code: ByteBuf,
}

pub fn export(vm: &VmSnapshot, code: &Code) -> Option<Export> {
    let vm = vm.image()?;
    let code = code.clone();
    Some(Box::new(move || {
        let code = wire::encode(&code).expect("plain data always fits in a Vec").into();
        wire::encode(&Cached { vm, code }).expect("plain data always fits in a Vec")
    }))
}

pub fn load(vm: &mut Vm, edition: &Arc<Edition>, bytes: &[u8]) -> Result<(), String> {
    let cached: Cached = wire::decode(bytes)?;
    // SAFETY: `Program::load` is given only what this build exported.
    let mut code: Code = unsafe { vm.load(&cached.vm, &cached.code)? };
    // Any later save of the code would have settled it, so only `rules.toml` can differ.
    code.unsettled_edition = code.unsettled_rules.as_ref().map(|_| edition.clone());
    *vm.host::<Code>() = code;
    Ok(())
}
