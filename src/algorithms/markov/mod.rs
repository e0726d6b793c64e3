//! Predictive text: which words follow which, and writing by that alone.

mod corpus;
mod model;
mod pieces;
#[cfg(test)]
mod tests;
mod writer;

pub use self::{
    corpus::{BadCorpus, Corpus, MOST_MEGABYTES, Token},
    model::{Followers, LONGEST_CONTEXT, Model},
    writer::{Choosing, Writer, end_sentence, prose},
};
