//! The lines of Lua that load and draw the open picture.

use super::sheet::Sheet;
use crate::workshop::project::Project;

/// The variable that the cart already loads a picture into, if it does so in one plain line.
pub fn variable_in_cart(project: &Project, path: &str) -> Option<String> {
    let call = format!(" = gfx.image(\"{path}\"");
    project.paths(&["lua"]).iter().find_map(|file| {
        let text = str::from_utf8(project.game().files().peek(file)?).ok()?;
        let name = text[..text.find(&call)?].lines().next_back()?.strip_prefix("local ")?;
        (!name.contains(',')).then(|| name.to_owned())
    })
}

pub fn loading_line(sheet: &Sheet) -> String {
    let cell = sheet.cells.size;
    let options = if !sheet.has_cells() || sheet.document.frame.is_some() {
        String::new()
    } else if cell.width == cell.height {
        format!(", {{ cell = {} }}", cell.width)
    } else {
        format!(", {{ cell = {{ {}, {} }} }}", cell.width, cell.height)
    };
    format!("local {} = gfx.image(\"{}\"{options})", variable(sheet), sheet.document.path)
}

pub fn drawing_call(sheet: &Sheet) -> String {
    if sheet.has_cells() {
        format!("gfx.sprite({}, {}, x, y)", variable(sheet), sheet.chosen)
    } else {
        format!("gfx.blit({}, x, y)", variable(sheet))
    }
}

/// The cart's name for the picture, or else one from the file's. That has an ending to keep it from being
/// a keyword, or the name of the thing that it shows.
fn variable(sheet: &Sheet) -> String {
    if let Some(name) = &sheet.variable {
        return name.clone();
    }
    let file = sheet.document.path.rsplit('/').next().unwrap_or_default();
    let stem = file.split('.').next().unwrap_or_default();
    let stem = stem.trim_start_matches(|letter: char| !letter.is_ascii_alphabetic());
    let words = stem.split(|letter: char| !letter.is_ascii_alphanumeric());
    let ending = if sheet.has_cells() { "sheet" } else { "image" };
    let words: Vec<&str> = words.filter(|word| !word.is_empty()).chain([ending]).collect();
    words.join("_").to_lowercase()
}
