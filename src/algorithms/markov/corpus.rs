//! A text as a series of numbered words and sentence stops.

use std::ops::Range;

use foldhash::HashMap;
use unicode_segmentation::UnicodeSegmentation;

/// A word in any case, or a stop.
pub type Token = u32;

/// What ends a sentence, in the scripts that put spaces between words.
const STOPS: [&str; 11] = [".", "!", "?", "…", "।", "॥", "؟", "۔", "։", "።", "፧"];
/// A full stop after one of these does not end a sentence.
const TITLES: [&str; 5] = ["mr", "mrs", "ms", "dr", "st"];

#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("there are no words in it to learn from")]
pub struct NoWords;

#[derive(Debug)]
pub struct Corpus {
    /// The whole text. It ends with a stop, and never has two together.
    pub(super) tokens: Vec<Token>,
    /// How each token is most often written in the middle of a sentence.
    spellings: Vec<String>,
    /// By the lower-case form. The stops have the first numbers.
    numbers: HashMap<String, Token>,
}

/// The words and stops of some text, without its other punctuation.
fn pieces(text: &str) -> impl Iterator<Item = &str> {
    let mut last = "";
    text.split_word_bounds().filter(move |&piece| {
        let ends_title =
            piece == "." && TITLES.iter().any(|title| title.eq_ignore_ascii_case(last));
        last = piece;
        piece.chars().any(char::is_alphanumeric) || (STOPS.contains(&piece) && !ends_title)
    })
}

/// Case, the kind of apostrophe and underscores for italics make no new word.
fn folded(piece: &str) -> String {
    piece.trim_matches('_').replace('’', "'").to_lowercase()
}

/// One way that a token is written, and how often that is so after a sentence's first word.
struct Sighting<'a> {
    token: Token,
    spelling: &'a str,
    within_sentences: u32,
}

impl Corpus {
    pub fn read(text: &str) -> Result<Self, NoWords> {
        let mut numbers: HashMap<_, _> = STOPS.map(String::from).into_iter().zip(0..).collect();
        // Most of what lies between spaces has been seen before, and is taken apart only once.
        let mut chunks = HashMap::<&str, Range<u32>>::default();
        let mut sightings = Vec::new();
        let mut tokens = Vec::with_capacity(text.len() / 4);
        let mut in_sentence = false;
        for chunk in text.split_ascii_whitespace() {
            let Range { start, end } = *chunks.entry(chunk).or_insert_with(|| {
                let start = sightings.len() as u32;
                sightings.extend(pieces(chunk).map(|spelling| {
                    let next = numbers.len() as Token;
                    Sighting {
                        token: *numbers.entry(folded(spelling)).or_insert(next),
                        spelling,
                        within_sentences: 0,
                    }
                }));
                start..sightings.len() as u32
            });
            for sighting in &mut sightings[start as usize..end as usize] {
                sighting.within_sentences += u32::from(in_sentence);
                let is_word = !Self::is_stop(sighting.token);
                if is_word || in_sentence {
                    tokens.push(sighting.token);
                }
                in_sentence = is_word;
            }
        }
        if in_sentence {
            tokens.push(0);
        }
        let spellings = spellings(&numbers, &sightings);
        if tokens.is_empty() {
            Err(NoWords)
        } else {
            Ok(Self {
                tokens,
                spellings,
                numbers,
            })
        }
    }

    pub fn is_stop(token: Token) -> bool {
        (token as usize) < STOPS.len()
    }

    pub fn spelling(&self, token: Token) -> &str {
        &self.spellings[token as usize]
    }

    /// How many different tokens there can be.
    pub(super) fn kinds(&self) -> usize {
        self.spellings.len()
    }

    pub fn different_words(&self) -> usize {
        self.kinds() - STOPS.len()
    }

    /// The stop that the text ends with, which also stands before its first word.
    pub fn last_stop(&self) -> Token {
        self.tokens[self.tokens.len() - 1]
    }

    /// The tokens of some typed text, from after the last word that the corpus does not have.
    pub fn context_of(&self, typed: &str) -> Vec<Token> {
        let mut context = vec![self.last_stop()];
        for piece in typed.split_ascii_whitespace().flat_map(pieces) {
            match self.numbers.get(&folded(piece)) {
                Some(&token) => context.push(token),
                None => context.clear(),
            }
        }
        context
    }

    /// Whether a token's word starts with what has been typed of one.
    pub fn starts_with(&self, token: Token, beginning: &str) -> bool {
        beginning.is_empty() || folded(self.spelling(token)).starts_with(&folded(beginning))
    }
}

/// A word that only ever starts sentences is taken to be lower case.
fn spellings(numbers: &HashMap<String, Token>, sightings: &[Sighting]) -> Vec<String> {
    let mut counts = HashMap::<_, u32>::default();
    for sighting in sightings
        .iter()
        .filter(|sighting| sighting.within_sentences > 0)
    {
        *counts
            .entry((sighting.token, sighting.spelling.trim_matches('_')))
            .or_default() += sighting.within_sentences;
    }
    let mut best = vec![(0, ""); numbers.len()];
    numbers
        .iter()
        .for_each(|(word, &token)| best[token as usize] = (0, word));
    for ((token, spelling), count) in counts {
        best[token as usize] = best[token as usize].max((count, spelling));
    }
    best.into_iter()
        .map(|(_, spelling)| spelling.to_owned())
        .collect()
}
