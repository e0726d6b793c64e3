//! The command line: its arguments, its exit statuses, and a file for each subcommand.

mod args;
mod chart;
mod compare;
mod inspect;
mod link;
mod list;
mod marks;
mod output;
mod render;
mod run;
mod script;
mod show;
mod solve;
mod sweep;
mod tournament;
mod window;
mod worksheet;

use std::{panic, process::ExitCode};

use clap::{Parser, Subcommand};

use self::output::Failure;
use crate::{
    demos,
    lab::{library::Library, registry::Entry},
    shell::graphics,
};

/// Watch algorithms work, rewind them, change one thing and see what that caused.
///
/// With no command, opens the window on the menu, or on SCENE, which may be a lesson.
#[derive(Parser)]
#[command(name = "glassbox", version, args_conflicts_with_subcommands = true)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    window: window::Args,
}

#[derive(Subcommand)]
enum Command {
    /// List the demos, their scenes and the lessons
    List(list::Args),
    /// Check a scene, and print it with every setting filled in
    Show(show::Args),
    /// Print a script to start from, or what a script can call
    Script(script::Args),
    /// Print a link that opens a scene in a browser
    Link(link::Args),
    /// Run a scene with no window, and print how it turned out
    Run(run::Args),
    /// Print the State, the systems and the entities of a run at one tick
    Inspect(inspect::Args),
    /// Draw a scene's stage as a PNG or a GIF, with no display
    Render(render::Args),
    /// Run the same world with and without a change
    Compare(compare::Args),
    /// Run a scene for many values of some settings, and many seeds
    Sweep(sweep::Args),
    /// Play scripts, programs and built-in players, everyone against everyone
    Tournament(tournament::Args),
    /// Print a lesson as a worksheet, and its answers apart
    Worksheet(worksheet::Args),
    /// Mark homework that was handed in, by pupil and question
    Marks(marks::Args),
    /// Run one of the solvers on a file or on standard input
    #[command(subcommand)]
    Solve(solve::Solver),
}

pub fn run(own: &[Entry]) -> ExitCode {
    panic::set_hook(Box::new(report_panic));
    let cli = Cli::parse();
    let library = match demos::REGISTRY.with(own) {
        Ok(demos) => Library::for_user(demos),
        Err(refusal) => return Failure::Other(refusal).report(),
    };
    let outcome = match cli.command {
        None => window::run(cli.window, library),
        Some(Command::List(args)) => list::run(&args, &library),
        Some(Command::Show(args)) => show::run(&args, &library),
        Some(Command::Script(args)) => script::run(&args, &library),
        Some(Command::Link(args)) => link::run(&args, &library),
        Some(Command::Run(args)) => run::run(&args, &library),
        Some(Command::Inspect(args)) => inspect::run(&args, &library),
        Some(Command::Render(args)) => render::run(&args, &library),
        Some(Command::Compare(args)) => compare::run(&args, &library),
        Some(Command::Sweep(args)) => sweep::run(&args, &library),
        Some(Command::Tournament(args)) => tournament::run(&args, &library),
        Some(Command::Worksheet(args)) => worksheet::run(&args, &library),
        Some(Command::Marks(args)) => marks::run(&args, &library),
        Some(Command::Solve(solver)) => solve::run(solver),
    };
    outcome.map_or_else(Failure::report, |()| ExitCode::SUCCESS)
}

/// One sentence in place of a backtrace, unless `RUST_BACKTRACE` asks for one.
fn report_panic(info: &panic::PanicHookInfo) {
    let message = info.payload_as_str().unwrap_or("no reason was given");
    match (graphics::window_advice(message), info.location()) {
        (Some(advice), _) => output::complain(advice),
        (None, Some(place)) => output::complain(format!(
            "stopped by a fault in Glassbox at {place}: {message}"
        )),
        (None, None) => output::complain(format!("stopped by a fault in Glassbox: {message}")),
    }
    let backtrace = std::backtrace::Backtrace::capture();
    if backtrace.status() == std::backtrace::BacktraceStatus::Captured {
        output::complain(backtrace);
    }
    std::process::exit(1);
}
