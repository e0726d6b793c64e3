//! Writing to whatever a path names, and never to an input.

use std::{
    fs::File,
    io::{self, BufWriter, ErrorKind, Write},
    path::{Path, PathBuf},
};

use atomic_write_file::AtomicWriteFile;
use same_file::Handle;

use super::real_path;
use crate::lab::refusal::Refusal;

/// Replaces the file at `path` only once `fill` has written all of it. A link is followed, the
/// file keeps its mode, and a pipe or a device is written through. Errors name the file.
pub fn write_with<T>(
    path: &Path,
    fill: impl FnOnce(&mut dyn Write) -> Result<T, Refusal>,
) -> Result<T, Refusal> {
    let write = || match open_stream(path)? {
        Some(stream) => Ok(buffered(stream, fill)?.1),
        None => {
            let (file, result) = buffered(AtomicWriteFile::open(real_path(path))?, fill)?;
            file.commit()?;
            Ok(result)
        }
    };
    write().map_err(|refusal: Refusal| refusal.within(format!("cannot write {}", path.display())))
}

pub fn write(path: &Path, contents: &[u8]) -> Result<(), Refusal> {
    write_with(path, |file| Ok(file.write_all(contents)?))
}

/// Refuses an output that is one of the inputs or another of the outputs, under any name.
pub fn check_outputs(outputs: &[&Path], inputs: &[PathBuf]) -> Result<(), Refusal> {
    for (index, output) in outputs.iter().enumerate() {
        let why = if inputs.iter().any(|input| is_same(output, input)) {
            "is read by this run, and writing to it would destroy it"
        } else if outputs[..index].iter().any(|other| is_same(output, other)) {
            "is named for two outputs"
        } else {
            continue;
        };
        let name = output.display();
        return Err(Refusal::new(format!("{name} {why}; choose another name")));
    }
    Ok(())
}

/// Whether two names are for one ordinary file, which may not be there yet.
fn is_same(a: &Path, b: &Path) -> bool {
    if a.exists() || b.exists() {
        return a.is_file() && b.is_file() && same_file::is_same_file(a, b).unwrap_or(false);
    }
    real_path(a) == real_path(b)
}

/// What is at `path`, if it must be written through and not replaced. Opening it for writing also
/// refuses a file that is read-only, which renaming over it would not.
fn open_stream(path: &Path) -> io::Result<Option<Box<dyn Write>>> {
    let file = match File::options().write(true).open(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
        opened => opened?,
    };
    Ok(if !file.metadata()?.is_file() {
        Some(Box::new(file))
    } else if Handle::stdout().ok() == Some(Handle::from_file(file)?) {
        Some(Box::new(io::stdout()))
    } else {
        None
    })
}

fn buffered<W: Write, T>(
    sink: W,
    fill: impl FnOnce(&mut dyn Write) -> Result<T, Refusal>,
) -> Result<(W, T), Refusal> {
    let mut sink = BufWriter::new(sink);
    let result = fill(&mut sink)?;
    sink.flush()?;
    Ok((sink.into_parts().0, result))
}
