//! Which tokens follow each context, and how often.
//!
//! There is no table of counts. Every place in the text is sorted by the tokens that start there,
//! so the places where a context occurs lie side by side, in the order of what follows them.
//! Counting a follower is measuring a run, and drawing one in proportion is picking any place.

use std::cmp::Reverse;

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
    /// Where each token's run begins in `places`, and then the end of the last.
    runs: Vec<u32>,
}

/// All the occurrences of some context.
#[derive(Debug, Clone, Copy)]
pub struct Followers<'a> {
    /// The text, shifted so that each place holds the token after the context.
    following: &'a [Token],
    places: &'a [u32],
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
            let mut next = runs.clone();
            for &place in &places {
                let slot = &mut next[tokens[place as usize + offset] as usize];
                sorted[*slot as usize] = place;
                *slot += 1;
            }
            std::mem::swap(&mut places, &mut sorted);
        }
        Self {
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

    /// What follows the longest ending of `history` that the text has, down to no context at all.
    #[inline]
    pub fn followers(&self, history: &[Token]) -> Followers<'_> {
        let found = (1..=self.context.min(history.len()))
            .rev()
            .find_map(|matched| {
                let places = self.occurrences(&history[history.len() - matched..]);
                (!places.is_empty()).then_some((places, matched))
            });
        let (places, matched) = found.unwrap_or((&self.places, 0));
        Followers {
            following: &self.tokens[matched..],
            places,
            matched,
        }
    }

    #[inline]
    fn occurrences(&self, context: &[Token]) -> &[u32] {
        let first = context[0] as usize;
        let mut places = &self.places[self.runs[first] as usize..self.runs[first + 1] as usize];
        for (offset, &token) in context.iter().enumerate().skip(1) {
            let at = |&place: &u32| self.tokens[place as usize + offset];
            places = &places[places.partition_point(|place| at(place) < token)..];
            places = &places[..places.partition_point(|place| at(place) == token)];
        }
        places
    }
}

impl Followers<'_> {
    /// How many times the context occurs.
    pub fn total(&self) -> usize {
        self.places.len()
    }

    /// One follower, each as likely as it is frequent.
    #[inline]
    pub fn draw(&self, random: &mut impl Rng) -> Token {
        self.following
            [self.places[random.random_range(0..self.places.len() as u32) as usize] as usize]
    }

    /// Each different follower and its count, commonest first, then in the order of first use.
    pub fn counts(&self) -> Vec<(Token, usize)> {
        let (mut counts, mut rest) = (Vec::new(), self.places);
        while let Some(&first) = rest.first() {
            let token = self.following[first as usize];
            let count = rest.partition_point(|&place| self.following[place as usize] == token);
            counts.push((token, count));
            rest = &rest[count..];
        }
        counts.sort_by_key(|&(_, count)| Reverse(count));
        counts
    }
}
