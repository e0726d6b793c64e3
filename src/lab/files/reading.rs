//! The one place where bytes become text.

use std::{io::Read, path::Path};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};

use super::shown;
use crate::{
    lab::refusal::Refusal,
    platform::{carried, disk},
};

/// The size beyond which a reader refuses its input.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Megabytes(pub u64);

impl Megabytes {
    pub(in crate::lab) fn bytes(self) -> u64 {
        self.0 << 20
    }

    pub(in crate::lab) fn check(self, bytes: u64) -> Result<(), Refusal> {
        if bytes > self.bytes() {
            let reason = format!("larger than the limit of {} MB", self.0);
            return Err(Refusal::new(reason));
        }
        Ok(())
    }
}

/// The text of a file, as [`read_all`] gives it. Errors name the file.
pub fn read_text(path: &Path, limit: Megabytes) -> Result<String, Refusal> {
    let text = read_bytes(path, limit).and_then(to_text);
    text.map_err(|refusal| refusal.within(shown(path)))
}

pub fn read_bytes(path: &Path, limit: Megabytes) -> Result<Vec<u8>, Refusal> {
    if carried::is_carried(path) {
        let contents = carried::contents(path);
        return take(
            &*contents.ok_or(Refusal::new("it is not inside the scene"))?,
            limit,
        );
    }
    let (file, length) = disk::open(path)?;
    limit.check(length)?;
    take(file, limit)
}

/// All the text of a stream, in whatever encoding, with no byte-order mark and plain line ends.
pub fn read_all(source: impl Read, limit: Megabytes) -> Result<String, Refusal> {
    to_text(take(source, limit)?)
}

fn take(source: impl Read, limit: Megabytes) -> Result<Vec<u8>, Refusal> {
    let mut bytes = Vec::new();
    limit.check(source.take(limit.bytes() + 1).read_to_end(&mut bytes)? as u64)?;
    Ok(bytes)
}

fn to_text(bytes: Vec<u8>) -> Result<String, Refusal> {
    let mut text = String::from_utf8(bytes).unwrap_or_else(|error| decode(error.as_bytes()));
    if text.contains('\0') {
        return Err(Refusal::new(
            "not plain text; save it as text in UTF-8 and try again",
        ));
    }
    if text.starts_with('\u{feff}') {
        text.remove(0);
    }
    Ok(if text.contains('\r') {
        text.replace("\r\n", "\n").replace('\r', "\n")
    } else {
        text
    })
}

/// A byte-order mark, such as UTF-16's, overrules the detector.
fn decode(bytes: &[u8]) -> String {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    let (text, ..) = detector.guess(None, Utf8Detection::Deny).decode(bytes);
    text.into_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(bytes: &[u8]) -> Result<String, Refusal> {
        read_all(bytes, Megabytes(1))
    }

    #[test]
    fn text_reads_the_same_however_it_was_saved() {
        let marked = "\u{feff}Français\r\n\r\nau café\rà midi\n";
        let wide = |order: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(order).collect();
        let saved: [Vec<u8>; 4] = [
            marked.into(),
            wide(u16::to_le_bytes),
            wide(u16::to_be_bytes),
            b"Fran\xe7ais\n\nau caf\xe9\n\xe0 midi\n".into(),
        ];
        for bytes in saved {
            assert_eq!(read(&bytes).unwrap(), "Français\n\nau café\nà midi\n");
        }
    }

    #[test]
    fn what_is_not_text_or_is_too_large_is_refused() {
        let workbook = read(b"PK\x03\x04\x14\0\x06\0\xe9").unwrap_err();
        assert!(workbook.reason.contains("not plain text"));
        let endless = read_all(std::io::repeat(b'a'), Megabytes(1)).unwrap_err();
        assert!(endless.reason.contains("limit of 1 MB"));
    }
}
