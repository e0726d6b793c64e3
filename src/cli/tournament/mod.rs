//! `glassbox tournament`: everyone against everyone.

mod program;

use std::{num::NonZero, path::PathBuf, time::Duration};

use itertools::Itertools;
use serde_json::json;

use self::program::Program;
use super::{
    args,
    output::{Failure, Outcome, columns, complain, plain, print, print_json, with_progress},
};
use crate::{
    algorithms::progress::Progress,
    lab::{
        experiment::{all_cores, in_order},
        files,
        library::Library,
        refusal::Refusal,
        script::Script,
        tournament::{
            Entrant, Found, MOST_ROUNDS, Player, Results, Rules, Source, Standing, Tournament,
        },
        words::{count, grouped},
    },
};

/// How many of one entrant's different faults are told. `--json` has more.
const MOST_TOLD: usize = 3;

#[derive(clap::Args)]
pub struct Args {
    /// The id of a demo that has two sides, such as connect-four
    demo: String,
    /// A .rhai file, a folder of them, or a built-in player's name
    #[arg(value_name = "ENTRANT")]
    entrants: Vec<PathBuf>,
    /// Games between each pair, who take turns to start
    #[arg(long, value_name = "N", default_value_t = 2)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=MOST_ROUNDS.into()))]
    games: u32,
    /// Write the table, with each entrant's points against each other
    #[arg(long, value_name = "F.csv")]
    out: Option<PathBuf>,
    /// Print the standings as JSON
    #[arg(long)]
    json: bool,
    /// Enter a program, which is sent a line of the moves so far and answers with a column
    #[arg(long, value_name = "NAME=COMMAND", value_parser = program)]
    program: Vec<Entrant>,
    /// How long a program may take over a move, starting up included
    #[arg(long, value_name = "SECONDS", default_value = "3", value_parser = seconds)]
    time_limit: Duration,
    /// Start each game after this many random moves, in a board game
    #[arg(long, value_name = "MOVES", default_value_t = 0)]
    opening: u8,
    /// Make every game's seed from this one
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Change a setting of every game; VALUE is RON, and text needs no quotes
    #[arg(long, value_name = "PATH=VALUE", value_parser = args::assignment)]
    set: Vec<(String, String)>,
    /// Play this many games at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

fn program(text: &str) -> Result<Entrant, &'static str> {
    let named = args::assignment(text).ok();
    let named = named.filter(|(name, command)| !name.is_empty() && !command.trim().is_empty());
    let (name, command) = named.ok_or("expected NAME=COMMAND, such as \"ada=python3 ada.py\"")?;
    Ok(Entrant {
        name,
        source: Source::Program(command),
        player: Player::Program,
    })
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|it| (0.01..=600.0).contains(it));
    (seconds.map(Duration::from_secs_f64)).ok_or("expected a number from 0.01 to 600")
}

pub fn run(args: &Args, library: &Library) -> Outcome {
    let rules = args.rules(library)?;
    let entrants = args.entrants(&rules)?;
    args.check_output(&entrants)?;
    let mut results = Results::new(Tournament::new(rules, entrants)?);
    let play = |results: &mut _| with_progress("games", |progress| args.play(results, progress));
    match &args.out {
        None => play(&mut results)?,
        // The file is made first, so that a bad name is found before the games and not after.
        Some(path) => {
            let mut played = Ok(());
            let written = files::write_with(path, |out| {
                played = play(&mut results);
                played.clone().and_then(|()| results.write_csv(out))
            });
            played?;
            written.map_err(Failure::Other)?;
        }
    }
    if args.json {
        faults(&results).for_each(complain);
        return print_json(&as_json(&results));
    }
    print(report(&results))
}

impl Args {
    fn rules(&self, library: &Library) -> Result<Rules, Refusal> {
        let demo = library.demos.get(&self.demo.to_lowercase());
        let mut rules = demo.and_then(Rules::of).ok_or_else(|| {
            let demos = library.demos.0.iter().filter(|it| it.contest.is_some());
            let (typed, ids) = (&self.demo, demos.map(|it| it.id()).format(", "));
            Refusal::new(format!("`{typed}` has no tournaments; these do: {ids}"))
        })?;
        if !self.program.is_empty() && rules.contest().protocol.is_none() {
            return Err(
                Refusal::new(format!("{} takes no programs", self.demo)).within("--program")
            );
        }
        rules.set(&self.set).map_err(|it| it.within("--set"))?;
        (rules.scene.seed, rules.rounds, rules.opening) = (self.seed, self.games, self.opening);
        Ok(rules)
    }

    fn entrants(&self, rules: &Rules) -> Result<Vec<Entrant>, Refusal> {
        let (mut entrants, mut paths) = (self.program.clone(), Vec::new());
        for path in &self.entrants {
            let built_in = rules.built_in(&path.to_string_lossy());
            match built_in.filter(|_| !path.is_dir()) {
                Some(entrant) => entrants.push(entrant),
                None if path.exists() => paths.push(path.clone()),
                None if Script::is_file(path) => {
                    return Err(Refusal::new("there is no such file").within(path.display()));
                }
                None => {
                    let names = rules.built_ins().into_iter();
                    return Err(Refusal::new(format!(
                        "`{}` is no .rhai file, folder or built-in player; those are {}",
                        path.display(),
                        (names.map(|it| it.name.to_lowercase().replace(' ', "-"))).format(", ")
                    )));
                }
            }
        }
        let (found, [slot, _]) = (Found::among(&paths)?, rules.slots());
        (found.remark().iter()).for_each(|remark| complain(plain(remark)));
        entrants.extend((found.scripts.iter()).map(|path| Entrant::from_file(path, slot.hook)));
        match entrants.len() {
            0 | 1 => Err(Refusal::new("a tournament needs at least two entrants")),
            _ => Ok(entrants),
        }
    }

    /// Any word of a program's command may be a file that it reads.
    fn check_output(&self, entrants: &[Entrant]) -> Result<(), Refusal> {
        let mut inputs = self.entrants.clone();
        for entrant in entrants {
            match &entrant.source {
                Source::File(path) => inputs.push(path.clone()),
                Source::Program(command) => {
                    let words = command.split([' ', '"', '\'']);
                    inputs.extend(words.chain(command.split(['"', '\''])).map(PathBuf::from));
                }
                Source::Editor | Source::BuiltIn => {}
            }
        }
        inputs.retain(|path| path.is_file());
        files::check_outputs(self.out.as_deref().as_slice(), &inputs)
    }

    fn play(&self, results: &mut Results, progress: &Progress) -> Result<(), Refusal> {
        let (tournament, fixtures) = (results.tournament.clone(), results.remaining());
        let program = |entrant: &Entrant| match &entrant.source {
            Source::Program(command) => Some(Program::new(command, self.time_limit)),
            _ => None,
        };
        let programs = tournament.entrants.iter().map(program).collect_vec();
        let play = |index, progress: &Progress| {
            let (fixture, mut processes) = (fixtures[index as usize], [None, None]);
            tournament.play(fixture, progress, |side, line| {
                let program = programs[usize::from(fixture.entrant(side))].as_ref();
                let program = program.expect("only a program is asked");
                program.ask(&mut processes[side as usize], line)
            })
        };
        let threads = self.threads.and_then(|it| NonZero::new(it.into()));
        let threads = threads.unwrap_or_else(all_cores);
        in_order(fixtures.len() as u64, threads, progress, play, |game| {
            results.record(game);
            Ok(())
        })
    }
}

fn as_json(results: &Results) -> serde_json::Value {
    let standing = |(rank, row): (usize, &Standing)| {
        let forfeits = (row.forfeits.iter())
            .map(|(it, games)| json!({"line": it.line, "message": it.message, "games": games}));
        json!({
            "name": results.tournament.name(row.entrant),
            "points": row.total.points(),
            "games": row.total.games(),
            "faults": row.faults,
            "rank": rank,
            "wins": row.total.wins,
            "draws": row.total.draws,
            "losses": row.total.losses,
            "forfeits": forfeits.collect_vec(),
        })
    };
    json!({"standings": results.ranked().into_iter().map(standing).collect_vec()})
}

fn report(results: &Results) -> String {
    let headings = ["", "Points", "Games", "Won", "Drawn", "Lost", "Faults"];
    let mut rows = vec![headings.map(str::to_owned).to_vec()];
    let width = results.tournament.names.len().to_string().len();
    for (rank, row) in results.ranked() {
        let (name, total) = (plain(results.tournament.name(row.entrant)), row.total);
        let mut cells = vec![format!("{rank:>width$}  {name}")];
        cells.push(format!("{:.1}", total.points()));
        let counts = [total.games(), total.wins, total.draws, total.losses];
        cells.extend((counts.into_iter().chain([row.faults])).map(|it| grouped(it.into())));
        rows.push(cells);
    }
    let games = count(results.played(), "game", "games");
    let note = format!("{games}. A win is 1 point, and a draw a half.");
    [columns(&rows), note]
        .into_iter()
        .chain(faults(results))
        .join("\n")
}

fn faults(results: &Results) -> impl Iterator<Item = String> {
    results.ranked().into_iter().flat_map(|(_, row)| {
        let name = results.tournament.name(row.entrant);
        row.forfeits.iter().take(MOST_TOLD).map(|(why, games)| {
            let games = count((*games).into(), "game", "games");
            plain(&format!("{} ({games} forfeited)", why.told_of(name)))
        })
    })
}
