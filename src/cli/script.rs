//! `glassbox script`: a script to start from, or the reference of what it can call.

use itertools::Itertools;

use super::output::{Outcome, print};
use crate::lab::{library::Library, refusal::Refusal, script::reference};

#[derive(clap::Args)]
pub struct Args {
    /// A demo that takes scripts, such as connect-four
    demo: String,
    /// The name of one of its examples [default: the starter]
    example: Option<String>,
    /// Print what its scripts can see and call, and the examples' names
    #[arg(long, conflicts_with = "example")]
    reference: bool,
}

pub fn run(args: &Args, library: &Library) -> Outcome {
    let slots = (library.demos.get(&args.demo)).map(|demo| (demo.default_setup)().slots());
    let slots = slots.filter(|slots| !slots.is_empty()).ok_or_else(|| {
        let taking = library.demos.0.iter().filter(|demo| demo.takes_scripts());
        let taking = taking.map(|demo| demo.id()).format(", ");
        Refusal::new(format!(
            "`{}` is no demo that takes scripts; expected one of {taking}",
            args.demo
        ))
    })?;
    let hook = slots[0].hook;
    if !args.reference {
        let name = args.example.as_deref().unwrap_or(hook.examples[0].name);
        let example = hook.example(name).ok_or_else(|| {
            let names = hook.examples.iter().map(|it| it.name).format(", ");
            Refusal::new(format!(
                "there is no example `{name}`; expected one of {names}"
            ))
        })?;
        return print(example.code.trim_end());
    }
    let seats = slots
        .iter()
        .map(|it| format!("--set {}=FILE.rhai", it.seat));
    print(format!("Run {} with {}.", hook.title, seats.format(" or ")))?;
    for part in reference::of(hook).chunk_by(|a, b| a.heading == b.heading) {
        let lines = part
            .iter()
            .map(|it| format!("  {}\n      {}", it.usage, it.help));
        print(format!("\n{}\n{}", part[0].heading, lines.format("\n")))?;
    }
    let examples = hook
        .examples
        .iter()
        .map(|it| format!("  {}\n      {}", it.name, it.about()));
    print(format!("\nExamples\n{}", examples.format("\n")))
}
