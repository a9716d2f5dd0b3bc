//! The systems that a program can be for.

use std::fmt;
use std::path::{Path, PathBuf};

use cartwheel_core::Fault;
use cartwheel_formats::paths::extension;

/// Names that end so ask for an installer, or for a system that has no console.
const UNWRITABLE: [&str; 10] =
    ["apk", "aab", "ipa", "dmg", "pkg", "msi", "deb", "rpm", "appimage", "flatpak"];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum System {
    Linux,
    MacOs,
    Windows,
}

impl System {
    /// The one that this console runs on.
    pub const THIS: Self = match (cfg!(windows), cfg!(target_os = "macos")) {
        (true, _) => Self::Windows,
        (_, true) => Self::MacOs,
        _ => Self::Linux,
    };

    /// The system that a name asks for, if it does.
    pub fn asked_by(output: &Path) -> Result<Option<Self>, Fault> {
        // A shell completes a folder's name with a slash, and `file_name` leaves that out.
        match extension(&output.file_name().unwrap_or_default().to_string_lossy()).as_str() {
            "exe" => Ok(Some(Self::Windows)),
            "app" => Ok(Some(Self::MacOs)),
            "linux" => Ok(Some(Self::Linux)),
            other if UNWRITABLE.contains(&other) => Err(Fault::in_file(
                output.display().to_string(),
                format!(
                    "export cannot write a .{other}; it writes .exe, .app, .linux, .html and .zip"
                ),
            )),
            _ => Ok(None),
        }
    }

    /// The system that a program is for, by its first bytes.
    pub fn of_program(bytes: &[u8]) -> Option<Self> {
        match bytes {
            [b'M', b'Z', ..] => Some(Self::Windows),
            [0x7f, b'E', b'L', b'F', ..] => Some(Self::Linux),
            // The second is for several processors at once.
            [0xcf, 0xfa, 0xed, 0xfe, ..] | [0xca, 0xfe, 0xba, 0xbe, ..] => Some(Self::MacOs),
            _ => None,
        }
    }

    /// The name, with the ending that a program needs on this system.
    pub fn complete_name(self, output: &Path) -> PathBuf {
        match self {
            _ if Self::asked_by(output) == Ok(Some(self)) => output.to_owned(),
            Self::Linux => output.to_owned(),
            Self::MacOs => output.with_added_extension("app"),
            Self::Windows => output.with_added_extension("exe"),
        }
    }
}

impl fmt::Display for System {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(match self {
            Self::Linux => "Linux",
            Self::MacOs => "macOS",
            Self::Windows => "Windows",
        })
    }
}
