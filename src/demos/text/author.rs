//! The model, learnt once, and the author who writes with it.

use std::sync::Arc;

use crate::{
    algorithms::markov::{Corpus, Model, Token, Writer, end_sentence, prose},
    lab::prelude::*,
};

#[derive(Resource, Clone)]
pub(super) struct Learnt(pub Arc<Model>);

#[derive(Resource, Debug, Clone, Serialize)]
pub(super) struct Author {
    pub writer: Writer,
    /// What the person typed for it to go on from.
    pub prompt: String,
    pub cause: EventId,
}

impl Author {
    /// Whether the token at this place in the passage starts a sentence.
    pub fn starts_sentence(&self, place: usize) -> bool {
        let history = self.writer.history();
        let before = (history.len() - self.writer.written().len() + place).checked_sub(1);
        before.is_some_and(|before| Corpus::is_stop(history[before]))
    }

    pub fn passage(&self, model: &Model) -> String {
        let mut text = self.prompt.clone();
        prose(
            &model.corpus,
            self.writer.written(),
            self.starts_sentence(0),
            &mut text,
        );
        if !text.is_empty() {
            end_sentence(model.corpus.spelling(model.corpus.last_stop()), &mut text);
        }
        text
    }
}

/// Tokens as they stand, with no capitals added, in quotation marks.
pub(super) fn quoted(model: &Model, tokens: &[Token]) -> String {
    let words: Vec<_> = tokens
        .iter()
        .take(12)
        .map(|&token| model.corpus.spelling(token))
        .collect();
    format!(
        "“{}{}”",
        words.join(" "),
        if tokens.len() > words.len() {
            " …"
        } else {
            ""
        }
    )
}
