//! Reading people's files, and writing them so that a failure leaves the old one whole.

use std::{
    fs::File,
    io::{self, BufWriter, Read, Write},
    path::Path,
    time::SystemTime,
};

use atomic_write_file::AtomicWriteFile;

use super::refusal::Refusal;

/// The largest file that is read, in megabytes.
pub const LIMIT_MB: u64 = 256;

/// The text of a UTF-8 file, as [`read_all`] gives it. Errors name the file.
pub fn read_text(path: &Path) -> Result<String, Refusal> {
    let text = File::open(path).map_err(Refusal::from).and_then(read_all);
    text.map_err(|refusal| refusal.within(path.display()))
}

/// All the UTF-8 text of a stream, with no byte-order mark and plain line ends.
pub fn read_all(source: impl Read) -> Result<String, Refusal> {
    let limit = LIMIT_MB << 20;
    let mut bytes = Vec::new();
    if source.take(limit + 1).read_to_end(&mut bytes)? as u64 > limit {
        return Err(Refusal::new(format!(
            "larger than the limit of {LIMIT_MB} MB"
        )));
    }
    let mut text = String::from_utf8(bytes)
        .map_err(|_| Refusal::new("not UTF-8 text; save it as UTF-8 and try again"))?;
    if text.starts_with('\u{feff}') {
        text.remove(0);
    }
    Ok(if text.contains('\r') {
        text.replace("\r\n", "\n").replace('\r', "\n")
    } else {
        text
    })
}

/// Replaces the file at `path` only once `fill` has written all of it. Errors name the file.
pub fn write_with<T>(
    path: &Path,
    fill: impl FnOnce(&mut dyn Write) -> Result<T, Refusal>,
) -> Result<T, Refusal> {
    let write = || {
        let mut file = BufWriter::new(AtomicWriteFile::open(path)?);
        let result = fill(&mut file)?;
        let file = file.into_inner().map_err(io::IntoInnerError::into_error)?;
        file.commit()?;
        Ok(result)
    };
    write().map_err(|refusal: Refusal| refusal.within(format!("cannot write {}", path.display())))
}

pub fn write(path: &Path, contents: &[u8]) -> Result<(), Refusal> {
    write_with(path, |file| Ok(file.write_all(contents)?))
}

/// When the file last changed, if it is there.
pub fn modified(path: &Path) -> Option<SystemTime> {
    path.metadata().ok()?.modified().ok()
}

/// In lower case, and empty if there is none.
pub fn extension(path: &Path) -> String {
    path.extension()
        .unwrap_or_default()
        .to_string_lossy()
        .to_lowercase()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_reads_the_same_however_it_was_saved() {
        assert_eq!(
            read_all("\u{feff}a\r\n\r\nb\rc\n".as_bytes()).unwrap(),
            "a\n\nb\nc\n"
        );
        assert!(
            read_all(&b"caf\xe9"[..])
                .unwrap_err()
                .reason
                .contains("not UTF-8")
        );
    }
}
