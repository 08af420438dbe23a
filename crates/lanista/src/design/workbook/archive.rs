//! The zip file around a workbook, measured before anything in it is parsed.

use std::io::{self, Cursor, Read};

use zip::ZipArchive;

use super::markup::BySheet;
use super::{MOST_BYTES, fault, ods, too_large, unreadable, xlsx};
use crate::Result;
use crate::design::Roster;
use crate::error::check_size;

const PICTURE_FOLDERS: [&str; 3] = ["xl/media/", "Pictures/", "Thumbnails/"];

pub(super) enum Format {
    Xlsx,
    Ods,
}

/// The format and the markup of a workbook that is within the limits.
pub(super) fn open(bytes: &[u8]) -> Result<(Format, BySheet)> {
    if !bytes.starts_with(b"PK") {
        return Err(fault("this workbook is an old .xls file, or has a password")
            .suggest("save it as .xlsx, .ods or CSV, with no password"));
    }
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(unreadable)?;
    let (mut pictures, mut others) = (0, 0);
    for index in 0..archive.len() {
        let part = archive.by_index(index).map_err(unreadable)?;
        let is_a_picture = PICTURE_FOLDERS.iter().any(|folder| part.name_raw().starts_with(folder.as_bytes()));
        // The size that a zip file states may be false.
        let most = if is_a_picture { MOST_BYTES } else { Roster::MOST_BYTES };
        let size = io::copy(&mut part.take(most as u64 + 1), &mut io::sink()).map_err(unreadable)?;
        *(if is_a_picture { &mut pictures } else { &mut others }) += size as usize;
        if others > Roster::MOST_BYTES {
            return Err(too_large());
        }
        check_size("with its pictures, the workbook", pictures, MOST_BYTES)?;
    }
    let mut part = |name: &str| {
        let mut text = String::new();
        if let Ok(mut part) = archive.by_name(name) {
            part.read_to_string(&mut text).map_err(unreadable)?;
        }
        Ok(text)
    };
    match part("content.xml")? {
        content if content.is_empty() => Ok((Format::Xlsx, xlsx::markup(part)?)),
        content => Ok((Format::Ods, ods::markup(&content)?)),
    }
}
