//! What a view can do with teams: field them, save them and delete them.

use bevy::ecs::system::SystemParam;

use super::{
    super::{Soccer, SoccerSetup, TeamSetup},
    Club, Question,
    file::{self, Named, ORIGINAL},
};
use crate::{
    algorithms::soccer::pitch::Team,
    lab::{files, library::Library, scene::Scene, session::Session, words::sentence},
    shell::prelude::*,
};

#[derive(SystemParam)]
pub struct Dugout<'w> {
    pub setup: Res<'w, SoccerSetup>,
    pub club: ResMut<'w, Club>,
    pub controls: ResMut<'w, Controls>,
    pub notices: ResMut<'w, Notices>,
    session: Res<'w, Session>,
    library: Res<'w, Library>,
}

impl Dugout<'_> {
    pub fn read_teams(&mut self) {
        self.club.read(&self.library, self.session.demo());
    }

    /// This side's team as it was when the scene was opened.
    pub fn original(&self, side: Team) -> Named {
        let opened: &SoccerSetup = self.session.opened.get().unwrap_or(&self.setup);
        let (name, team) = (ORIGINAL.into(), opened.team(side).clone());
        Named { name, team }
    }

    /// Starts the match again with this team on that side, and whatever else `adjust` changes.
    pub fn field(
        &mut self,
        side: Team,
        Named { name, team }: Named,
        seed: Option<u64>,
        adjust: fn(&mut SoccerSetup),
    ) {
        let change = move |setup: &mut SoccerSetup| {
            *setup.team_mut(side) = team;
            adjust(setup);
        };
        let scene = self.session.own_timeline().scene();
        let seed = seed.unwrap_or(scene.seed);
        let mut adjusted = self.setup.clone();
        adjust(&mut adjusted);
        // An edit would write over an unsaved team or a situation, where a new scene leaves them in
        // My work.
        let displaces_work = self.club.name_of(self.setup.team(side)).is_none()
            || adjusted.situation.0 != self.setup.situation.0;
        if displaces_work {
            let setup = scene.setup.edited::<Soccer>(|setup| {
                *setup = adjusted;
                change(setup);
            });
            self.controls.send(Request::Replace(Scene {
                title: "A match".into(),
                about: String::new(),
                seed,
                ..scene.afresh(setup.expect("the open scene is soccer's"))
            }));
        } else {
            self.controls.edit::<Soccer>(change);
            self.controls.send(Request::Seed(seed));
        }
        self.controls.send(Request::Play);
        self.notices.done(format!("{name} plays as {side:?}."));
    }

    /// Saves the team, or else asks whether to replace the one that has its name. Gives whether it
    /// was saved.
    pub(super) fn save(&mut self, name: &str, team: TeamSetup) -> bool {
        self.read_teams();
        let saved = Named::new(name, team).and_then(|named| self.save_if_new(named));
        saved.unwrap_or_else(|refusal| {
            self.notices.refused(sentence(&refusal.reason));
            false
        })
    }

    fn save_if_new(&mut self, named: Named) -> Result<bool, Refusal> {
        if let Some((path, _)) = (self.club.saved.iter()).find(|it| it.1.is_called(&named.name)) {
            self.club.question = Some(Question::Replace(path.clone(), named));
            return Ok(false);
        }
        let path = self.library.new_work_file(self.session.demo())?;
        let path = path.with_extension(file::EXTENSION);
        Ok(self.carry_out(Question::Replace(path, named)))
    }

    /// Gives whether it worked.
    pub(super) fn carry_out(&mut self, question: Question) -> bool {
        let done = match question {
            Question::Replace(path, named) => files::write(&path, named.to_ron().as_bytes())
                .map(|()| format!("Saved {}.", named.name)),
            Question::Delete(path) => files::remove(&path).map(|()| "Deleted the team.".into()),
        };
        self.club.question = None;
        self.read_teams();
        match &done {
            Ok(text) => self.notices.done(text),
            Err(refusal) => self.notices.problem(refusal),
        }
        done.is_ok()
    }
}
