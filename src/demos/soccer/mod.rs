//! Soccer: edit a team's decision tree while it plays, and see what each edit causes.

mod ball;
mod chain;
mod chronicle;
mod club;
mod colours;
mod contest;
mod counterfactual;
mod counterfactual_panel;
mod deciding;
mod editor;
mod findings;
mod fixture;
#[cfg(test)]
mod forced;
mod kicking;
mod layout;
#[cfg(test)]
mod match_tests;
mod narration;
mod node_menu;
mod pitch;
mod players;
mod possession;
mod referee;
mod report;
mod running;
mod script;
mod selection;
mod sim;
mod survey;
#[cfg(test)]
mod tactics_tests;
mod team_sheet;
mod teams;
#[cfg(test)]
mod tests;
mod tiring;
mod trial;
mod view;

use crate::{
    algorithms::soccer::{
        TICKS_A_SECOND,
        pitch::{Shirt, Situation, Team},
        stock::Stock,
        tree::Tree,
    },
    lab::{contest::Contest, prelude::*},
};

pub struct Soccer;

impl Demo for Soccer {
    const INFO: Info = Info {
        title: "Soccer",
        line: "Edit a team's mind, and see why",
        group: Group::Creatures,
        length: Length::ToTheEnd,
        keys: &[
            ("Click a player", "Light their path through the tree"),
            ("1 to 5", "Choose a player by shirt"),
            ("Drag", "Pause, and move a player or the ball"),
            ("Click a node", "Change, add, remove, swap or fold"),
            ("E", "Show or hide the tree"),
        ],
        bundled: bundled!(
            "soccer",
            [
                "match",
                "after-you",
                "your-team",
                "loose-ball",
                "two-against-one",
                "counter-attack",
                "lone-striker"
            ]
        ),
    };
    const TOPICS: &str =
        "football, decision tree, behaviour tree, artificial intelligence, AI, cause, statistics";
    const SIMULATION: fn(&mut App) = sim::plugin;
    const VIEW: &[fn(&mut App)] = &[
        selection::plugin,
        view::plugin,
        editor::plugin,
        club::plugin,
        trial::plugin,
        findings::plugin,
        possession::plugin,
        counterfactual_panel::plugin,
    ];
    const IMPORT: Option<Import<SoccerSetup>> = Some(club::file::IMPORT);
    const CONTEST: Option<Contest> = Some(fixture::CONTEST);

    type Setup = SoccerSetup;
    type State = SoccerState;
    type Action = SoccerAction;

    fn check(setup: &SoccerSetup) -> Result<(), Refusal> {
        for (path, team) in [("blue.tree", &setup.blue), ("orange.tree", &setup.orange)] {
            let checked = team.tree.0.check();
            checked.map_err(|fault| Refusal::of(path, fault))?;
        }
        let checked = setup.situation.0.iter().try_for_each(Situation::check);
        checked.map_err(|fault| Refusal::of("situation", fault))
    }
}

#[derive(States, Reflect, Debug, Clone, Copy, PartialEq, Eq, Hash, Default, Serialize)]
pub enum SoccerState {
    #[default]
    Playing,
    FullTime,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum SoccerAction {
    PlacePlayer(Shirt, Vec2),
    PlaceBall(Vec2),
    /// One player decides by another tree, up to the tick `until`.
    Overrule {
        player: Shirt,
        tree: Tree,
        until: u32,
    },
}

#[derive(Resource, Reflect, Debug, Clone, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct SoccerSetup {
    /// The tree is shown beside the pitch.
    #[reflect(@Section::folded("Match"), @Setting::new("Show the tree").view())]
    pub show_tree: bool,
    /// How long the match lasts.
    #[reflect(@Setting::new("Length").range(0.25, 30.0).unit("minutes").logarithmic())]
    pub minutes: f64,
    /// How fast sprinting drains a player, who then slows and loses more tackles. At 0 nobody tires.
    #[reflect(@Setting::new("Tiredness").range(0.0, 3.0))]
    pub tiredness: f32,
    /// A carrier may loft the ball over opponents, to a team-mate with room.
    #[reflect(@Setting::new("Long passes"))]
    pub long_passes: bool,
    /// Where the players and the ball start, in place of a kick-off.
    #[reflect(@Setting::authored())]
    pub situation: Start,
    #[reflect(@Section::folded("Blue"))]
    pub blue: TeamSetup,
    #[reflect(@Section::folded("Orange"))]
    pub orange: TeamSetup,
}

#[derive(Reflect, Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct TeamSetup {
    /// What gives each player a role.
    #[reflect(@Setting::new("Roles from").live())]
    pub mind: Mind,
    /// The script that gives each player a role, in place of the tree.
    #[reflect(@Setting::script(script::TEAM, "mind").live())]
    pub script: Script,
    /// How fast its players run without the ball.
    #[reflect(@Setting::new("Speed").range(3.0, 10.0).unit("m/s").live())]
    pub speed: f32,
    /// A carrier shoots once this near the goal.
    #[reflect(@Setting::new("Shooting range").range(4.0, 35.0).unit("m").live())]
    pub shooting_range: f32,
    /// The decision tree that gives each player a role.
    #[reflect(@Setting::authored().live())]
    pub tree: Tactics,
}

#[derive(Reflect, Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Mind {
    /// The team's own tree, which you edit beside the pitch.
    Tree,
    /// The stock tree in which the nearest player chases.
    Standard,
    /// The stock tree in which everyone chases.
    Swarm,
    /// The stock tree that stays in its own half.
    Wall,
    /// The stock tree in which everyone attacks.
    Raiders,
    /// A script that you write, in the Code drawer.
    Script,
}

#[derive(Reflect, Debug, Clone, PartialEq, Default, Serialize, Deserialize)]
#[reflect(opaque)]
#[serde(transparent)]
pub struct Tactics(pub Tree);

#[derive(Reflect, Debug, Clone, Default, Serialize, Deserialize)]
#[reflect(opaque)]
#[serde(transparent)]
pub struct Start(pub Option<Situation>);

impl Default for SoccerSetup {
    fn default() -> Self {
        Self {
            show_tree: true,
            minutes: 5.0,
            tiredness: 0.0,
            long_passes: false,
            situation: default(),
            blue: default(),
            orange: default(),
        }
    }
}

impl Default for TeamSetup {
    fn default() -> Self {
        Self {
            mind: Mind::Tree,
            script: default(),
            speed: 6.5,
            shooting_range: 13.0,
            tree: default(),
        }
    }
}

impl TeamSetup {
    fn is_scripted(&self) -> bool {
        self.mind == Mind::Script
    }

    /// A scripted team goes by its own if the script stops.
    fn tree_in_use(&self) -> Tree {
        match self.mind {
            Mind::Tree | Mind::Script => self.tree.0.clone(),
            Mind::Standard => Stock::Standard.tree(),
            Mind::Swarm => Stock::Swarm.tree(),
            Mind::Wall => Stock::Wall.tree(),
            Mind::Raiders => Stock::Raiders.tree(),
        }
    }

    /// Without what it keeps but does not play by, so that teams which play alike are equal.
    fn as_played(&self) -> Self {
        let mut team = self.clone();
        team.script.draft = None;
        match self.is_scripted() {
            true => team.tree = default(),
            false => {
                (team.mind, team.script, team.tree.0) = (Mind::Tree, default(), self.tree_in_use())
            }
        }
        team
    }
}

impl SoccerSetup {
    fn team(&self, team: Team) -> &TeamSetup {
        [&self.blue, &self.orange][team as usize]
    }

    fn team_mut(&mut self, team: Team) -> &mut TeamSetup {
        match team {
            Team::Blue => &mut self.blue,
            Team::Orange => &mut self.orange,
        }
    }

    fn last_tick(&self) -> u32 {
        (self.minutes * 60.0 * f64::from(TICKS_A_SECOND)) as u32
    }
}
