//! Loading a module's library, and refusing one that this program could not safely call.

#![allow(unsafe_code)]

use std::{
    env::consts::DLL_SUFFIX,
    ffi::CStr,
    fs,
    io::Write,
    path::{Path, PathBuf},
    time::Duration,
};

use anyhow::{Context, Result, ensure};
use libloading::Library;
use object::Object;
use sconce_module::boundary::{FINGERPRINT_SYMBOL, Fingerprint, FingerprintEntry, Maker, OPEN_SYMBOL, OpenEntry};

use super::host;
use crate::{bounded, home};

const MAX_LIBRARY_MIB: u64 = 2 << 10;
/// An older copy has long been loaded. Deleting it then does no harm, or on Windows, fails.
const COPY_LIFE: Duration = Duration::from_secs(600);

pub fn load(path: &Path) -> Result<&'static dyn Maker> {
    let bytes = bounded::read(path, MAX_LIBRARY_MIB)?;
    check_exports(&bytes)?;
    let copy = copy_of(&bytes).context("cannot copy it to the cache")?;

    // SAFETY: this runs the library's own set-up, which the user has vouched for by naming it. It is leaked, as
    // threads, vtables and strings of its own outlive any use of it.
    let library = &*Box::leak(Box::new(unsafe { Library::new(copy) }?));
    // SAFETY: every version of Sconce gives this symbol this C signature, and has it return a string that lasts.
    let fingerprint = unsafe { CStr::from_ptr(library.get::<FingerprintEntry>(FINGERPRINT_SYMBOL.as_bytes())?()) };
    check_fingerprint(&Fingerprint::parse(&fingerprint.to_string_lossy()))?;

    // SAFETY: the same compiler has built both sides from the same definitions, so they agree on every type that
    // crosses. `export!` has checked this signature, and has the module use the allocator that this program does.
    let open = unsafe { library.get::<OpenEntry>(OPEN_SYMBOL.as_bytes()) }?;
    Ok(host::welcome(*open))
}

/// The system would run code of any library, and crash on one that is cut short.
fn check_exports(bytes: &[u8]) -> Result<()> {
    let exports = object::File::parse(bytes).and_then(|file| file.exports());
    let exports = exports.ok().context("it is not a dynamic library, or is cut short")?;
    let is_ours = exports.iter().any(|export| export.name() == FINGERPRINT_SYMBOL.as_bytes());
    ensure!(is_ours, "it is not a Sconce module: its source needs `sconce_module::export!`");
    Ok(())
}

fn check_fingerprint(theirs: &Fingerprint) -> Result<()> {
    let ours = Fingerprint::own();
    let again = "build it again against the source of this Sconce";
    ensure!(theirs.api == ours.api, "it is for API {}, and this is API {}; {again}", theirs.api, ours.api);
    ensure!(
        theirs.compiler == ours.compiler,
        "it was built by {}, and this program by {}; build both with one compiler",
        theirs.compiler,
        ours.compiler
    );
    ensure!(
        theirs.layout == ours.layout,
        "its type layout is {}, and this program's {}; {again}",
        theirs.layout,
        ours.layout
    );
    Ok(())
}

/// The system loads a name only once, and Windows would keep cargo from replacing the original.
fn copy_of(bytes: &[u8]) -> Result<PathBuf> {
    let folder = std::path::absolute(home::cache().context(home::HOMELESS)?.join("modules"))?;
    fs::create_dir_all(&folder)?;
    for old in fs::read_dir(&folder)?.flatten() {
        if old
            .metadata()
            .and_then(|about| about.modified())
            .is_ok_and(|at| at.elapsed().is_ok_and(|age| age > COPY_LIFE))
        {
            let _ = fs::remove_file(old.path());
        }
    }
    let mut copy = tempfile::Builder::new().prefix("game-").suffix(DLL_SUFFIX).tempfile_in(folder)?;
    copy.write_all(bytes)?;
    Ok(copy.keep()?.1)
}
