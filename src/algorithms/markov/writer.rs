//! Writing a passage a word at a time, and setting it out as prose.

use std::collections::BTreeMap;

use bevy::reflect::Reflect;
use rand::Rng;
use serde::{Deserialize, Serialize};

use super::{Corpus, Model, Token};

/// A paragraph ends at the first stop after this many words.
const PARAGRAPH: usize = 70;

#[derive(Reflect, Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Choosing {
    /// Each follower is as likely as it was frequent in the text.
    InProportion,
    /// Always the most frequent follower.
    Commonest,
}

#[derive(Debug, Clone, Default, Serialize)]
pub struct Writer {
    /// What it was given to go on from, then what it has written.
    tokens: Vec<Token>,
    given: usize,
    /// Not counting stops.
    pub words: u64,
    /// The length of the passage when each context was met, while only the commonest is chosen.
    met: BTreeMap<Vec<Token>, usize>,
    /// The length in tokens of the loop that it has fallen into.
    looped: Option<usize>,
}

impl Writer {
    pub fn after(context: Vec<Token>) -> Self {
        Self {
            given: context.len(),
            tokens: context,
            ..Self::default()
        }
    }

    /// All that it knows of what came before.
    pub fn history(&self) -> &[Token] {
        &self.tokens
    }

    pub fn written(&self) -> &[Token] {
        &self.tokens[self.given..]
    }

    /// The last time round the loop, once it is in one.
    pub fn repeating(&self) -> Option<&[Token]> {
        self.looped
            .map(|length| &self.tokens[self.tokens.len() - length..])
    }

    /// Adds one word, and any stop that comes before it.
    pub fn write_word(&mut self, model: &Model, choosing: Choosing, random: &mut impl Rng) {
        loop {
            let token = match choosing {
                Choosing::Commonest => self.commonest(model),
                Choosing::InProportion => {
                    if !self.met.is_empty() {
                        (self.met, self.looped) = Default::default();
                    }
                    model.followers(&self.tokens).draw(random)
                }
            };
            self.tokens.push(token);
            if !Corpus::is_stop(token) {
                return self.words += 1;
            }
        }
    }

    /// The same context always gives the same choice, so meeting one twice means a loop.
    fn commonest(&mut self, model: &Model) -> Token {
        let length = self.tokens.len();
        if self.looped.is_none() {
            let context = self.tokens[length.saturating_sub(model.context())..].to_vec();
            self.looped = self
                .met
                .insert(context, length)
                .map(|earlier| length - earlier);
        }
        match self.looped {
            Some(looped) => self.tokens[length - looped],
            None => model.followers(&self.tokens).counts()[0].0,
        }
    }
}

/// An abbreviation's dot does for a full stop too.
pub fn end_sentence(stop: &str, text: &mut String) {
    if stop != "." || !text.ends_with('.') {
        text.push_str(stop);
    }
}

/// Adds tokens to `text`, with spaces, a capital after each stop, and paragraphs.
pub fn prose(corpus: &Corpus, tokens: &[Token], mut starts_sentence: bool, text: &mut String) {
    let mut in_paragraph = 0;
    for &token in tokens {
        let spelling = corpus.spelling(token);
        if Corpus::is_stop(token) {
            end_sentence(spelling, text);
            starts_sentence = true;
            continue;
        }
        if starts_sentence && in_paragraph >= PARAGRAPH {
            text.push_str("\n\n");
            in_paragraph = 0;
        } else if !text.is_empty() && !text.ends_with([' ', '\n']) {
            text.push(' ');
        }
        let mut letters = spelling.chars();
        if std::mem::take(&mut starts_sentence) {
            text.extend(letters.next().into_iter().flat_map(char::to_uppercase));
        }
        text.push_str(letters.as_str());
        in_paragraph += 1;
    }
}
