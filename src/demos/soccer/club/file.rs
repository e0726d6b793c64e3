//! A team with a name, and the file that it is kept in.

use itertools::Itertools;

use super::super::{Soccer, SoccerSetup, TeamSetup, script::TEAM};
use crate::{
    algorithms::soccer::stock::Stock,
    lab::{prelude::*, ron_text, script::compile, setup::Setup},
};

pub const EXTENSION: &str = "team";
pub const LARGEST: Megabytes = Megabytes(1);
/// In characters.
pub const LONGEST_NAME: usize = 24;
/// What a trial calls the team as the scene first had it.
pub const ORIGINAL: &str = "Original";
const VERSION: u32 = 1;

/// A team's file that is opened plays as Orange.
pub const IMPORT: Import<SoccerSetup> = Import {
    extensions: &[EXTENSION],
    limit: LARGEST,
    read: |text, setup| {
        let Named { name, team } = Named::parse(text)?;
        setup.orange = team;
        Ok(vec![format!("{name} plays as Orange.")])
    },
};

#[derive(Debug, Clone, PartialEq)]
pub struct Named {
    pub name: String,
    pub team: TeamSetup,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct TeamFile {
    version: u32,
    name: String,
    team: TeamSetup,
}

impl Named {
    /// Tidies the spaces in the name, and refuses one that a table could not show or tell apart.
    pub fn new(name: &str, team: TeamSetup) -> Result<Self, Refusal> {
        let name = name.split_whitespace().join(" ");
        let mut reserved = Stock::ALL.map(Stock::name).into_iter().chain([ORIGINAL]);
        let is_reserved = reserved.any(|taken| taken.eq_ignore_ascii_case(&name));
        match name.chars().count() {
            0 => Err(Refusal::new("a team needs a name")),
            _ if is_reserved => Err(Refusal::new(format!(
                "{name} is a stock name; choose another"
            ))),
            1..=LONGEST_NAME => Ok(Self { name, team }),
            _ => Err(Refusal::new(format!(
                "a team's name may have at most {LONGEST_NAME} characters"
            ))),
        }
    }

    pub fn is_called(&self, name: &str) -> bool {
        self.name.to_lowercase() == name.to_lowercase()
    }

    pub fn parse(text: &str) -> Result<Self, Refusal> {
        if text.trim().is_empty() {
            return Err(Refusal::new("the file is empty"));
        }
        // Asked first, since a later version may have fields that this one would trip over.
        let version = ron_text::find(text, "version").map(ron_text::parse::<u32>);
        if let Ok(Ok(version)) = version
            && version != VERSION
        {
            return Err(Refusal::new(format!(
                "this team is of version {version}, and this Glassbox reads version {VERSION}"
            )));
        }
        let file: TeamFile = ron_text::parse(text).map_err(|mistake| {
            let (line, column) = ron_text::position(text, mistake.offset);
            Refusal::from(mistake).within(format!("line {line}, column {column}"))
        })?;
        let fielded = Setup::new::<Soccer>(SoccerSetup {
            blue: file.team.clone(),
            ..default()
        });
        let blame = |refusal: Refusal| Refusal::new(refusal.reason.replacen("blue", "team", 1));
        fielded.validate().map_err(blame)?;
        if file.team.is_scripted() {
            compile::check(TEAM, &file.team.script.code).map_err(|fault| {
                Refusal::new(fault.message).within(format!("line {} of its script", fault.line))
            })?;
        }
        Self::new(&file.name, file.team)
    }

    pub fn to_ron(&self) -> String {
        let file = TeamFile {
            version: VERSION,
            name: self.name.clone(),
            team: self.team.clone(),
        };
        ron_text::pretty(&file, 2) + "\n"
    }
}
