//! The data folder is the browser's local storage, and any other file that is written is a download.
//!
//! Local storage answers at once, so a write is safe before the frame ends, a full store is known
//! then too, and tabs see each other's work. An item is its time, a space, and its deflated
//! contents in Base64.

use std::{
    io::{self, ErrorKind, Read, Write},
    path::{Path, PathBuf},
};

use base64::prelude::*;
use flate2::{Compression, read::DeflateDecoder, write::DeflateEncoder};
use jiff::Timestamp;
use wasm_bindgen::JsValue;

use super::host;

pub fn data_folder() -> PathBuf {
    "glassbox:".into()
}

fn key(path: &Path) -> Option<&str> {
    path.to_str().filter(|_| path.starts_with(data_folder()))
}

fn failure(thrown: JsValue) -> io::Error {
    io::Error::other(host::reason(thrown))
}

fn item(path: &Path) -> io::Result<(Timestamp, String)> {
    let key = key(path).ok_or(io::Error::other(
        "a browser cannot reach files by name; in Glassbox on a desktop, Share can save the scene \
         with its files inside",
    ))?;
    let item = host::load(key).map_err(failure)?;
    let item = item.ok_or(io::Error::new(ErrorKind::NotFound, "not in this browser"))?;
    let (time, packed) = item.split_once(' ').ok_or(ErrorKind::InvalidData)?;
    Ok((time.parse().map_err(io::Error::other)?, packed.to_owned()))
}

/// The contents, and their length if it is known.
pub fn open(path: &Path) -> io::Result<(impl Read, u64)> {
    let deflated = BASE64_STANDARD.decode(item(path)?.1);
    let deflated = io::Cursor::new(deflated.map_err(io::Error::other)?);
    Ok((DeflateDecoder::new(deflated), 0))
}

pub fn modified(path: &Path) -> Option<Timestamp> {
    Some(item(path).ok()?.0)
}

pub fn list(folder: &Path) -> Vec<PathBuf> {
    let all = host::keys().into_iter().flatten().map(PathBuf::from);
    all.filter(|path| path.parent() == Some(folder)).collect()
}

pub fn make_folder(_: &Path) -> io::Result<()> {
    Ok(())
}

pub fn remove(path: &Path) -> io::Result<()> {
    host::store(key(path).ok_or(ErrorKind::NotFound)?, None).map_err(failure)
}

pub fn real_path(path: &Path) -> PathBuf {
    path.to_owned()
}

pub struct Output {
    path: PathBuf,
    contents: Vec<u8>,
}

impl Output {
    pub fn create(path: &Path) -> io::Result<Self> {
        Ok(Self {
            path: path.to_owned(),
            contents: Vec::new(),
        })
    }

    pub fn commit(self) -> io::Result<()> {
        let Some(key) = key(&self.path) else {
            let name = self.path.file_name().unwrap_or_default();
            host::download(&name.to_string_lossy(), self.contents);
            return Ok(());
        };
        let mut encoder = DeflateEncoder::new(Vec::new(), Compression::new(2));
        encoder.write_all(&self.contents)?;
        let packed = BASE64_STANDARD.encode(encoder.finish()?);
        host::store(key, Some(&format!("{} {packed}", Timestamp::now()))).map_err(failure)
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.contents.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
