//! `glassbox worksheet`: a lesson as a page to print.

use std::path::PathBuf;

use bevy::tasks::block_on;

use super::output::{Failure, Outcome, with_progress};
use crate::{
    lab::{files, lesson::Shelf, library::Library, refusal::Refusal},
    shell::{app, classroom::worksheet::Sheet, graphics},
};

#[derive(clap::Args)]
pub struct Args {
    /// A bundled lesson such as lesson/maze, a lesson's file, or its link
    lesson: String,
    /// The page for pupils, with the pictures and no answers
    #[arg(long, value_name = "F.html", required_unless_present = "answers")]
    out: Option<PathBuf>,
    /// The page of answers
    #[arg(long, value_name = "F.html")]
    answers: Option<PathBuf>,
}

pub fn run(args: &Args, library: &Library) -> Outcome {
    let lesson = Shelf(library).find(&args.lesson)?;
    let pages = [(&args.answers, true), (&args.out, false)]
        .map(|(path, is_key)| path.as_deref().zip(Some(is_key)));
    let paths: Vec<_> = pages.iter().flatten().map(|(path, _)| *path).collect();
    files::check_outputs(&paths, &[PathBuf::from(&args.lesson)])?;
    if paths
        .iter()
        .any(|path| !files::extension(path).starts_with("htm"))
    {
        return Err(
            Refusal::new("a worksheet is a web page, so its name must end in .html").into(),
        );
    }
    for (path, has_answers) in pages.into_iter().flatten() {
        if !has_answers {
            graphics::suitable_quality().map_err(Failure::Other)?;
        }
        let sheet = Sheet {
            lesson: lesson.clone(),
            has_answers,
            path: path.to_owned(),
        };
        with_progress("steps", |progress| {
            block_on(sheet.write(app::for_pictures, progress))
        })
        .map_err(Failure::Other)?;
    }
    Ok(())
}
