//! What the person has typed, and how words on offer are added to it.

use crate::algorithms::markov::{Corpus, Model, Token, prose};

pub(super) struct Typed(pub String);

impl Typed {
    /// Up to the word that is being typed.
    fn finished(&self) -> &str {
        self.0.trim_end_matches(|letter: char| {
            !letter.is_whitespace()
                && (!letter.is_ascii_punctuation() || matches!(letter, '\'' | '-'))
        })
    }

    /// As much as there is of the word that is being typed.
    pub fn beginning(&self) -> &str {
        &self.0[self.finished().len()..]
    }

    /// What the next word follows. With nothing typed, that is the end of what has been `written`.
    pub fn history(&self, model: &Model, written: &[Token]) -> Vec<Token> {
        if self.0.is_empty() {
            written[written.len().saturating_sub(model.context())..].to_vec()
        } else {
            model.corpus.context_of(self.finished())
        }
    }

    /// Adds words that were offered after `history`, in place of the one that is being typed.
    pub fn accept(&mut self, model: &Model, history: &[Token], tokens: &[Token]) {
        if self.0.is_empty() {
            let sentence = history.rsplit(|&token| Corpus::is_stop(token)).next();
            self.add(model, sentence.unwrap_or_default());
        }
        self.add(model, tokens);
    }

    fn add(&mut self, model: &Model, tokens: &[Token]) {
        let finished = self.finished().trim_end();
        let last = model.corpus.context_of(finished).pop();
        self.0.truncate(finished.len());
        prose(
            &model.corpus,
            tokens,
            last.is_some_and(Corpus::is_stop),
            &mut self.0,
        );
        self.0.push(' ');
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_offer_finishes_the_word_being_typed_or_goes_on_from_the_passage() {
        let model = Model::learn(Corpus::read("The cat sat. The dog ran.").unwrap(), 1);
        let tokens = |text| model.corpus.context_of(text)[1..].to_vec();
        for (before, after) in [
            ("My, the c", "My, the cat "),
            ("It ran. ", "It ran. Cat "),
            ("", "The cat "),
        ] {
            let mut typed = Typed(before.into());
            let history = typed.history(&model, &tokens("dog ran. the"));
            typed.accept(&model, &history, &tokens("cat"));
            assert_eq!(typed.0, after);
        }
    }
}
