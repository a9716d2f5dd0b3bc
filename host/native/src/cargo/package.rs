//! Gets a Rust cart's source ready for cargo, with the console's own SDK beside it.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

use cartwheel_core::{Fault, Files};
use cartwheel_formats::paths::CARGO_MANIFEST as MANIFEST;
use cartwheel_runtime::rust::{is_for_other_target, source_hash};
use include_dir::{Dir, include_dir};
use toml_edit::{DocumentMut, Item, Table, value};

use crate::home::cache_folder;

static SDK_SOURCE: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../sdk/src");
static SDK_FONTS: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../sdk/fonts");
const SDK_MANIFEST: &str = include_str!("../../../../sdk/Cargo.toml");

/// Where the SDK is written, within a cart.
pub(super) const SDK_FOLDER: &str = ".cartwheel/sdk";
/// Where a cart is copied when it cannot be built where it is.
const COPY_FOLDER: &str = ".cartwheel/copy";

/// A cart that is ready for cargo.
pub(super) struct Package {
    /// Where cargo runs.
    pub folder: PathBuf,
    /// Where it builds, unless that is left to cargo.
    pub target: Option<PathBuf>,
    /// Which of several programs is the cart.
    pub default_run: Option<String>,
    /// Whether the author has asked for debug information.
    pub has_debug_info: bool,
}

/// Writes what the build needs under `folder`. `sources` are those of `files` that the build reads.
///
/// Cargo runs in `folder` itself, unless the source is not what the folder holds (a test script edited
/// it) or its SDK is not there (it is a shipped cart, copied out of the checkout). Then a copy is
/// built, so that the author's own files are never changed.
pub(super) fn prepare(folder: &Path, files: &Files, sources: &Files) -> Result<Package, Fault> {
    let mut manifest = parse(files)?;
    let on_disk = |(path, bytes): (&str, &std::sync::Arc<[u8]>)| {
        fs::read(folder.join(path)).is_ok_and(|disk| *disk == **bytes)
    };
    let setting =
        |path: &[&str]| path.iter().try_fold(manifest.as_item(), |item, key| item.get(key));
    let sdk = setting(&["dependencies", "cartwheel-sdk", "path"]).and_then(Item::as_str);
    let sdk_found =
        sdk.is_some_and(|path| path != SDK_FOLDER && folder.join(path).join(MANIFEST).exists());
    let mut package = Package {
        folder: folder.to_owned(),
        target: shared_target(folder).filter(|_| !sdk_found),
        default_run: setting(&["package", "default-run"]).and_then(Item::as_str).map(str::to_owned),
        has_debug_info: setting(&["profile", "dev", "debug"])
            .is_some_and(|debug| debug.as_bool() != Some(false) && debug.as_integer() != Some(0)),
    };
    let cannot_write = |error| Fault::new(format!("cannot write to {}: {error}", folder.display()));
    if !sdk_found {
        write_sdk(&package).map_err(cannot_write)?;
    }
    if (sdk_found || sdk.is_none_or(|path| path == SDK_FOLDER)) && sources.iter().all(on_disk) {
        return Ok(package);
    }
    relocate(&mut manifest, folder, files, sdk_found);
    let copy = files.with(MANIFEST, manifest.to_string().as_bytes());
    // With the cart's own target folder, the copy finds its dependencies compiled.
    let copy = copy.with(".cargo/config.toml", &b"build.target-dir = \"../../target\"\n"[..]);
    package.folder = folder.join(COPY_FOLDER);
    mirror(&copy, &package.folder).map_err(cannot_write)?;
    if !sdk_found {
        write_sdk(&package).map_err(cannot_write)?;
    }
    Ok(package)
}

/// The target folder of all carts that use this SDK, unless cargo has been told of another.
fn shared_target(folder: &Path) -> Option<PathBuf> {
    let is_named = ["CARGO_TARGET_DIR", "CARGO_BUILD_TARGET_DIR"]
        .iter()
        .any(|name| env::var_os(name).is_some());
    let names_one = |above: &Path| {
        fs::read_to_string(above.join(".cargo/config.toml"))
            .is_ok_and(|text| text.contains("target-dir"))
    };
    if is_named || folder.ancestors().any(names_one) {
        return None;
    }
    Some(cache_folder()?.join(format!("target-{:016x}", source_hash(&sdk_files()))))
}

fn write_sdk(package: &Package) -> io::Result<()> {
    let folder = package.folder.join(SDK_FOLDER);
    mirror(&sdk_files(), &folder)?;
    // Cargo takes every cart's copy for the same package, and compiles it again only if it looks newer.
    if package.target.is_some() {
        let date = fs::metadata(env::current_exe()?)?.modified()?;
        for path in sdk_files().paths() {
            fs::File::options().write(true).open(folder.join(path))?.set_modified(date)?;
        }
    }
    Ok(())
}

/// The path that a compiler's name for a file stands for: within the package if it is there, and
/// otherwise from the root. A relative name is from the package's workspace, which is somewhere above.
pub(crate) fn resolve(package: &Path, file: &str) -> String {
    let Some(full) = package.ancestors().find_map(|root| dunce::canonicalize(root.join(file)).ok())
    else {
        return file.to_owned();
    };
    let own = dunce::canonicalize(package).ok().and_then(|package| full.strip_prefix(package).ok());
    own.unwrap_or(&full).to_string_lossy().replace('\\', "/")
}

/// What to tell someone who has made a Rust cart in a folder that is inside a workspace.
pub fn workspace_advice(folder: &Path) -> Option<String> {
    let folder = dunce::canonicalize(folder).ok()?;
    let is_root = |above: &&Path| {
        let manifest = fs::read_to_string(above.join(MANIFEST)).unwrap_or_default();
        manifest.parse::<DocumentMut>().is_ok_and(|manifest| manifest.contains_key("workspace"))
    };
    let root = folder.ancestors().skip(1).find(is_root)?;
    let path = value(folder.strip_prefix(root).ok()?.to_string_lossy().replace('\\', "/"));
    Some(format!(
        "It is a workspace of its own, so add {path} to `exclude` under [workspace] in {}",
        root.join(MANIFEST).display()
    ))
}

fn parse(files: &Files) -> Result<DocumentMut, Fault> {
    let bytes = files.read(MANIFEST).map_err(Fault::new)?;
    let text = cartwheel_core::text::decode(MANIFEST, bytes)?;
    text.parse().map_err(|error: toml_edit::TomlError| {
        let line = cartwheel_core::text::line_at(&text, error.span().map_or(0, |span| span.start));
        Fault::at(MANIFEST, line, error.message())
    })
}

/// Makes a manifest stand alone in [`COPY_FOLDER`].
fn relocate(manifest: &mut DocumentMut, folder: &Path, files: &Files, sdk_found: bool) {
    manifest.remove("dev-dependencies");
    let dependencies = manifest.get_mut("dependencies").and_then(Item::as_table_like_mut);
    for (name, dependency) in dependencies.into_iter().flat_map(|table| table.iter_mut()) {
        let Some(path) = dependency.get("path").and_then(Item::as_str) else { continue };
        let member = Files::normalise(&format!("{path}/{MANIFEST}"));
        if name == "cartwheel-sdk" && !sdk_found {
            dependency["path"] = value(SDK_FOLDER);
        } else if !member.is_ok_and(|member| files.peek(&member).is_some()) {
            dependency["path"] = value(&*folder.join(path).to_string_lossy());
        }
    }
    // Another version is another package to cargo, which would otherwise take one for the other.
    if let Some(package) = manifest.get_mut("package").and_then(Item::as_table_like_mut) {
        package.insert("version", value("0.0.0-copy"));
    }
    leave_workspace(manifest);
}

/// Gives a manifest what a workspace round it would have given.
fn leave_workspace(manifest: &mut DocumentMut) {
    if !manifest.contains_key("profile") {
        let mut profiles = Table::new();
        profiles.set_implicit(true);
        // Computer players need the speed.
        let dev = Table::from_iter([("opt-level", value(2)), ("debug", value(false))]);
        profiles.insert("dev", dev.into());
        manifest.insert("profile", profiles.into());
    }
    manifest.entry("workspace").or_insert(Table::new().into());
}

/// A copy of a Rust cart that builds in any folder, for `cartwheel new DIR --from CART`.
pub fn standalone(files: &Files) -> Result<Files, Fault> {
    let mut manifest = parse(files)?;
    let sdk = manifest.get_mut("dependencies").and_then(|all| all.get_mut("cartwheel-sdk"));
    if let Some(path) = sdk.and_then(|sdk| sdk.as_table_like_mut()?.get_mut("path")) {
        *path = value(SDK_FOLDER);
    }
    if !files.paths().any(|path| path.ends_with(".rs") && is_for_other_target(path)) {
        manifest.remove("dev-dependencies");
    }
    leave_workspace(&mut manifest);
    Ok(with_sdk(&files.with(MANIFEST, manifest.to_string().as_bytes())))
}

/// A new cart's files with the SDK among them, so that cargo and an editor work before the cart has
/// been run.
pub(super) fn with_sdk(files: &Files) -> Files {
    let sdk = sdk_files();
    let sdk = sdk.iter().map(|(path, bytes)| (format!("{SDK_FOLDER}/{path}"), bytes.clone()));
    let own = files.iter().map(|(path, bytes)| (path.to_owned(), bytes.clone()));
    let ignored = (".gitignore".to_owned(), b"/target\n/.cartwheel\n"[..].into());
    [ignored].into_iter().chain(own).chain(sdk).collect()
}

/// The SDK as a package that stands alone.
fn sdk_files() -> Files {
    let mut manifest: DocumentMut = SDK_MANIFEST.parse().expect("the SDK was built from it");
    manifest.remove("dev-dependencies");
    let mut files = vec![(MANIFEST.to_owned(), manifest.to_string().into_bytes())];
    let mut folders = vec![("src", &SDK_SOURCE), ("fonts", &SDK_FONTS)];
    while let Some((root, folder)) = folders.pop() {
        folders.extend(folder.dirs().map(|inner| (root, inner)));
        let path = |file: &include_dir::File| {
            format!("{root}/{}", file.path().display()).replace('\\', "/")
        };
        files.extend(folder.files().map(|file| (path(file), file.contents().to_vec())));
    }
    files.into_iter().collect()
}

/// Makes `folder` hold these files. Those that are right already are not touched, so that cargo
/// does not compile them again.
fn mirror(files: &Files, folder: &Path) -> io::Result<()> {
    for (path, bytes) in files.iter() {
        let path = folder.join(path);
        if !fs::read(&path).is_ok_and(|old| *old == **bytes) {
            fs::create_dir_all(path.parent().unwrap_or(folder))?;
            fs::write(path, bytes)?;
        }
    }
    remove_strays(files, folder, "src")
}

/// A source file that is gone must go here too: `x.rs` beside a new `x/mod.rs` is an error.
fn remove_strays(files: &Files, root: &Path, folder: &str) -> io::Result<()> {
    for entry in fs::read_dir(root.join(folder)).into_iter().flatten() {
        let entry = entry?;
        let path = format!("{folder}/{}", entry.file_name().to_string_lossy());
        if entry.file_type()?.is_dir() {
            remove_strays(files, root, &path)?;
        } else if files.get(&path).is_none() {
            fs::remove_file(entry.path())?;
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn writing_the_sdk_again_touches_only_what_differs() {
        let folder = tempfile::tempdir().unwrap();
        let path = |name| folder.path().join(name);
        mirror(&sdk_files(), folder.path()).unwrap();
        let long_ago = std::time::SystemTime::UNIX_EPOCH;
        fs::File::options()
            .write(true)
            .open(path("src/lib.rs"))
            .unwrap()
            .set_modified(long_ago)
            .unwrap();
        fs::write(path("src/cart.rs"), "older").unwrap();
        fs::write(path("src/gfx.rs"), "stray").unwrap();

        mirror(&sdk_files(), folder.path()).unwrap();
        assert_eq!(fs::metadata(path("src/lib.rs")).unwrap().modified().unwrap(), long_ago);
        assert!(fs::read_to_string(path("src/cart.rs")).unwrap().contains("pub trait Cart"));
        assert!(!path("src/gfx.rs").exists());
    }
}
