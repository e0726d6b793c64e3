//! `glassbox link`: the link that Share would give.

use super::{
    args::{self, SceneArgs},
    output::{Failure, Outcome, print, with_progress},
};
use crate::lab::{
    lesson::Shelf,
    library::Library,
    link::Site,
    refusal::Refusal,
    runner::{Runner, Until},
    scene::{Moment, Scene},
};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    scene: SceneArgs,
    /// The address of the site [default: the one given to Share in the window]
    #[arg(long, value_name = "URL")]
    base: Option<Site>,
    /// The tick that it opens on [default: a saved scene's own, else the start]
    #[arg(long, value_name = "N", value_parser = args::tick())]
    ticks: Option<u64>,
    /// For a lesson: set it as homework
    #[arg(long)]
    homework: bool,
}

pub fn run(args: &Args, library: &Library) -> Outcome {
    let site = args.base.clone().or_else(|| library.site());
    let site = site.ok_or(Refusal::new("give the address of the site with --base URL"))?;
    let shelf = Shelf(library);
    if args.homework || shelf.has(&args.scene.scene) {
        if args.ticks.is_some() || !args.scene.overrides.is_empty() {
            return Err(Refusal::new("a lesson's link takes only --base and --homework").into());
        }
        let lesson = shelf.find(&args.scene.scene)?;
        let lesson = if args.homework {
            shelf.set(&lesson)?
        } else {
            lesson
        };
        return print(lesson.link(&site)?);
    }
    let scene = args.scene.load(library)?;
    let tick = (args.ticks.or(scene.moment.map(|moment| moment.tick))).unwrap_or(0);
    let mut runner = Runner::start(&scene)?;
    let link = |scene: Scene| {
        let advice = "; `glassbox show SCENE --carry` prints a file to share instead";
        (scene.link(&site)).map_err(|refusal| Refusal::new(refusal.reason + advice))
    };
    // What is past a limit is refused before it is replayed.
    let moment = Some(Moment::at(tick));
    link(Scene { moment, ..scene })?;
    let replay = |progress: &_| runner.watch(Until::Tick(tick), progress, |_| Ok(()));
    with_progress("ticks", replay).map_err(Failure::Other)?;
    print(link(runner.saved())?)
}
