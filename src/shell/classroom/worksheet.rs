//! A lesson as a web page to print: its words, pictures and questions, or else its answers.

use std::{fmt::Write, path::PathBuf};

use base64::prelude::*;
use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{
    algorithms::progress::Progress,
    lab::{
        files,
        lesson::{Lesson, Posed},
        prediction::{Key, Prediction},
        refusal::Refusal,
        registry::Entry,
        words::escaped,
    },
    shell::{
        capture::{Framing, Studio},
        graphics::Quality,
    },
};

const PICTURE: UVec2 = UVec2::new(840, 520);
/// More options than this are marked on the picture.
const MOST_BOXES: usize = 8;
const STYLE: &str = "body{font:11pt/1.4 Inter,system-ui,sans-serif;max-width:18cm;margin:1cm auto;color:#111}\
h1{margin:0}h2{font-size:12.5pt;margin:0 0 .3em}p{margin:.3em 0}\
section{break-inside:avoid;display:flow-root;border-top:1px solid #bbb;padding:.7em 0}\
img{float:right;width:55%;margin-left:1em;border:1px solid #ddd}\
.blank{display:inline-block;width:4cm;border-bottom:1px solid;height:1.8em}label{display:block}";

#[derive(Serialize, Deserialize)]
pub struct Sheet {
    pub lesson: Lesson,
    /// It has the answers, and nothing else.
    pub has_answers: bool,
    pub path: PathBuf,
}

impl Sheet {
    pub async fn write(
        &self,
        make_app: fn(&'static Entry, Quality) -> App,
        progress: &Progress,
    ) -> Result<(), Refusal> {
        let (lesson, title) = (&self.lesson, escaped(self.lesson.name()));
        let title = if self.has_answers {
            format!("{title}: answers")
        } else {
            title
        };
        let mut page = format!(
            "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n<title>{title}</title>\n<style>{STYLE}</style>\n<h1>{title}</h1>\n"
        );
        if !self.has_answers {
            page += "<p>Name <span class=\"blank\" style=\"width:8cm\"></span></p>\n<ul>";
            lesson
                .aims
                .iter()
                .try_for_each(|aim| writeln!(page, "<li>{}", escaped(aim)))?;
            page += "</ul>\n";
        }
        progress.set_total(lesson.steps.len() as u64);
        let mut number = 0;
        for place in 0..lesson.steps.len() {
            let posed = lesson.pose(place, None, &progress.for_part())?;
            number += u32::from(posed.prediction.is_some());
            match (&posed.prediction, self.has_answers) {
                (None, true) => {}
                (Some(prediction), true) => page += &answer(&posed, prediction, number),
                (_, false) => {
                    page += &section(&posed, &picture(&posed, make_app, progress).await?, number)
                }
            }
            progress.advance(1)?;
        }
        files::write(&self.path, page.as_bytes())
    }
}

async fn picture(
    posed: &Posed,
    make_app: fn(&'static Entry, Quality) -> App,
    progress: &Progress,
) -> Result<Vec<u8>, Refusal> {
    let (scene, quality) = (&posed.scene, Quality::Light);
    let framing = Framing {
        size: PICTURE,
        quality,
        steering: default(),
        legend: true,
        is_light: true,
        is_presented: true,
        is_asking: posed.prediction.is_some(),
    };
    let (app, tick) = (
        make_app(scene.demo, quality),
        scene.moment.map_or(0, |moment| moment.tick),
    );
    Studio::open(app, scene, tick, framing, &progress.for_part())
        .await?
        .png()
        .await
}

/// A paragraph for each line, with what is in backticks as code.
fn paragraphs(text: &str) -> String {
    let paragraph = |line: &str| {
        let parts = line
            .split('`')
            .zip([("", ""), ("<code>", "</code>")].into_iter().cycle());
        format!(
            "<p>{}</p>\n",
            String::from_iter(
                parts.map(|(part, (open, close))| format!("{open}{}{close}", escaped(part)))
            )
        )
    };
    text.lines()
        .filter(|line| !line.trim().is_empty())
        .map(paragraph)
        .collect()
}

fn section(posed: &Posed, png: &[u8], number: u32) -> String {
    let question = posed
        .prediction
        .as_ref()
        .map(|Prediction { prompt, key, .. }| {
            let room = match key {
                Key::OneOf(options) if options.len() <= MOST_BOXES => options
                    .iter()
                    .map(|(name, _)| format!("<label>☐ {}</label>", escaped(name)))
                    .collect(),
                Key::OneOf(_) => "<p>Mark it on the picture.</p>".to_owned(),
                Key::Number { unit, .. } => {
                    format!("<p><span class=\"blank\"></span> {}</p>", escaped(unit))
                }
            };
            format!("<p><b>Q{number}. {}</b></p>\n{room}\n", escaped(prompt))
        });
    format!(
        "<section>\n<img alt=\"\" src=\"data:image/png;base64,{}\">\n<h2>{}</h2>\n{}{}</section>\n",
        BASE64_STANDARD.encode(png),
        escaped(&posed.heading),
        paragraphs(&posed.text),
        question.unwrap_or_default()
    )
}

fn answer(
    posed: &Posed,
    Prediction {
        prompt, key, why, ..
    }: &Prediction,
    number: u32,
) -> String {
    let allowance = match key {
        Key::Number { allowance, .. } if !allowance.is_empty() => {
            format!(" ({})", escaped(allowance))
        }
        _ => String::new(),
    };
    format!(
        "<section>\n<h2>Q{number}. {}</h2>\n<p><b>{}</b>{allowance}</p>\n{}{}</section>\n",
        escaped(prompt),
        escaped(&key.answer()),
        paragraphs(why),
        paragraphs(&posed.afterwards)
    )
}
