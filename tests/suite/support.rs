//! What the tests share: the window's app with no renderer, and the binary.

use std::{
    io::Write,
    process::{Command, Stdio},
    sync::LazyLock,
    time::Duration,
};

use bevy::{prelude::*, time::TimeUpdateStrategy};
use bevy_egui::{EguiContext, EguiFullOutput, EguiPostUpdateSet, egui};
use glassbox::{
    demos::REGISTRY,
    lab::{
        checkpoint::Digest,
        clock::Clock,
        library::Library,
        registry::{Entry, Registry},
        runner::Runner,
        scene::Scene,
        session::{self, Controls, Notice, Notices, Request, Session},
    },
    shell::{app, frame::Output, graphics::Quality},
};
use tempfile::TempDir;

/// The bundled demos, and the examples as their own crates would add them.
pub fn all_demos() -> Registry {
    static ALL: LazyLock<Registry> = LazyLock::new(|| {
        let examples = [
            Entry::of::<crate::ball::Bouncing>(),
            Entry::of::<crate::bubbles::Bubbles>(),
        ];
        REGISTRY.with(&examples).unwrap()
    });
    *ALL
}

/// Those of [`demos`] that the binary has.
pub fn bundled_demos() -> impl Iterator<Item = &'static Entry> {
    demos().filter(|demo| REGISTRY.get(demo.id()).is_some())
}

/// Every demo, or only those named in `DEMOS`, such as `DEMOS=tennis,lights`.
pub fn demos() -> impl Iterator<Item = &'static Entry> {
    let only = std::env::var("DEMOS").ok();
    let is_wanted = move |demo: &&Entry| {
        only.as_ref()
            .is_none_or(|ids| ids.split(',').any(|id| id == demo.id()))
    };
    all_demos().0.iter().filter(is_wanted)
}

/// Every bundled scene of those demos, with its name.
pub fn scenes() -> impl Iterator<Item = (&'static str, Scene)> {
    let texts = demos().flat_map(|demo| demo.info.bundled.scenes);
    texts.map(|&(name, text)| (name, Scene::parse(text, name, all_demos()).unwrap()))
}

/// What `glassbox run` arrives at.
pub fn digest_at(scene: &Scene, tick: u64) -> Digest {
    let mut runner = Runner::start(scene).unwrap();
    runner.run_to(tick);
    runner.digest()
}

/// The window's own app, with everything but the renderer, and a data folder of its own.
pub struct Window {
    pub app: App,
    pub library: Library,
    pub folder: TempDir,
    /// What the person has been told.
    pub notices: Vec<Notice>,
}

#[derive(Resource, Default)]
struct Heard(Vec<Notice>);

/// The text of the last frame, and where each piece is.
#[derive(Resource, Default)]
struct Read(Vec<(String, Rect)>);

fn read_text(output: Single<&EguiFullOutput>, mut read: ResMut<Read>) {
    let shapes = output.0.iter().flat_map(|output| &output.shapes);
    let texts = shapes.filter_map(|clipped| match &clipped.shape {
        egui::Shape::Text(text) => {
            let egui::Rect { min, max } = text.visual_bounding_rect();
            let place = Rect::new(min.x, min.y, max.x, max.y);
            Some((text.galley.text().to_owned(), place))
        }
        _ => None,
    });
    read.0 = texts.collect();
}

impl Window {
    pub fn new(demos: Registry) -> Self {
        Self::in_folder(demos, tempfile::tempdir().unwrap())
    }

    pub fn in_folder(demos: Registry, folder: TempDir) -> Self {
        let library = Library {
            demos,
            work: folder.path().join("work"),
        };
        let mut app = app::build(library.clone(), Output::Nothing, Quality::Light);
        let listen =
            |mut notices: ResMut<Notices>, mut heard: ResMut<Heard>| heard.0.append(&mut notices.0);
        app.init_resource::<Heard>().add_systems(
            PostUpdate,
            listen.before(bevy_egui::EguiPostUpdateSet::EndPass),
        );
        app.init_resource::<Read>().add_systems(
            PostUpdate,
            (read_text.after(EguiPostUpdateSet::EndPass)).before(EguiPostUpdateSet::ProcessOutput),
        );
        let mut window = Self {
            app,
            library,
            folder,
            notices: Vec::new(),
        };
        window.frame(Duration::ZERO);
        window
    }

    /// Opens a scene, paused.
    pub fn on(demos: Registry, name: &str) -> Self {
        let mut window = Self::new(demos);
        window.open(name);
        window
    }

    pub fn open(&mut self, name: &str) {
        self.ask(Request::Open(self.library.find(name).unwrap()));
        self.ask(Request::Pause);
    }

    /// One frame that takes this long.
    pub fn frame(&mut self, length: Duration) {
        self.app
            .insert_resource(TimeUpdateStrategy::ManualDuration(length))
            .update();
        self.notices
            .append(&mut self.app.world_mut().resource_mut::<Heard>().0);
    }

    /// Uses the controls, then lets frames pass, but no time, until that has been carried out.
    pub fn control(&mut self, use_controls: impl FnOnce(&mut Controls)) {
        use_controls(&mut self.app.world_mut().resource_mut());
        self.frame(Duration::ZERO);
        while !session::is_settled(self.app.world()) {
            self.frame(Duration::ZERO);
        }
    }

    pub fn ask(&mut self, request: Request) {
        self.control(|controls| controls.send(request));
    }

    /// In points.
    pub fn resize(&mut self, [width, height]: [u32; 2]) {
        let world = self.app.world_mut();
        let mut windows = world.query::<(Entity, &mut bevy::window::Window)>();
        let (window, mut primary) = windows.single_mut(world).unwrap();
        let (width, height) = (width as f32, height as f32);
        primary.resolution.set(width, height);
        world.write_message(bevy::window::WindowResized {
            window,
            width,
            height,
        });
        (0..4).for_each(|_| self.frame(Duration::ZERO));
    }

    /// Where exactly this text is in the window, once the panels have caught up.
    pub fn place_of(&mut self, text: &str) -> Option<Vec2> {
        self.places_of(text).first().copied()
    }

    pub fn places_of(&mut self, text: &str) -> Vec<Vec2> {
        (0..2).for_each(|_| self.frame(Duration::ZERO));
        let texts = self.get::<Read>().0.iter();
        texts
            .filter(|(shown, _)| shown == text)
            .map(|(_, place)| place.center())
            .collect()
    }

    /// Each piece of text that has any ink, and what it covers.
    pub fn extents(&mut self) -> Vec<(String, Rect)> {
        (0..2).for_each(|_| self.frame(Duration::ZERO));
        let pieces = self.get::<Read>().0.iter().cloned();
        pieces.filter(|(_, place)| place.min.is_finite()).collect()
    }

    /// All the text in the window, a piece to a line.
    pub fn text(&mut self) -> String {
        (0..2).for_each(|_| self.frame(Duration::ZERO));
        let pieces = self.get::<Read>().0.iter();
        pieces.map(|(piece, _)| format!("{piece}\n")).collect()
    }

    pub fn shows(&mut self, text: &str) -> bool {
        self.place_of(text).is_some()
    }

    pub fn egui(&mut self) -> egui::Context {
        let world = self.app.world_mut();
        let mut contexts = world.query::<&mut EguiContext>();
        contexts.single_mut(world).unwrap().get_mut().clone()
    }

    pub fn get<R: Resource>(&self) -> &R {
        self.app.world().resource()
    }

    pub fn tick(&self) -> u64 {
        self.get::<Clock>().tick()
    }

    pub fn digest(&mut self) -> Digest {
        Digest::of(self.app.world_mut())
    }

    /// The scene that Save would write.
    pub fn saved(&mut self) -> Scene {
        let world = self.app.world_mut();
        world.resource_scope(|world, session: Mut<Session>| session.timeline.saved(world))
    }
}

pub struct Ran {
    pub status: Option<i32>,
    pub out: String,
    pub errors: String,
}

impl Ran {
    /// Each line of a successful command's output.
    pub fn json(&self) -> Vec<serde_json::Value> {
        self.out
            .lines()
            .map(|line| serde_json::from_str(line).unwrap())
            .collect()
    }
}

/// The binary, with no display and a data folder that holds nothing.
pub fn command() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_glassbox"));
    command
        .env_remove("DISPLAY")
        .env_remove("WAYLAND_DISPLAY")
        .env_remove("RUST_BACKTRACE");
    command.env(
        "XDG_DATA_HOME",
        concat!(env!("CARGO_TARGET_TMPDIR"), "/no-data"),
    );
    command
}

/// Runs the binary with `input` on its standard input.
pub fn glassbox(args: &[&str], input: &str) -> Ran {
    let piped = Stdio::piped;
    let mut child = command()
        .args(args)
        .stdin(piped())
        .stdout(piped())
        .stderr(piped())
        .spawn()
        .unwrap();
    let (mut stdin, input) = (child.stdin.take().unwrap(), input.to_owned());
    std::thread::spawn(move || stdin.write_all(input.as_bytes()));
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Ran {
        status: output.status.code(),
        out: text(output.stdout),
        errors: text(output.stderr),
    }
}

/// Changes one setting by its path, as the settings panel does.
pub fn setting(path: &str, value: impl serde::Serialize) -> Request {
    let value = glassbox::lab::ron_text::compact(&value);
    Request::Set([(path.to_owned(), value)].into())
}
