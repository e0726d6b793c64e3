//! A scene that holds its models, maps and texts, and so opens anywhere.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
};

use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};

use super::{LARGEST, Scene};
use crate::{
    lab::{files, refusal::Refusal, registry::Registry},
    platform::carried,
};

/// Each file's text, by the name that the scene's settings give it.
pub(super) type Files = BTreeMap<PathBuf, String>;

impl Scene {
    /// With every file that it names read in.
    pub fn carrying(self) -> Result<Self, Refusal> {
        self.with_paths(|path| {
            Ok(carried::hold(
                path,
                files::read_text(path, LARGEST)?.as_bytes(),
            ))
        })
    }

    /// With the settings that name one of `files` reading that.
    pub(super) fn holding(self, files: &Files) -> Result<Self, Refusal> {
        let hold = |path: &Path| Some(carried::hold(path, files.get(path)?.as_bytes()));
        self.with_paths(|path| Ok(hold(path).unwrap_or_else(|| path.to_owned())))
    }

    /// The reverse of [`holding`](Self::holding). A file that is not text stays out.
    pub(super) fn unpacked(&self) -> (Self, Files) {
        let (mut names, mut files) = (Vec::new(), Files::new());
        for (setting, path) in self
            .file_settings()
            .filter(|(_, it)| carried::is_carried(it))
        {
            if let Ok(text) = files::read_text(&path, LARGEST) {
                let mut name = PathBuf::from(files::shown(&path));
                if files.get(&name).is_some_and(|other| *other != text) {
                    name = Path::new(&setting).join(name);
                }
                names.push((setting, super::path_to_ron(&name)));
                files.insert(name, text);
            }
        }
        let setup = self.setup.spliced(&names.into_iter().collect());
        let setup = setup.expect("a file setting takes any path");
        (
            Self {
                setup,
                ..self.clone()
            },
            files,
        )
    }
}

/// As its file's text, which is how a scene goes to a worker and comes back.
impl Serialize for Scene {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let whole = self.clone().carrying().map_err(ser::Error::custom)?;
        serializer.serialize_str(&whole.to_ron())
    }
}

impl<'de> Deserialize<'de> for Scene {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = String::deserialize(deserializer)?;
        Self::parse(&text, "a job's scene", Registry::of_program()).map_err(de::Error::custom)
    }
}
