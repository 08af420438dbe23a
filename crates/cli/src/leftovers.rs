//! The temporary files through which a file is replaced, and the removal of those that a kill left behind.

use std::fs::{self, DirEntry, File};
use std::io;
use std::path::Path;
use std::time::Duration;

use tempfile::{Builder, NamedTempFile};

const PREFIX: &str = ".lanista-";
const SUFFIX: &str = ".tmp";
const RANDOM_LETTERS: usize = 6;
/// No write takes this long.
const ABANDONED_AFTER: Duration = Duration::from_secs(60);

/// A new temporary file. It is locked before anything is written and for as long as its writer lives, which is how
/// [`sweep`] knows to leave it.
pub fn temporary_in(folder: &Path, builder: &mut Builder<'_, '_>) -> io::Result<NamedTempFile> {
    let file = builder.prefix(PREFIX).suffix(SUFFIX).rand_bytes(RANDOM_LETTERS).tempfile_in(folder)?;
    // On a file system without locks, a sweep goes by the file's age alone.
    let _ = file.as_file().try_lock();
    Ok(file)
}

/// Removes our abandoned temporary files.
pub fn sweep(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        if is_abandoned(&entry).unwrap_or(false) {
            // One that cannot be removed does no harm.
            let _ = fs::remove_file(entry.path());
        }
    }
}

fn is_abandoned(entry: &DirEntry) -> io::Result<bool> {
    let name = entry.file_name();
    let middle = name.to_str().and_then(|name| name.strip_prefix(PREFIX)?.strip_suffix(SUFFIX));
    let is_ours = middle
        .is_some_and(|middle| middle.len() == RANDOM_LETTERS && middle.chars().all(|c| c.is_ascii_alphanumeric()));
    if !is_ours || !entry.file_type()?.is_file() {
        return Ok(false);
    }
    let (file, metadata) = (File::open(entry.path())?, entry.metadata()?);
    let is_old = metadata.modified()?.elapsed().is_ok_and(|age| age > ABANDONED_AFTER);
    Ok(match file.try_lock() {
        // An empty file that is not locked may be one whose writer is just about to lock it.
        Ok(()) => is_old || metadata.len() > 0,
        Err(fs::TryLockError::WouldBlock) => false,
        Err(_) => is_old,
    })
}
