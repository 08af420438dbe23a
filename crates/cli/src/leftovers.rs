//! The temporary files through which a file is replaced, and the removal of those that a kill left behind.

use std::fs::{self, DirEntry, File};
use std::io::{self, Read};
use std::path::Path;
use std::time::Duration;

use tempfile::{Builder, NamedTempFile};

const PREFIX: &str = ".lanista-";
const SUFFIX: &str = ".tmp";
/// Release 0.1.0 named its temporary files as many other programs do, and did not lock them.
const OLD_PREFIX: &str = ".tmp";
const RANDOM_LETTERS: usize = 6;
/// No write takes this long.
const ABANDONED_AFTER: Duration = Duration::from_secs(60);

/// It is locked before anything is written, for as long as its writer lives.
pub fn temporary_in(folder: &Path, builder: &mut Builder<'_, '_>) -> io::Result<NamedTempFile> {
    let file = builder.prefix(PREFIX).suffix(SUFFIX).rand_bytes(RANDOM_LETTERS).tempfile_in(folder)?;
    // Where there are no locks, only age tells.
    let _ = file.as_file().try_lock();
    Ok(file)
}

/// Removes our abandoned temporary files. If the folder `is_ours`, no other program has any there.
pub fn sweep(folder: &Path, is_ours: bool) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        if is_abandoned(&entry, is_ours).unwrap_or(false) {
            // One that cannot be removed does no harm.
            let _ = fs::remove_file(entry.path());
        }
    }
}

fn is_abandoned(entry: &DirEntry, folder_is_ours: bool) -> io::Result<bool> {
    let name = entry.file_name();
    let is_named = |prefix: &str, suffix: &str| {
        let middle = name.to_str().and_then(|name| name.strip_prefix(prefix)?.strip_suffix(suffix));
        middle.is_some_and(|middle| middle.len() == RANDOM_LETTERS && middle.chars().all(|c| c.is_ascii_alphanumeric()))
    };
    let is_locking = is_named(PREFIX, SUFFIX);
    if !(is_locking || is_named(OLD_PREFIX, "")) || !entry.file_type()?.is_file() {
        return Ok(false);
    }
    let (file, metadata) = (File::open(entry.path())?, entry.metadata()?);
    let is_old = metadata.modified()?.elapsed().is_ok_and(|age| age > ABANDONED_AFTER);
    if !is_locking {
        return Ok(is_old && (folder_is_ours || starts_as_a_save(&file)?));
    }
    Ok(match file.try_lock() {
        Ok(()) => is_old || metadata.len() > 0,
        Err(fs::TryLockError::WouldBlock) => false,
        Err(_) => is_old,
    })
}

fn starts_as_a_save(file: &File) -> io::Result<bool> {
    let mut start = Vec::new();
    file.take(40).read_to_end(&mut start)?;
    Ok(String::from_utf8_lossy(&start).split_whitespace().collect::<String>().starts_with(r#"{"format":"lanista-"#))
}
