//! A whole demo: a ball that bounces. Run it with `cargo run --example ball`.

use glassbox::prelude::*;

fn main() -> std::process::ExitCode {
    glassbox::run(&[Entry::of::<Bouncing>()])
}

/// The demo.
pub struct Bouncing;

impl Demo for Bouncing {
    const INFO: Info = Info::new("Bouncing ball", "Gravity, and a floor", bundled!("ball"));
    const SIMULATION: fn(&mut App) = simulation;
    const VIEW: &[fn(&mut App)] = &[|app| _ = app.show::<Bouncing>().on_draw(draw)];
    const SOURCES: &[&str] = &[include_str!("ball.rs")];
    const IS_RANDOM: bool = false;

    type Setup = Settings;
    type State = Playing;
    type Action = ();
}

/// Each field gets a control, and can be set, compared and swept.
#[derive(Resource, Reflect, Clone, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    /// The share of its speed that the ball loses in a bounce.
    #[reflect(@Setting::new("Loss").share().live())]
    loss: f32,
}

#[derive(Component, Reflect, Clone, Serialize)]
#[require(Id, Name::new("Ball"), Velocity<Vec2>)]
struct Ball;

const TICK: f32 = 1.0 / 60.0;

fn simulation(app: &mut App) {
    app.simulate::<Bouncing>()
        .component::<Ball>()
        .motion::<Vec2>()
        .on_start(|mut commands: Commands| {
            commands.spawn((Ball, Position(Vec2::new(0.0, 5.0))));
            Ok::<_, Refusal>(())
        })
        .on_tick((fall, bounce).chain())
        .metrics(|ball: Single<&Position<Vec2>>, mut out: ResMut<Readings>| {
            out.put(Metric::new("height", "Height").outcome(), f64::from(ball.y));
        })
        .narration(|| "Gravity pulls the ball down, and the floor turns it back.".to_owned());
}

/// Gravity changes the velocity, and the velocity changes the position.
fn fall(mut position: Single<&mut Position<Vec2>>, mut velocity: Single<&mut Velocity<Vec2>>) {
    let gained = Vec2::NEG_Y * 9.8 * TICK;
    position.0 += (velocity.0 + gained / 2.0) * TICK;
    velocity.0 += gained;
}

/// A ball that is going through the floor turns back.
fn bounce(balls: Query<(&Position<Vec2>, &mut Velocity<Vec2>)>, settings: Res<Settings>) {
    for (position, mut velocity) in balls {
        if position.y < 0.0 && velocity.y < 0.0 {
            velocity.y *= settings.loss - 1.0;
        }
    }
}

fn draw(mut stage: ResMut<Stage>, ball: Single<&Position<Vec2>>) {
    let floor = [-4.0, 4.0].map(|x| Vec2::new(x, -0.3));
    stage.fit(Rect::new(-4.0, -1.0, 4.0, 6.0));
    stage.world.path(floor, 2.0, theme::DIM);
    stage.world.disc(ball.0, 0.3, theme::ORANGE);
}
