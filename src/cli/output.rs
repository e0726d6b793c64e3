//! Results to standard output; progress and errors to standard error.

use std::{
    fmt::Display,
    io::{self, IsTerminal, Write},
    process::ExitCode,
    sync::mpsc::{self, RecvTimeoutError},
    thread,
    time::Duration,
};

use indicatif::{ProgressBar, ProgressStyle};
use itertools::Itertools;
use serde::Serialize;

use crate::{algorithms::progress::Progress, lab::refusal::Refusal};

pub type Outcome<T = ()> = Result<T, Failure>;

/// Why a command ended early.
pub enum Failure {
    /// Bad arguments or input.
    Input(Refusal),
    /// Bad input that has been reported line by line.
    InputReported,
    /// Anything else, such as a file that cannot be written.
    Other(Refusal),
    /// Whoever was reading the output has stopped.
    ClosedPipe,
}

impl Failure {
    pub fn report(self) -> ExitCode {
        let (status, refusal) = match self {
            Self::Input(refusal) => (2, Some(refusal)),
            Self::InputReported => (2, None),
            Self::Other(refusal) => (1, Some(refusal)),
            Self::ClosedPipe => (0, None),
        };
        refusal.into_iter().for_each(complain);
        status.into()
    }
}

impl From<Refusal> for Failure {
    fn from(refusal: Refusal) -> Self {
        Self::Input(refusal)
    }
}

pub fn complain(message: impl Display) {
    // If standard error has gone too, there is nobody left to tell.
    _ = writeln!(io::stderr(), "glassbox: {message}");
}

/// Prints `text` and a new line.
pub fn print(text: impl Display) -> Outcome {
    let line = format!("{text}\n");
    io::stdout()
        .write_all(line.as_bytes())
        .map_err(|error| match error.kind() {
            io::ErrorKind::BrokenPipe => Failure::ClosedPipe,
            _ => Failure::Other(Refusal::from(error).within("cannot write the output")),
        })
}

/// Rows as lines of text, with the first column to the left and the others to the right.
pub fn columns(rows: &[Vec<String>]) -> String {
    let width = |column| {
        let cells = rows.iter().filter_map(|row| row.get(column));
        cells
            .map(|cell: &String| cell.chars().count())
            .max()
            .unwrap_or(0)
    };
    let widths: Vec<_> = (0..rows.first().map_or(0, Vec::len)).map(width).collect();
    let line = |row: &Vec<String>| {
        let mut cells = row
            .iter()
            .zip(&widths)
            .enumerate()
            .map(|(column, (cell, &width))| match column {
                0 => format!("{cell:<width$}"),
                _ => format!("{cell:>width$}"),
            });
        cells.join("   ").trim_end().to_owned()
    };
    rows.iter().map(line).join("\n")
}

/// Prints `value` as one line of JSON.
pub fn print_json(value: &impl Serialize) -> Outcome {
    print(serde_json::to_string(value).map_err(|error| Failure::Other(error.into()))?)
}

/// Does `work` on this thread, showing its progress if it is slow and a terminal is watching.
pub fn with_progress<T>(units: &str, work: impl FnOnce(&Progress) -> T) -> T {
    let progress = Progress::default();
    if !io::stderr().is_terminal() {
        return work(&progress);
    }
    let (working, ended) = mpsc::channel::<()>();
    thread::scope(|scope| {
        let progress = &progress;
        scope.spawn(move || {
            let style = ProgressStyle::with_template("{spinner} {human_pos} {msg} in {elapsed}");
            let bar = ProgressBar::no_length()
                .with_style(style.unwrap_or(ProgressStyle::default_spinner()));
            while ended.recv_timeout(Duration::from_millis(250)) == Err(RecvTimeoutError::Timeout) {
                let share = progress
                    .fraction()
                    .map(|share| format!(" ({:.0}%)", share * 100.0));
                bar.set_position(progress.done());
                bar.set_message(format!("{units}{}", share.unwrap_or_default()));
            }
            bar.finish_and_clear();
        });
        let result = work(progress);
        drop(working);
        result
    })
}

/// Without the characters that a terminal would take for orders.
pub fn plain(text: &str) -> String {
    let turns_text = |c| matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    text.replace(|c: char| c.is_control() || turns_text(c), " ")
}
