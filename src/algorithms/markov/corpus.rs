//! A text as a series of numbered words and sentence stops.

use std::ops::Range;

use foldhash::HashMap;

use super::pieces::{Kind, LONGEST_WORD, STOPS, has_long_run, paragraphs, pieces};
use crate::algorithms::typed::excerpt;

/// A word in any case, or a stop.
pub type Token = u32;

pub const MOST_MEGABYTES: u64 = 256;
const MOST_TOKENS: usize = 64_000_000;
/// Counting each way that a word is written.
const MOST_SPELLINGS: usize = 3_000_000;
/// The most pieces of what lies between spaces that are remembered.
const MOST_REMEMBERED: usize = 1_500_000;
/// The stop that ends a paragraph which has none of its own.
const FULL_STOP: Token = 0;

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum BadCorpus {
    #[error("there are no words in it to learn from")]
    NoWords,
    #[error("“{0}” is longer than a word may be, which is 10,000 letters")]
    LongWord(String),
    #[error("it has more than the limit of 64,000,000 words and stops")]
    TooLong,
    #[error("it has more than the limit of 3,000,000 different words")]
    TooVaried,
}

#[derive(Debug)]
pub struct Corpus {
    /// The whole text. It ends with a stop, and never has two together.
    pub(super) tokens: Vec<Token>,
    /// How each token is most often written in the middle of a sentence.
    spellings: Vec<String>,
    /// By the lower-case form. The stops have the first numbers.
    numbers: HashMap<String, Token>,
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

/// A piece of text, by its place among the sightings.
#[derive(Clone, Copy)]
struct Piece {
    sighting: u32,
    kind: Kind,
}

#[derive(Default)]
struct Reader<'a> {
    numbers: HashMap<String, Token>,
    sightings: Vec<Sighting<'a>>,
    sighted: HashMap<&'a str, u32>,
    /// Most of what lies between spaces has been seen before, and is taken apart only once.
    chunks: HashMap<&'a str, Range<u32>>,
    pieces: Vec<Piece>,
    tokens: Vec<Token>,
    in_sentence: bool,
    /// The last word was an abbreviation, whose dot is a stop if a capital comes next.
    may_have_ended: bool,
}

impl<'a> Reader<'a> {
    fn read_paragraph(&mut self, paragraph: &'a str) -> Result<(), BadCorpus> {
        for chunk in paragraph.split_ascii_whitespace() {
            match self.chunks.get(chunk) {
                Some(known) => known
                    .clone()
                    .for_each(|place| self.take(self.pieces[place as usize])),
                None => self.read_new(chunk)?,
            }
            if self.tokens.len() > MOST_TOKENS {
                return Err(BadCorpus::TooLong);
            }
        }
        self.end_sentence(FULL_STOP);
        Ok(())
    }

    fn read_new(&mut self, chunk: &'a str) -> Result<(), BadCorpus> {
        if has_long_run(chunk) {
            return Err(BadCorpus::LongWord(excerpt(chunk)));
        }
        let start = self.pieces.len();
        let is_remembered = start + chunk.len() < MOST_REMEMBERED;
        for (spelling, kind) in pieces(chunk) {
            let piece = Piece {
                sighting: self.sight(spelling)?,
                kind,
            };
            self.pieces.extend(is_remembered.then_some(piece));
            self.take(piece);
            if self.tokens.len() > MOST_TOKENS {
                return Err(BadCorpus::TooLong);
            }
        }
        if is_remembered {
            self.chunks
                .insert(chunk, start as u32..self.pieces.len() as u32);
        }
        Ok(())
    }

    fn sight(&mut self, spelling: &'a str) -> Result<u32, BadCorpus> {
        if spelling.len() > LONGEST_WORD && spelling.chars().count() > LONGEST_WORD {
            return Err(BadCorpus::LongWord(excerpt(spelling)));
        } else if self.sightings.len() > MOST_SPELLINGS {
            return Err(BadCorpus::TooVaried);
        }
        Ok(*self.sighted.entry(spelling).or_insert_with(|| {
            let next = self.numbers.len() as Token;
            self.sightings.push(Sighting {
                token: *self.numbers.entry(folded(spelling)).or_insert(next),
                spelling,
                within_sentences: 0,
            });
            self.sightings.len() as u32 - 1
        }))
    }

    #[inline(always)]
    fn take(&mut self, Piece { sighting, kind }: Piece) {
        let Sighting {
            token, spelling, ..
        } = self.sightings[sighting as usize];
        if kind == Kind::Stop {
            return self.end_sentence(token);
        }
        if self.may_have_ended && spelling.starts_with(char::is_uppercase) {
            self.end_sentence(FULL_STOP);
        }
        self.sightings[sighting as usize].within_sentences += u32::from(self.in_sentence);
        self.tokens.push(token);
        (self.in_sentence, self.may_have_ended) = (true, kind == Kind::Abbreviation);
    }

    #[inline(always)]
    fn end_sentence(&mut self, stop: Token) {
        if std::mem::take(&mut self.in_sentence) {
            self.tokens.push(stop);
        }
    }
}

impl Corpus {
    pub fn read(text: &str) -> Result<Self, BadCorpus> {
        let mut reader = Reader {
            numbers: STOPS.map(String::from).into_iter().zip(0..).collect(),
            tokens: Vec::with_capacity(text.len() / 4),
            ..Reader::default()
        };
        paragraphs(text).try_for_each(|paragraph| reader.read_paragraph(paragraph))?;
        let Reader {
            tokens,
            numbers,
            sightings,
            ..
        } = { reader };
        if tokens.is_empty() {
            return Err(BadCorpus::NoWords);
        }
        Ok(Self {
            tokens,
            spellings: spellings(&numbers, &sightings),
            numbers,
        })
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
        for (piece, _) in typed.split_ascii_whitespace().flat_map(pieces) {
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
