//! Which tokens follow each context, and how often.
//!
//! There is no table of counts. Every place in the text is sorted by the tokens that start there,
//! so the places where a context occurs lie side by side, in the order of what follows them.
//! Counting a follower is measuring a run, and drawing one in proportion is picking any place.

use std::{cmp::Reverse, ops::Range};

use rand::{Rng, RngExt};

use super::{Corpus, Token};

pub const LONGEST_CONTEXT: usize = 3;

#[derive(Debug)]
pub struct Model {
    pub corpus: Corpus,
    /// The most tokens that a prediction looks back at.
    context: usize,
    /// The text, then its beginning again, so that even its last words have followers.
    tokens: Vec<Token>,
    places: Vec<u32>,
    /// The token after a whole context at each of `places`. Writing waits on memory for each word,
    /// and this makes it one wait and not two.
    next: Vec<Token>,
    /// Where each token's run begins in `places`, and then the end of the last.
    runs: Vec<u32>,
}

/// All the occurrences of some context.
#[derive(Debug, Clone)]
pub struct Followers<'a> {
    model: &'a Model,
    /// Of the model's `places`.
    slots: Range<usize>,
    /// How many tokens of the context were matched, after backing off.
    pub matched: usize,
}

impl Model {
    pub fn learn(mut corpus: Corpus, context: usize) -> Self {
        let mut tokens = std::mem::take(&mut corpus.tokens);
        let length = tokens.len();
        corpus.tokens.push(tokens[length - 1]);
        (0..context).for_each(|place| tokens.push(tokens[place]));

        let mut runs = vec![0; corpus.kinds() + 1];
        tokens[..length]
            .iter()
            .for_each(|&token| runs[token as usize + 1] += 1);
        (1..runs.len()).for_each(|token| runs[token] += runs[token - 1]);

        // A radix sort: by the furthest token first, with each pass keeping the order of the last.
        let mut places: Vec<u32> = (0..length as u32).collect();
        let mut sorted = vec![0; length];
        for offset in (0..=context).rev() {
            let mut free = runs.clone();
            for &place in &places {
                let slot = &mut free[tokens[place as usize + offset] as usize];
                sorted[*slot as usize] = place;
                *slot += 1;
            }
            std::mem::swap(&mut places, &mut sorted);
        }
        let mut next = sorted;
        next.iter_mut()
            .zip(&places)
            .for_each(|(next, &place)| *next = tokens[place as usize + context]);
        Self {
            next,
            corpus,
            context,
            tokens,
            places,
            runs,
        }
    }

    pub fn context(&self) -> usize {
        self.context
    }

    /// How many words were learnt from, counting repeats.
    pub fn words(&self) -> usize {
        let stops = (0..).take_while(|&token| Corpus::is_stop(token)).count();
        self.places.len() - self.runs[stops] as usize
    }

    /// Rounded down.
    pub fn mean_word_bytes(&self) -> u64 {
        let runs = self.runs.array_windows().zip(0..);
        let bytes = runs.map(|([start, end], token)| {
            u64::from(end - start) * self.corpus.spelling(token).len() as u64
        });
        bytes.sum::<u64>() / self.places.len() as u64
    }

    /// What follows the longest ending of `history` that the text has, down to no context at all.
    #[inline]
    pub fn followers(&self, history: &[Token]) -> Followers<'_> {
        for matched in (1..=self.context.min(history.len())).rev() {
            let slots = self.occurrences(&history[history.len() - matched..]);
            if !slots.is_empty() {
                return Followers {
                    model: self,
                    slots,
                    matched,
                };
            }
        }
        Followers {
            model: self,
            slots: 0..self.places.len(),
            matched: 0,
        }
    }

    #[inline]
    fn occurrences(&self, context: &[Token]) -> Range<usize> {
        let first = context[0] as usize;
        let mut slots = self.runs[first] as usize..self.runs[first + 1] as usize;
        for (offset, &token) in context.iter().enumerate().skip(1) {
            let (places, at) = (&self.places[slots.clone()], |&place: &u32| {
                self.tokens[place as usize + offset]
            });
            let (before, through) = (
                places.partition_point(|p| at(p) < token),
                places.partition_point(|p| at(p) <= token),
            );
            slots = slots.start + before..slots.start + through;
        }
        slots
    }
}

impl Followers<'_> {
    /// How many times the context occurs.
    pub fn total(&self) -> usize {
        self.slots.len()
    }

    fn after(&self, place: u32) -> Token {
        self.model.tokens[place as usize + self.matched]
    }

    /// One follower, each as likely as it is frequent.
    #[inline]
    pub fn draw(&self, random: &mut impl Rng) -> Token {
        let slot = random.random_range(self.slots.start as u32..self.slots.end as u32) as usize;
        match self.matched == self.model.context {
            true => self.model.next[slot],
            false => self.after(self.model.places[slot]),
        }
    }

    /// Each different follower and its count, commonest first, then in the order of first use.
    pub fn counts(&self) -> Vec<(Token, usize)> {
        let (mut counts, mut rest) = (Vec::new(), &self.model.places[self.slots.clone()]);
        while let Some(&first) = rest.first() {
            let count = rest.partition_point(|&place| self.after(place) == self.after(first));
            counts.push((self.after(first), count));
            rest = &rest[count..];
        }
        counts.sort_by_key(|&(_, count)| Reverse(count));
        counts
    }
}
