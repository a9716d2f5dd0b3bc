//! A program for Windows. The game is one of its resources, beside the icon and the title, so nothing
//! follows its last section and it can be signed.

use std::error::Error;
use std::ops::Range;

use cartwheel_core::Manifest;
use cartwheel_native::overwrite::PROGRAM_MARK;
use cartwheel_shell::Picture;
use editpe::constants::{
    CODE_PAGE_ID_EN_US, IMAGE_SUBSYSTEM_WINDOWS_GUI, LANGUAGE_ID_EN_US, RT_RCDATA,
};
use editpe::types::VersionU16;
use editpe::{
    DataDirectoryType, Image, ResourceData, ResourceEntry, ResourceEntryName, ResourceTable,
    VersionInfo, VersionStringTable,
};

/// The game's number among the resources of plain data.
const GAME_ID: u16 = 1;
/// Bytes of the DOS header that Windows does not read. They say that the program is an exported game.
const MARK_PLACE: Range<usize> = 0x28..0x38;

pub fn is_exported(program: &[u8]) -> bool {
    program.get(MARK_PLACE) == Some(PROGRAM_MARK)
}

pub fn join(
    console: Vec<u8>,
    game: Vec<u8>,
    manifest: &Manifest,
    icon: &Picture,
) -> Result<Vec<u8>, String> {
    let edit = || -> Result<Vec<u8>, Box<dyn Error>> {
        let mut image = Image::parse(console)?;
        if image.data_directory(DataDirectoryType::CertificateTable).is_some_and(|it| it.size > 0) {
            return Err("it is signed; export with one that is not, and then sign the game".into());
        }
        let mut resources = image.resource_directory().cloned().unwrap_or_default();
        resources.set_main_icon(ico_file(icon))?;
        resources.set_version_info(&version_info(manifest))?;

        // A resource is filed by its type, then its number, and then its language.
        let mut data = ResourceData::default();
        data.set_data(game);
        let mut entry = ResourceEntry::Data(data);
        for id in [LANGUAGE_ID_EN_US, GAME_ID] {
            let mut table = ResourceTable::default();
            table.insert(ResourceEntryName::ID(id.into()), entry);
            entry = ResourceEntry::Table(table);
        }
        resources.root_mut().insert(ResourceEntryName::ID(RT_RCDATA.into()), entry);
        image.set_resource_directory(resources)?;
        // The console's own subsystem would open a terminal beside the game.
        image.set_subsystem(IMAGE_SUBSYSTEM_WINDOWS_GUI);
        Ok(image.data().to_vec())
    };
    let mut program =
        edit().map_err(|error| format!("no game can be put in this console: {error}"))?;
    program[MARK_PLACE].copy_from_slice(PROGRAM_MARK);
    Ok(program)
}

/// What Explorer and the Task Manager show of the program.
fn version_info(manifest: &Manifest) -> VersionInfo {
    let key = format!("{LANGUAGE_ID_EN_US:04x}{CODE_PAGE_ID_EN_US:04x}");
    let mut table = VersionStringTable { key, ..Default::default() };
    for (name, text) in [
        ("FileDescription", manifest.title.as_str()),
        ("ProductName", &manifest.title),
        ("CompanyName", &manifest.author),
        ("Comments", "Made with Cartwheel. Run it with --licences to read its licences."),
    ] {
        let text = text.chars().filter(|letter| !letter.is_control()).take(200).collect();
        table.strings.insert(name.into(), text);
    }
    let language = VersionU16 { major: LANGUAGE_ID_EN_US, minor: CODE_PAGE_ID_EN_US };
    VersionInfo { strings: vec![table], vars: vec![language], ..Default::default() }
}

/// An ICO file: a count, an entry for each size, and then each picture as a PNG.
fn ico_file(icon: &Picture) -> Vec<u8> {
    let sizes = [icon.resized(256, 256), icon.clone(), icon.halved(), icon.halved().halved()];
    let mut file = vec![0, 0, 1, 0, sizes.len() as u8, 0];
    let mut pictures = Vec::new();
    for picture in &sizes {
        let png = picture.to_png();
        // A side of 256 is written as 0. There is one plane, of 32 bits.
        let side = picture.width as u8;
        file.extend([side, side, 0, 0, 1, 0, 32, 0]);
        file.extend((png.len() as u32).to_le_bytes());
        file.extend(((6 + 16 * sizes.len() + pictures.len()) as u32).to_le_bytes());
        pictures.extend(png);
    }
    [file, pictures].concat()
}

/// The game in this program.
#[cfg(windows)]
pub fn own_game(_: &std::path::Path) -> Option<Vec<u8>> {
    use windows_sys::Win32::System::LibraryLoader::{
        FindResourceW, LoadResource, LockResource, SizeofResource,
    };

    let this = std::ptr::null_mut();
    // SAFETY: a small number stands for a name. A resource stays in memory as long as its program.
    unsafe {
        let found = FindResourceW(this, GAME_ID as _, RT_RCDATA as _);
        if found.is_null() {
            return None;
        }
        let start = LockResource(LoadResource(this, found)).cast();
        Some(std::slice::from_raw_parts(start, SizeofResource(this, found) as usize).to_vec())
    }
}
