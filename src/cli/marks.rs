//! `glassbox marks`: homework that was handed in, by pupil and question.

use std::path::PathBuf;

use itertools::Itertools;
use serde_json::json;

use super::output::{Failure, Outcome, columns, complain, plain, print, print_json, with_progress};
use crate::lab::{
    files,
    lesson::{Marking, Marks, NO_DEFENCE, Paper, Shelf},
    library::Library,
    link::fragment_of,
    refusal::Refusal,
    task::Job,
};

#[derive(clap::Args)]
pub struct Args {
    /// Handed-in files, text with codes in it, or folders of them. If only codes came, and the
    /// homework was set elsewhere, add its link or the lesson's file
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// Write the table, with each answer that was given and each right one
    #[arg(long, value_name = "F.csv")]
    out: Option<PathBuf>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args, library: &Library) -> Outcome {
    let (shelf, mut marking) = (Shelf(library), Marking::default());
    for (path, text) in args.files.iter().map(|path| (path, path.to_string_lossy())) {
        match !path.exists() && (fragment_of(&text).is_some() || text.starts_with("GB1:")) {
            true => marking.take(&text, "the command line", &shelf),
            false => marking.read(path, &shelf),
        }
    }
    files::check_outputs(args.out.as_deref().as_slice(), &marking.files)?;
    marking.find_lessons(&shelf)?;
    let marks =
        with_progress("pupils", |progress| marking.run(progress)).map_err(Failure::Other)?;
    (marks.problems.iter()).for_each(|problem| complain(plain(&format!("not marked: {problem}"))));
    if marks.papers.is_empty() {
        return Err(Refusal::new("there was nothing that could be marked").into());
    }
    if let Some(path) = &args.out {
        files::write(path, marks.table().to_csv()?.as_bytes()).map_err(Failure::Other)?;
    }
    match args.json {
        true => print_json(&as_json(&marks)),
        false => print(
            marks
                .by_lesson()
                .map(table)
                .chain([NO_DEFENCE.to_owned()])
                .join("\n\n"),
        ),
    }
}

fn as_json(marks: &Marks) -> serde_json::Value {
    let paper = |it: &Paper| json!({"pupil": it.pupil, "lesson": it.lesson, "marks": it.right(), "answers": it.answers, "note": it.note});
    json!({"pupils": marks.papers.iter().map(paper).collect_vec(), "problems": marks.problems})
}

fn table(papers: &[Paper]) -> String {
    let questions = papers[0].answers.len();
    let numbers = (1..=questions).map(|number| format!("Q{number}"));
    let mut rows = vec![
        [plain(&papers[0].lesson), "Marks".to_owned()]
            .into_iter()
            .chain(numbers)
            .collect_vec(),
    ];
    for paper in papers {
        let mut row = vec![
            plain(&paper.pupil),
            format!("{} of {questions}", paper.right()),
        ];
        row.extend(paper.answers.iter().map(|answer| match answer.given {
            Some(_) if answer.is_right => "right".to_owned(),
            Some(_) => "wrong".to_owned(),
            None => "–".to_owned(),
        }));
        rows.push(row);
    }
    let notes = papers.iter().filter(|paper| !paper.note.is_empty());
    [columns(&rows)]
        .into_iter()
        .chain(notes.map(|it| plain(&format!("{}: {}", it.pupil, it.note))))
        .join("\n")
}
