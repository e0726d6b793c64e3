//! The systems that learn from a text, and write with what was learnt.

use std::{borrow::Cow, sync::Arc};

use super::{
    MOST_TICKS, Text, TextAction, TextSetup, TextState,
    author::{Author, Learnt, quoted},
    steps,
};
use crate::{
    algorithms::markov::{Choosing, Corpus, MOST_MEGABYTES, Model, Writer},
    lab::{files, prelude::*},
};

const STORY: &str = include_str!("../../../assets/text/harbour.txt");

const LEARNT: EventKind = EventKind::plain("learnt");
const PROMPT: EventKind = EventKind::notable("prompt");
const SENTENCE: EventKind = EventKind::plain("sentence");
const LOOP: EventKind = EventKind::notable("loop");

pub(super) fn plugin(app: &mut App) {
    app.simulate::<Text>()
        .resource::<Author>()
        .derived::<Learnt>()
        .on_start(learn)
        .on_tick((write.run_if(in_state(TextState::Writing)), finish).chain())
        .on_action(write_after)
        .metrics(measure)
        .pseudocode(steps::work_through)
        .prediction(steps::predict)
        .narration(narrate)
        .summary(|author: Res<Author>, learnt: Res<Learnt>| author.passage(&learnt.0));
}

fn learn(
    mut commands: Commands,
    setup: Res<TextSetup>,
    mut journal: ResMut<Journal>,
) -> Result<(), Refusal> {
    let (text, name): (Cow<str>, _) = match &setup.corpus {
        Some(path) => (
            files::read_text(path, Megabytes(MOST_MEGABYTES))?.into(),
            files::shown(path),
        ),
        None if setup.text.is_empty() => (STORY.into(), "the story".to_owned()),
        None => (setup.text.as_str().into(), "the text".to_owned()),
    };
    let corpus = Corpus::read(&text).map_err(|error| Refusal::from(error).within(&name))?;
    drop(text);
    let model = Model::learn(corpus, setup.context);
    if model.mean_word_bytes() * setup.words > MOST_MEGABYTES << 20 {
        let reason = format!(
            "with words as long as those of {name}, the passage would pass the limit of {MOST_MEGABYTES} MB"
        );
        return Err(Refusal::of("words", reason));
    }
    let (words, different) = (
        count(model.words() as u64, "word", "words"),
        grouped(model.corpus.different_words() as u64),
    );
    let cause = journal.note(
        LEARNT,
        format!("Learnt from {name}: {words}, {different} of them different."),
    );
    commands.insert_resource(Author {
        writer: Writer::after(model.corpus.context_of("")),
        prompt: String::new(),
        cause,
    });
    commands.insert_resource(Learnt(Arc::new(model)));
    Ok(())
}

/// Picks the next word from those that followed the last few in the text, and tells of each
/// sentence and loop. A long passage gets several words a tick.
fn write(
    mut author: ResMut<Author>,
    learnt: Res<Learnt>,
    setup: Res<TextSetup>,
    mut streams: ResMut<Streams>,
    mut journal: ResMut<Journal>,
) {
    let (Learnt(model), Author { writer, cause, .. }) = (&*learnt, &mut *author);
    let (was_looping, random) = (writer.repeating().is_some(), streams.get("words", 0));
    for _ in 0..setup
        .words
        .div_ceil(MOST_TICKS)
        .min(setup.words - writer.words)
    {
        writer.write_word(model, setup.choosing, random);
    }
    if let [earlier @ .., stop, _] = writer.written()
        && Corpus::is_stop(*stop)
    {
        let sentence = earlier
            .rsplit(|&token| Corpus::is_stop(token))
            .next()
            .unwrap_or_default();
        *cause = journal.note_because(
            SENTENCE,
            format!("A sentence ends: {}", quoted(model, sentence)),
            [*cause],
        );
    }
    if let Some(tokens) = writer.repeating().filter(|_| !was_looping) {
        *cause = journal.note_because(
            LOOP,
            format!("It has fallen into a loop: {}", quoted(model, tokens)),
            [*cause],
        );
    }
}

/// Stops the clock once the passage is as long as was asked.
fn finish(
    author: Res<Author>,
    setup: Res<TextSetup>,
    mut clock: ResMut<Clock>,
    mut next: ResMut<NextState<TextState>>,
) {
    if author.writer.words == setup.words {
        next.set(TextState::Finished);
        clock.rest();
    }
}

fn write_after(
    In(TextAction::WriteAfter(prompt)): In<TextAction>,
    mut author: ResMut<Author>,
    learnt: Res<Learnt>,
    mut journal: ResMut<Journal>,
    mut next: ResMut<NextState<TextState>>,
) -> Result<(), Refusal> {
    let cause = journal.note(
        PROMPT,
        format!("You ask it to go on from “{}”.", prompt.trim()),
    );
    *author = Author {
        writer: Writer::after(learnt.0.corpus.context_of(&prompt)),
        prompt: prompt.trim().to_owned(),
        cause,
    };
    next.set(TextState::Writing);
    Ok(())
}

fn measure(mut out: ResMut<Readings>, author: Res<Author>, learnt: Res<Learnt>) {
    let (Learnt(model), writer) = (&*learnt, &author.writer);
    let choices = model.followers(writer.history()).counts().len();
    out.put(
        Metric::new("choices", "Words to choose from").featured(),
        choices as f64,
    );
    out.put(
        Metric::new("words", "Words written").outcome().headline(),
        writer.words as f64,
    );
    out.put(
        Metric::new("corpus_words", "Words learnt from")
            .outcome()
            .headline(),
        model.words() as f64,
    );
    out.put(
        Metric::new("vocabulary", "Different words")
            .outcome()
            .headline(),
        model.corpus.different_words() as f64,
    );
    out.put(
        Metric::new("loop_length", "Length of the loop").outcome(),
        writer.repeating().map(|tokens| tokens.len() as f64),
    );
}

fn narrate(
    author: Res<Author>,
    learnt: Res<Learnt>,
    setup: Res<TextSetup>,
    journal: Res<Journal>,
) -> String {
    let (Learnt(model), writer) = (&*learnt, &author.writer);
    if let Some(tokens) = writer.repeating() {
        return format!(
            "The same words always lead to the same choice, so it will repeat {} for ever.",
            quoted(model, tokens)
        );
    }
    let Some((&word, before)) = writer.history().split_last().filter(|_| writer.words > 0) else {
        return journal.latest().unwrap_or_default().to_owned();
    };
    let followers = model.followers(before);
    let times = followers
        .counts()
        .into_iter()
        .find(|&(token, _)| token == word)
        .map_or(0, |(_, times)| times);
    format!(
        "{} came {} {} out of {}, and was picked {}.",
        quoted(model, &[word]),
        match followers.matched {
            0 => "anywhere in the text".to_owned(),
            matched => format!("after {}", quoted(model, &before[before.len() - matched..])),
        },
        count(times as u64, "time", "times"),
        grouped(followers.total() as u64),
        if setup.choosing == Choosing::Commonest {
            "as the commonest"
        } else {
            "with that chance"
        },
    )
}
