//! Names that are constants in the program, as they come back from a worker.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Mutex,
};

use serde::{Deserialize, Deserializer, de::DeserializeOwned};

/// Text that lasts as long as the program. Under this name, serde does not try to borrow it.
pub type Constant = &'static str;

/// For `#[serde(deserialize_with = "interned")]`. Each name is allocated once, and never freed.
pub fn interned<'de, D: Deserializer<'de>, T: Interned>(from: D) -> Result<T, D::Error> {
    T::Owned::deserialize(from).map(T::intern)
}

pub trait Interned {
    type Owned: DeserializeOwned;

    fn intern(owned: Self::Owned) -> Self;
}

impl Interned for Constant {
    type Owned = String;

    fn intern(text: String) -> Self {
        static KNOWN: Mutex<BTreeSet<Constant>> = Mutex::new(BTreeSet::new());
        let mut known = KNOWN
            .lock()
            .expect("nothing panics while it holds the lock");
        let name = known.get(&*text).copied().unwrap_or_else(|| text.leak());
        known.insert(name);
        name
    }
}

impl<T: Interned> Interned for Option<T> {
    type Owned = Option<T::Owned>;

    fn intern(owned: Self::Owned) -> Self {
        owned.map(T::intern)
    }
}

impl<T: Interned> Interned for [T; 2] {
    type Owned = [T::Owned; 2];

    fn intern(owned: Self::Owned) -> Self {
        owned.map(T::intern)
    }
}

impl<V: DeserializeOwned> Interned for BTreeMap<Constant, V> {
    type Owned = BTreeMap<String, V>;

    fn intern(owned: Self::Owned) -> Self {
        let pairs = owned.into_iter();
        pairs
            .map(|(name, value)| (Constant::intern(name), value))
            .collect()
    }
}
