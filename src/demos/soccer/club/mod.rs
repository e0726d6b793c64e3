//! The teams that have names: the stock ones, and those that a person has saved.

mod dugout;
pub mod file;
mod panel;

use std::path::{Path, PathBuf};

use self::file::Named;
pub use self::{dugout::Dugout, panel::save_row};
use super::{Soccer, Tactics, TeamSetup};
use crate::{
    algorithms::soccer::stock::Stock,
    lab::{files, library::Library},
    shell::prelude::*,
};

pub(super) fn plugin(app: &mut App) {
    app.show::<Soccer>()
        .resource::<Club>()
        .controls(panel::show);
}

#[derive(Resource, Default)]
pub struct Club {
    /// By name.
    saved: Vec<(PathBuf, Named)>,
    /// Files that cannot be read, which are left as they are.
    damaged: Vec<(PathBuf, Refusal)>,
    is_read: bool,
    question: Option<Question>,
}

/// Something that cannot be undone, and waits for a yes.
#[derive(Clone)]
enum Question {
    Replace(PathBuf, Named),
    Delete(PathBuf),
}

impl Club {
    /// Reads the files afresh, since another window may have changed them.
    fn read(&mut self, library: &Library, demo: &Entry) {
        (self.saved, self.damaged, self.is_read) = (Vec::new(), Vec::new(), true);
        for path in library.own_files(demo, file::EXTENSION) {
            match load(&path) {
                Ok(named) => self.saved.push((path, named)),
                Err(refusal) => self.damaged.push((path, refusal)),
            }
        }
        self.saved
            .sort_by_key(|(_, named)| named.name.to_lowercase());
    }

    /// The stock teams, then the saved ones.
    pub fn teams(&self) -> impl Iterator<Item = Named> {
        let saved = self.saved.iter().map(|(_, named)| named.clone());
        Stock::ALL.into_iter().map(stock).chain(saved)
    }

    pub fn name_of(&self, team: &TeamSetup) -> Option<String> {
        Some(self.teams().find(|named| named.team == *team)?.name)
    }
}

pub fn stock(stock: Stock) -> Named {
    let team = TeamSetup {
        tree: Tactics(stock.tree()),
        ..default()
    };
    let name = stock.name().into();
    Named { name, team }
}

fn load(path: &Path) -> Result<Named, Refusal> {
    let text = files::read_text(path, file::LARGEST)?;
    Named::parse(&text).map_err(|refusal| refusal.within(files::shown(path)))
}
