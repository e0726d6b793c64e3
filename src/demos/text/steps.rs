//! The latest word as lines of pseudocode, and the likeliest next one as a question.

use itertools::Itertools;

use super::{
    TextSetup, TextState,
    author::{Author, Learnt, quoted},
};
use crate::{
    algorithms::markov::{Choosing, Corpus, Model, Token},
    lab::{prediction::Key, prelude::*},
};

const MOST_LISTED: usize = 5;

static WRITING: Pseudocode = Pseudocode {
    title: "A Markov chain",
    lines: &[
        "count what follows what in the text",
        "while the passage is too short:",
        "  context = its last few words",
        "  while nothing ever followed context:",
        "    drop the first word of context",
        "  followers = all that followed it",
        "  if choosing the commonest:",
        "    word = the commonest follower",
        "  else:",
        "    word = a follower, drawn by count",
        "  add word to the passage",
    ],
};

/// A stop alone is too small to see.
pub(super) fn name(model: &Model, token: Token) -> String {
    let spelling = model.corpus.spelling(token);
    match Corpus::is_stop(token) {
        true => format!("stop ({spelling})"),
        false => spelling.to_owned(),
    }
}

/// "sea 3, wall 1", with the commonest first.
fn listed(model: &Model, counts: &[(Token, usize)]) -> String {
    let first = (counts.iter().take(MOST_LISTED))
        .map(|&(token, times)| format!("{} {times}", name(model, token)));
    let more =
        (counts.len() > MOST_LISTED).then(|| format!("and {} more", counts.len() - MOST_LISTED));
    first.chain(more).join(", ")
}

pub(super) fn work_through(
    author: Res<Author>,
    learnt: Res<Learnt>,
    setup: Res<TextSetup>,
) -> Option<Working> {
    let (Learnt(model), writer, mut working) = (&*learnt, &author.writer, WRITING.working());
    let Some((&word, before)) = writer.history().split_last().filter(|_| writer.words > 0) else {
        working
            .set("words counted", grouped(model.words() as u64))
            .at("count");
        return Some(working);
    };
    let (followers, longest) = (model.followers(before), model.context().min(before.len()));
    let context = |length: usize| quoted(model, &before[before.len() - length..]);
    working
        .at("while the")
        .set("context", context(longest))
        .at("context =")
        .at("while nothing");
    for length in (followers.matched..longest).rev() {
        working
            .set("context", context(length))
            .at("drop")
            .at("while nothing");
    }
    working
        .set("followers", listed(model, &followers.counts()))
        .at("followers =")
        .at("if choosing");
    match setup.choosing {
        Choosing::Commonest => working.set("word", name(model, word)).at("word = the"),
        Choosing::InProportion => working
            .at("else")
            .set("word", name(model, word))
            .at("word = a"),
    };
    working.at("add word");
    Some(working)
}

/// It asks only where one word is likelier than another.
pub(super) fn predict(
    author: Res<Author>,
    learnt: Res<Learnt>,
    state: Res<State<TextState>>,
) -> Option<Prediction> {
    let (Learnt(model), history) = (&*learnt, author.writer.history());
    let followers = model.followers(history);
    let counts = followers.counts();
    let offered = &counts[..counts.len().min(MOST_LISTED)];
    let (most, least) = (offered.first()?.1, offered.last()?.1);
    let options = offered
        .iter()
        .map(|&(token, times)| (name(model, token), times == most));
    (*state == TextState::Writing && followers.matched > 0 && most > least).then(|| Prediction {
        prompt: format!(
            "Which word is likeliest after {}?",
            quoted(model, &history[history.len() - followers.matched..])
        ),
        key: Key::OneOf(options.sorted().collect()),
        why: format!("The counts in the text are: {}.", listed(model, &counts)),
        ticks: 1,
    })
}
