//! A class's tournament, which takes the window while the person's own run waits behind it.

mod details;
mod league;
mod table;
mod toolbar;

use std::{cmp::Reverse, collections::BTreeMap, mem, path::PathBuf, time::Duration};

use bevy::prelude::*;
use bevy_egui::egui::{self, CentralPanel, Key, Margin, Panel, Ui};

use self::{league::League, toolbar::Command};
use super::{
    arrangement::{Arrangement, Page, Shape},
    dialogs::Dialogs,
    frame::Frame,
    stage::StageInput,
    theme,
    wake::Wake,
    widgets,
};
use crate::{
    algorithms::games::tournament::Fixture,
    lab::{
        files,
        library::Library,
        refusal::Refusal,
        registry::Entry,
        scene::Moment,
        script::EXTENSION,
        session::{self, Aside, Controls, Notices, Request, Session},
        tournament::{Entrant, Found, Rules, Source},
    },
};

/// How often games are taken in while they are being played.
const GLANCE: Duration = Duration::from_millis(250);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Leagues>().add_systems(
        Update,
        (take_keys.before(Frame::Input), attend.after(Frame::Drive)),
    );
}

#[derive(Resource, Default)]
struct Leagues {
    /// By the demo's id. Each lasts as long as the program.
    all: BTreeMap<&'static str, League>,
    showing: Option<&'static str>,
    /// How the game that is being watched ended.
    watched: String,
}

/// Shows the open demo's tournament, if it can have one.
pub(in crate::shell) fn open(world: &mut World) {
    if let Some(rules) = open_demo(world).and_then(Rules::of) {
        bring_up(world, rules);
    }
}

/// Enters the scripts among these files and folders, and shows the table.
pub(in crate::shell) fn enter(world: &mut World, files: Vec<PathBuf>) {
    let entered = Found::among(&files).and_then(|found| {
        let own = open_demo(world).and_then(Rules::of);
        let rules = own.or_else(|| best_fit(world.resource(), &found));
        let rules = rules.ok_or(Refusal::new("no demo here has tournaments"))?;
        if let Some(remark) = found.remark() {
            world.resource_mut::<Notices>().remark(remark);
        }
        let entrants = entrants(&rules, &found);
        bring_up(world, rules).add(entrants)
    });
    report(world, entered);
}

pub(super) fn is_showing(world: &World) -> bool {
    let showing = world.resource::<Leagues>().showing;
    showing.is_some() && showing == open_demo(world).map(Entry::id)
}

pub(super) fn hide(world: &mut World) {
    world.resource_mut::<Leagues>().showing = None;
    world.resource_mut::<Wake>().now();
}

/// A lesson sets the person's run aside too.
fn is_watching(world: &World) -> bool {
    world.contains_resource::<Aside>() && world.resource::<Arrangement>().address.is_none()
}

fn open_demo(world: &World) -> Option<&'static Entry> {
    world.get_resource::<Session>().map(Session::demo)
}

fn entrants(rules: &Rules, found: &Found) -> Vec<Entrant> {
    let [slot, _] = rules.slots();
    let read = |path: &PathBuf| Entrant::from_file(path, slot.hook);
    found.scripts.iter().map(read).collect()
}

/// Those of the demo that most of the scripts compile for.
fn best_fit(library: &Library, found: &Found) -> Option<Rules> {
    let all = library.demos.0.iter().filter_map(Rules::of);
    all.min_by_key(|rules| {
        let entrants = entrants(rules, found).into_iter();
        Reverse(entrants.filter(|it| it.player.flaw().is_none()).count())
    })
}

fn bring_up(world: &mut World, rules: Rules) -> &mut League {
    let id = rules.scene.demo.id();
    let request = match open_demo(world).map(Entry::id) == Some(id) {
        true => Ok(Request::Return),
        false => world.resource::<Library>().find(id).map(Request::Open),
    };
    let mut controls = world.resource_mut::<Controls>();
    (request.into_iter().chain([Request::Pause])).for_each(|request| controls.send(request));
    let leagues = world.resource_mut::<Leagues>().into_inner();
    leagues.showing = Some(id);
    leagues.all.entry(id).or_insert_with(|| League::new(rules))
}

fn report(world: &mut World, outcome: Result<(), Refusal>) {
    if let Err(refusal) = outcome {
        world.resource_mut::<Notices>().problem(refusal);
    }
}

/// No key reaches the run behind the table. Esc goes back by one step.
fn take_keys(world: &mut World) {
    let (is_showing, is_watching) = (is_showing(world), is_watching(world));
    let mut input = world.resource_mut::<StageInput>();
    if is_showing {
        if mem::take(&mut *input).take(Key::Escape) {
            hide(world);
        }
    } else if is_watching && input.take(Key::Escape) {
        open(world);
    }
}

fn attend(world: &mut World) {
    if !is_showing(world) && session::is_settled(world) {
        world.resource_mut::<Leagues>().showing = None;
    }
    world.resource_scope(|world, mut leagues: Mut<Leagues>| {
        for league in leagues.all.values_mut().filter(|it| it.is_playing()) {
            report(world, league.poll());
            world.resource_mut::<Wake>().after(GLANCE);
        }
    });
}

/// Fills the window with the table.
pub(super) fn show(world: &mut World, ui: &mut Ui) {
    let id = world.resource::<Session>().demo().id();
    let Some(mut league) = world.resource_mut::<Leagues>().all.remove(id) else {
        return;
    };
    let frame = |x, y| egui::Frame::new().inner_margin(Margin::symmetric(x, y));
    let top = Panel::top("tournament").frame(frame(12, 8).fill(theme::PANEL));
    let mut command = top.show(ui, |ui| toolbar::show(world, ui, &league)).inner;
    let is_narrow = Shape::of(ui.ctx()) == Shape::Narrow;
    let room = ui.available_size();
    if !league.tournament().entrants.is_empty() && (!is_narrow || league.picked.is_some()) {
        let panel = match is_narrow {
            true => Panel::bottom("games").exact_size((room.y * 0.42).round()),
            false => Panel::right("details").exact_size((room.x * 0.35).min(300.0).round()),
        };
        let panel = panel.resizable(false);
        panel
            .frame(frame(14, 10).fill(theme::PANEL))
            .show(ui, |ui| {
                command = details::show(ui, &mut league).or(command.take());
            });
    }
    let middle = CentralPanel::default().frame(frame(12, 8).fill(theme::BACKGROUND));
    middle.show(ui, |ui| table::show(ui, &mut league));
    if let Some(command) = command {
        let outcome = obey(world, &mut league, command);
        report(world, outcome);
        world.resource_mut::<Wake>().now();
    }
    world.resource_mut::<Leagues>().all.insert(id, league);
}

fn obey(world: &mut World, league: &mut League, command: Command) -> Result<(), Refusal> {
    match command {
        Command::Leave => hide(world),
        Command::ChooseFiles => (world.resource_mut::<Dialogs>())
            .open_files(&[EXTENSION], |files, world| enter(world, files)),
        Command::Add(entrant) => league.add(vec![entrant])?,
        Command::Remove(place) => league.change(|_, entrants| _ = entrants.remove(place.into()))?,
        Command::Clear => league.change(|_, entrants| entrants.clear())?,
        Command::Rounds(rounds) => league.change(|rules, _| rules.rounds = rounds)?,
        Command::Opening(moves) => league.change(|rules, _| rules.opening = moves)?,
        Command::NextSeed => league.change(|rules, _| rules.scene.seed += 1)?,
        Command::Stop => league.stop(),
        Command::PlayOn => league.play_on(),
        Command::Save => save(world, league)?,
        Command::Watch(fixture) => watch(world, league, fixture)?,
    }
    Ok(())
}

fn save(world: &mut World, league: &League) -> Result<(), Refusal> {
    let mut csv = Vec::new();
    league.results.write_csv(&mut csv)?;
    let inputs = (league.tournament().entrants.iter()).filter_map(|it| match &it.source {
        Source::File(path) => Some(path.clone()),
        _ => None,
    });
    let inputs: Vec<_> = inputs.collect();
    let mut dialogs = world.resource_mut::<Dialogs>();
    dialogs.save_file("tournament.csv", move |path, world| {
        let checked = files::check_outputs(&[&path], &inputs);
        let mut notices = world.resource_mut::<Notices>();
        match checked.and_then(|()| files::write(&path, &csv)) {
            Ok(()) => notices.done(format!("Saved {}", files::shown(&path))),
            Err(refusal) => notices.problem(refusal),
        }
    });
    Ok(())
}

/// A forfeited game opens on the fault.
fn watch(world: &mut World, league: &League, fixture: Fixture) -> Result<(), Refusal> {
    let mut scene = league.tournament().scene(fixture)?;
    let mut games = league.results.games_of(fixture.entrants[0]);
    let Some((game, _)) = games.find(|(game, _)| game.fixture == fixture) else {
        return Ok(());
    };
    scene.moment = (game.forfeits != [None, None]).then(|| Moment::at(game.ticks));
    world.resource_mut::<Leagues>().watched = details::verdict(league.tournament(), game);
    world.resource_mut::<Controls>().send(Request::Visit(scene));
    world.resource_mut::<Arrangement>().drawer = Some(Page::Code);
    hide(world);
    Ok(())
}

/// Under the top bar, while a game from the table is open.
pub(super) fn show_way_back(world: &mut World, ui: &mut Ui) {
    if !is_watching(world) {
        return;
    }
    let frame = egui::Frame::new().inner_margin(Margin::symmetric(12, 4));
    let bar = Panel::top("way back").frame(frame.fill(theme::CARD));
    bar.show(ui, |ui| {
        ui.horizontal(|ui| {
            if ui.add(widgets::lit_button("‹ Tournament", true)).clicked() {
                open(world);
            }
            ui.add(egui::Label::new(&world.resource::<Leagues>().watched).truncate());
        })
    });
}
