//! Arguments that several commands share.

use bevy::math::UVec2;

use crate::{
    lab::{
        library::Library,
        refusal::Refusal,
        scene::{LAST_TICK, Scene},
    },
    shell::capture::LARGEST_SIDE,
};

pub const SCENE_HELP: &str = "A scene file, a bundled name such as tennis/lobs, or a demo's id";

#[derive(clap::Args)]
pub struct SceneArgs {
    #[arg(help = SCENE_HELP)]
    scene: String,
    #[command(flatten)]
    overrides: Overrides,
}

impl SceneArgs {
    pub fn load(&self, library: &Library) -> Result<Scene, Refusal> {
        self.overrides.apply(library.scene(&self.scene)?)
    }
}

#[derive(clap::Args)]
pub struct Overrides {
    /// Use this seed
    #[arg(long, value_name = "N", requires = "scene")]
    seed: Option<u64>,
    /// Change a setting; VALUE is RON, and text needs no quotes
    #[arg(long, value_name = "PATH=VALUE", value_parser = assignment, requires = "scene")]
    set: Vec<(String, String)>,
}

impl Overrides {
    pub fn apply(&self, scene: Scene) -> Result<Scene, Refusal> {
        let changes = scene.setup.read_changes(&self.set);
        changes
            .and_then(|changes| scene.varied(self.seed, &changes))
            .map_err(|refusal| refusal.within("--set"))
    }
}

pub fn assignment(text: &str) -> Result<(String, String), String> {
    let (path, value) = text
        .split_once('=')
        .ok_or("expected PATH=VALUE, such as apex=5")?;
    Ok((path.trim().to_owned(), value.to_owned()))
}

pub fn tick() -> clap::builder::RangedU64ValueParser {
    clap::value_parser!(u64).range(..=LAST_TICK)
}

/// `WxH`.
pub fn size(text: &str) -> Result<UVec2, String> {
    let sides = text.split_once(['x', 'X', '×']);
    let size =
        sides.and_then(|(w, h)| Some(UVec2::new(w.trim().parse().ok()?, h.trim().parse().ok()?)));
    size.ok_or_else(|| "expected WIDTHxHEIGHT, such as 4x3".to_owned())
}

/// `WxH` for a window or a picture.
pub fn pixels(text: &str) -> Result<UVec2, String> {
    let fits = |size: &UVec2| size.min_element() >= 1 && size.max_element() <= LARGEST_SIDE;
    Some(size(text)?)
        .filter(fits)
        .ok_or(format!("each side must be from 1 to {LARGEST_SIDE}"))
}
