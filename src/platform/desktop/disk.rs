//! The computer's own files.

use std::{
    fs::{self, File},
    io::{self, ErrorKind, Read, Write},
    path::{self, Path, PathBuf},
};

use atomic_write_file::AtomicWriteFile;
use jiff::Timestamp;
use same_file::Handle;

pub fn data_folder() -> PathBuf {
    let folders = directories::ProjectDirs::from("", "", "glassbox");
    folders.map_or_else(|| ".glassbox".into(), |dirs| dirs.data_dir().to_owned())
}

/// The contents, and their length if it is known.
pub fn open(path: &Path) -> io::Result<(impl Read, u64)> {
    let file = File::open(path)?;
    let length = file.metadata()?.len();
    Ok((file, length))
}

pub fn modified(path: &Path) -> Option<Timestamp> {
    path.metadata().ok()?.modified().ok()?.try_into().ok()
}

pub fn list(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.map(|entry| entry.path()).collect()
}

pub fn make_folder(folder: &Path) -> io::Result<()> {
    fs::create_dir_all(folder)
}

pub fn remove(path: &Path) -> io::Result<()> {
    fs::remove_file(path)
}

/// Absolute, and past every link, even if there is no file there yet.
pub fn real_path(path: &Path) -> PathBuf {
    const MOST_LINKS: usize = 40;
    let mut path = path::absolute(path).unwrap_or_else(|_| path.to_owned());
    for _ in 0..MOST_LINKS {
        let Ok(next) = fs::read_link(&path) else {
            break;
        };
        path = path.with_file_name(next);
    }
    let beside = || Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?));
    path.canonicalize().ok().or_else(beside).unwrap_or(path)
}

/// A link is followed, a file keeps its mode, and a pipe or a device is written through.
pub enum Output {
    Replacing(AtomicWriteFile),
    Through(Box<dyn Write>),
}

impl Output {
    pub fn create(path: &Path) -> io::Result<Self> {
        // Opening it for writing also refuses a file that is read-only, which renaming would not.
        match File::options().write(true).open(path) {
            Err(error) if error.kind() == ErrorKind::NotFound => {}
            Err(error) => return Err(error),
            Ok(file) if !file.metadata()?.is_file() => return Ok(Self::Through(Box::new(file))),
            Ok(file) => {
                if Handle::stdout().ok() == Some(Handle::from_file(file)?) {
                    return Ok(Self::Through(Box::new(io::stdout())));
                }
            }
        }
        AtomicWriteFile::open(real_path(path)).map(Self::Replacing)
    }

    pub fn commit(self) -> io::Result<()> {
        match self {
            Self::Replacing(file) => file.commit(),
            Self::Through(_) => Ok(()),
        }
    }

    fn sink(&mut self) -> &mut dyn Write {
        match self {
            Self::Replacing(file) => file,
            Self::Through(stream) => stream,
        }
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.sink().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.sink().flush()
    }
}
