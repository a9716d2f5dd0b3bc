//! A program for Linux: the console, the game, the game's length (8 bytes, little-endian) and a mark.

use cartwheel_native::overwrite::PROGRAM_MARK;

pub fn join(mut console: Vec<u8>, game: &[u8]) -> Vec<u8> {
    console.extend(game);
    console.extend((game.len() as u64).to_le_bytes());
    console.extend(PROGRAM_MARK);
    console
}

/// The game in this program. If its length is damaged, it comes out empty.
#[cfg(target_os = "linux")]
pub fn own_game(program: &std::path::Path) -> Option<Vec<u8>> {
    use std::os::unix::fs::FileExt;

    let file = std::fs::File::open(program).ok()?;
    let mut footer = [0; 8 + PROGRAM_MARK.len()];
    let end = file.metadata().ok()?.len().checked_sub(footer.len() as u64)?;
    file.read_exact_at(&mut footer, end).ok()?;
    let length = u64::from_le_bytes(footer.strip_suffix(PROGRAM_MARK)?.try_into().ok()?);
    let Some(start) = end.checked_sub(length) else { return Some(Vec::new()) };
    let mut game = vec![0; length as usize];
    file.read_exact_at(&mut game, start).ok()?;
    Some(game)
}
