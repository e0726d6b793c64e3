//! Everyone against everyone, in any demo that states a [`Contest`](super::contest::Contest).
//!
//! Each game is an ordinary scene, so watching one is opening it.

mod entrants;
mod folders;
mod forfeit;
mod games;
mod rules;
mod standings;

pub use self::{
    entrants::{Entrant, Player, Source},
    folders::Found,
    forfeit::Forfeit,
    games::{Batch, Game},
    rules::{MOST_ROUNDS, Rules, Tournament},
    standings::{Results, Standing},
};
