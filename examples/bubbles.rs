//! A demo with actions, chance, States and entities that come and go: pop the bubbles.
//! Run it with `cargo run --example bubbles`.

use glassbox::prelude::*;

fn main() -> std::process::ExitCode {
    glassbox::run(&[Entry::of::<Bubbles>()])
}

/// The demo.
pub struct Bubbles;

impl Demo for Bubbles {
    const INFO: Info = Info {
        keys: &[("Click", "Pop a bubble"), ("N", "A new game")],
        length: Length::Ticks(3600),
        ..Info::new(
            "Bubbles",
            "Pop them before they escape",
            bundled!("bubbles"),
        )
    };
    const SIMULATION: fn(&mut App) = simulation;
    const VIEW: &[fn(&mut App)] = &[view];
    const SOURCES: &[&str] = &[include_str!("bubbles.rs")];

    type Setup = Settings;
    type State = Game;
    type Action = Action;
}

/// Each field gets a control, and can be set, compared and swept.
#[derive(Resource, Reflect, Clone, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    /// How many bubbles appear in a second, on average.
    #[reflect(@Setting::new("Rate").range(0.2, 10.0).unit("a second").live())]
    rate: f64,
    /// The game is over when this many have escaped.
    #[reflect(@Setting::new("Lives").range(1.0, 20.0))]
    lives: u32,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            rate: 1.5,
            lives: 3,
        }
    }
}

/// Whether there is a game going on.
#[derive(States, Reflect, Debug, Clone, PartialEq, Eq, Hash, Default, Serialize)]
pub enum Game {
    /// Bubbles rise.
    #[default]
    Rising,
    /// Too many have escaped.
    Over,
}

/// All that a person can do. Each is recorded, so it rewinds, undoes and saves.
#[derive(Debug, Serialize, Deserialize)]
pub enum Action {
    /// Pops the oldest bubble at this place.
    Pop(Vec2),
    /// Starts again after a game has ended.
    NewGame,
}

#[derive(Component, Reflect, Clone, Serialize)]
#[require(Id)]
struct Bubble {
    #[reflect(@Unit("m"), @Limits(0.1, 2.0))]
    radius: f32,
}

#[derive(Resource, Clone, Default, Serialize)]
struct Score {
    popped: u32,
    escaped: u32,
}

const TANK: Vec2 = Vec2::new(10.0, 7.0);
const POP: EventKind = EventKind::plain("pop");
const ESCAPE: EventKind = EventKind::notable("escape");

fn simulation(app: &mut App) {
    let rising = (remember_positions::<Vec2>, rise, escape, blow);
    app.simulate::<Bubbles>()
        .component::<Bubble>()
        .motion::<Vec2>()
        .scoped_entities()
        .resource::<Score>()
        .on(OnEnter(Game::Rising), |mut commands: Commands| {
            commands.insert_resource(Score::default())
        })
        .on(OnEnter(Game::Over), |mut clock: ResMut<Clock>| clock.rest())
        .on_tick(rising.chain().run_if(in_state(Game::Rising)))
        .on_action(act)
        .metrics(measure)
        .narration(narrate);
}

/// Now and then, a new bubble. Chance comes from the run's streams, so a seed gives one game.
fn blow(mut commands: Commands, mut streams: ResMut<Streams>, settings: Res<Settings>) {
    let random = streams.get("blowing", 0);
    if random.random_bool(settings.rate / 60.0) {
        let radius = random.random_range(0.3..0.7);
        commands.spawn((
            Bubble { radius },
            standing_at(Vec2::new(random.random_range(1.0..TANK.x - 1.0), 0.0)),
            Velocity(Vec2::Y * 2.5 * radius),
            DespawnOnExit(Game::Rising),
        ));
    }
}

/// Each bubble goes at its own speed.
fn rise(bubbles: Query<(&mut Position<Vec2>, &Velocity<Vec2>)>) {
    for (mut position, velocity) in bubbles {
        position.0 += velocity.0 / 60.0;
    }
}

/// A bubble that reaches the top costs a life. Events are numbered, so this goes in order of id.
fn escape(
    mut commands: Commands,
    bubbles: InOrder<(Entity, &Id, &Position<Vec2>)>,
    mut score: ResMut<Score>,
    mut journal: ResMut<Journal>,
    mut next: ResMut<NextState<Game>>,
    settings: Res<Settings>,
) {
    for (bubble, id, _) in bubbles.iter().filter(|(.., place)| place.y > TANK.y) {
        commands.entity(bubble).despawn();
        score.escaped += 1;
        journal.note(ESCAPE, format!("Bubble {} escapes.", id.index()));
    }
    if score.escaped >= settings.lives {
        next.set(Game::Over);
    }
}

fn act(
    In(action): In<Action>,
    mut commands: Commands,
    bubbles: InOrder<(Entity, &Bubble, &Position<Vec2>)>,
    mut score: ResMut<Score>,
    mut journal: ResMut<Journal>,
    mut next: ResMut<NextState<Game>>,
    state: Res<State<Game>>,
) -> Result<(), Refusal> {
    match action {
        Action::NewGame if *state == Game::Over => next.set(Game::Rising),
        Action::NewGame => return Err(Refusal::new("this game is not over yet")),
        Action::Pop(at) => {
            let hit =
                (bubbles.iter()).find(|(_, bubble, place)| place.distance(at) < bubble.radius);
            let (bubble, ..) = hit.ok_or(Refusal::new("there is no bubble there"))?;
            commands.entity(bubble).despawn();
            score.popped += 1;
            journal.note(POP, "You pop a bubble.");
        }
    }
    Ok(())
}

fn measure(score: Res<Score>, mut readings: ResMut<Readings>) {
    let count = |name, label| {
        Metric::new(name, label)
            .plot("Bubbles")
            .outcome()
            .headline()
    };
    readings.put(count("popped", "Popped"), f64::from(score.popped));
    readings.put(count("escaped", "Escaped"), f64::from(score.escaped));
}

fn narrate(score: Res<Score>, state: Res<State<Game>>) -> String {
    match state.get() {
        Game::Rising => format!("Click the bubbles. You have popped {}.", score.popped),
        Game::Over => format!("You popped {}. Rewind, or press N.", score.popped),
    }
}

fn view(app: &mut App) {
    app.show::<Bubbles>().on_input(take_input).on_draw(draw);
}

fn take_input(mut input: ResMut<StageInput>, mut controls: ResMut<Controls>, stage: Res<Stage>) {
    if let Some(click) = input.click {
        controls.act::<Bubbles>(Action::Pop(stage.flat_point(click)));
    }
    if input.take(Key::N) {
        controls.act::<Bubbles>(Action::NewGame);
    }
}

fn draw(
    mut stage: ResMut<Stage>,
    bubbles: Query<(&Bubble, &Position<Vec2>, &Previous<Vec2>)>,
    playhead: Res<Playhead>,
) {
    stage.fit(Rect::from_corners(Vec2::ZERO, TANK).inflate(0.7));
    stage.world.rect(TANK / 2.0, TANK, theme::CARD);
    for (bubble, position, previous) in bubbles {
        let centre = position.blended(previous, playhead.blend);
        stage
            .world
            .disc(centre, bubble.radius, theme::ACCENT)
            .outline(2.5);
    }
}
