//! Files that are held in memory: those that came inside a scene, and those given to a browser.
//!
//! Each has a path, `carried:HASH/NAME`, that settings name like any other. The same contents get
//! the same path in every process. They are kept until the program ends, since an undo may need one.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
    sync::{Arc, LazyLock, RwLock},
};

use xxhash_rust::xxh3::xxh3_128;

const PREFIX: &str = "carried:";
const UNPOISONED: &str = "nothing panics while it holds the lock";

static HELD: LazyLock<RwLock<BTreeMap<u128, Arc<[u8]>>>> = LazyLock::new(RwLock::default);

/// Only the last part of `name` is kept.
pub fn hold(name: &Path, contents: &[u8]) -> PathBuf {
    let hash = xxh3_128(contents);
    let mut held = HELD.write().expect(UNPOISONED);
    held.entry(hash).or_insert_with(|| contents.into());
    let name = name.file_name().unwrap_or("file".as_ref()).display();
    format!("{PREFIX}{hash:032x}/{name}").into()
}

/// The hash in a path, if it is that of a carried file. No such path is ever looked for on a disk.
pub fn hash(path: &Path) -> Option<u128> {
    let (digits, _) = path.to_str()?.strip_prefix(PREFIX)?.split_once('/')?;
    u128::from_str_radix(digits, 16).ok()
}

pub fn is_carried(path: &Path) -> bool {
    hash(path).is_some()
}

pub fn contents(path: &Path) -> Option<Arc<[u8]>> {
    HELD.read().expect(UNPOISONED).get(&hash(path)?).cloned()
}
