//! Predictive text: which words follow which, and writing by that alone.

mod corpus;
mod model;
#[cfg(test)]
mod tests;
mod writer;

pub use self::{
    corpus::{Corpus, NoWords, Token},
    model::{Followers, LONGEST_CONTEXT, Model},
    writer::{Choosing, Writer, prose},
};
