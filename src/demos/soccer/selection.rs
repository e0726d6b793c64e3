//! Choosing a player, and dragging the players and the ball.

use super::{Soccer, SoccerAction, SoccerSetup, pitch::turn, players::Player};
use crate::{
    algorithms::soccer::pitch::{self, Shirt, Team},
    shell::prelude::*,
};

/// How near a press must be to a player or the ball, in points.
const GRASP: f32 = 16.0;

pub(super) fn plugin(app: &mut App) {
    app.show::<Soccer>()
        .resource::<Selection>()
        .on_input((press_keys, point).chain());
}

#[derive(Resource)]
pub(super) struct Selection {
    /// Whose tree is shown, and whose path through it is lit.
    pub chosen: Shirt,
    grasped: Option<Grasp>,
}

struct Grasp {
    /// Else it is the ball.
    player: Option<Shirt>,
    /// Where the button went down, on the screen.
    from: Vec2,
    /// Where on the pitch it has been dragged to, once it has been.
    to: Option<Vec2>,
}

impl Default for Selection {
    fn default() -> Self {
        let chosen = Shirt {
            team: Team::Blue,
            number: 3,
        };
        Self {
            chosen,
            grasped: None,
        }
    }
}

impl Selection {
    /// Where on the pitch this player, or else the ball, has been dragged to.
    pub fn dragged(&self, piece: Option<Shirt>) -> Option<Vec2> {
        self.grasped.as_ref().filter(|it| it.player == piece)?.to
    }
}

fn press_keys(
    mut input: ResMut<StageInput>,
    mut selection: ResMut<Selection>,
    mut controls: ResMut<Controls>,
    setup: Res<SoccerSetup>,
) {
    if input.take(Key::E) {
        let shows = !setup.show_tree;
        controls.edit::<Soccer>(move |setup| setup.show_tree = shows);
    }
    let shirts = [
        (Key::Num1, 1),
        (Key::Num2, 2),
        (Key::Num3, 3),
        (Key::Num4, 4),
        (Key::Num5, 5),
    ];
    if let Some(number) = input.take_any(&shirts) {
        selection.chosen.number = number;
    }
}

fn point(
    input: Res<StageInput>,
    mut selection: ResMut<Selection>,
    mut controls: ResMut<Controls>,
    stage: Res<Stage>,
    pieces: InOrder<(Option<&Player>, &Position<Vec2>)>,
    setup: Res<SoccerSetup>,
) {
    let turn = turn(&setup, &stage);
    let on_pitch = |point| Vec2::new(turn.x, -turn.y).rotate(stage.flat_point(point));
    if let Some(from) = input.press {
        let gap = |place: Vec2| place.distance(on_pitch(from)) * stage.scale();
        let pieces = pieces
            .iter()
            .map(|(player, place)| (player.map(|it| it.0), place.0));
        let nearest = pieces.min_by(|a, b| gap(a.1).total_cmp(&gap(b.1)));
        let player = nearest
            .filter(|&(_, place)| gap(place) < GRASP)
            .map(|it| it.0);
        selection.chosen = player.flatten().unwrap_or(selection.chosen);
        selection.grasped = player.map(|player| Grasp {
            player,
            from,
            to: None,
        });
    }
    if let Some(grasp) = &mut selection.grasped
        && let Some(pointer) = input.held.or(input.release)
        && (grasp.to.is_some() || pointer.distance(grasp.from) > 5.0)
        && grasp
            .to
            .replace(pitch::inside(on_pitch(pointer), 0.0))
            .is_none()
    {
        controls.send(Request::Pause);
    }
    if let Some(grasp) = selection.grasped.take_if(|_| input.held.is_none())
        && let Some(to) = grasp.to
    {
        controls.act::<Soccer>(match grasp.player {
            Some(shirt) => SoccerAction::PlacePlayer(shirt, to),
            None => SoccerAction::PlaceBall(to),
        });
    }
}
