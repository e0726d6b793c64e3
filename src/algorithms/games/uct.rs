//! Monte Carlo tree search with upper confidence bounds (UCT).
//!
//! Plain playouts assume that both sides play at random. Here the first moves of each playout
//! come from a growing tree, in which each side prefers what has worked for it so far.

use rand::Rng;

use super::{
    Game, Move, Moves, Side,
    playout::random_playout,
    tally::{MoveTallies, Tally},
};
use crate::algorithms::progress::{Cancelled, Progress};

/// How strongly a little-tried move is favoured over one that has done well.
const EXPLORATION: f64 = 1.0;

const PLAYOUTS_PER_REPORT: u32 = 1024;

struct Node {
    /// The move that leads here, and the side that makes it, whose games `tally` counts.
    choice: Move,
    mover: Side,
    tally: Tally,
    untried: Moves,
    children: Vec<usize>,
}

/// The tree, with the root first.
struct Tree(Vec<Node>);

/// Grows a tree by `playouts` games and returns the tallies at its root. The move to play is the
/// most tried one: a high score from a few games may be luck.
pub fn search<G: Game>(
    game: &G,
    playouts: u32,
    rng: &mut impl Rng,
    progress: &Progress,
) -> Result<MoveTallies, Cancelled> {
    let mut tree = Tree(vec![Node::new(0, game)]);
    let mut path = Vec::new();
    for playout in 1..=playouts {
        let mut game = game.clone();
        tree.descend(&mut game, &mut path, rng);
        let outcome = random_playout(game, rng);
        for node in path.drain(..) {
            let node = &mut tree.0[node];
            node.tally.record(outcome, node.mover);
        }
        if playout % PLAYOUTS_PER_REPORT == 0 {
            progress.advance(PLAYOUTS_PER_REPORT.into())?;
        }
    }
    let mut tallies = MoveTallies::default();
    for &child in &tree.0[0].children {
        tallies.add(tree.0[child].choice, tree.0[child].tally);
    }
    Ok(tallies)
}

/// What is added to a move's share for having been little tried, given the logarithm of its
/// parent's games.
pub(super) fn doubt(log_games: f64, tally: Tally) -> f64 {
    EXPLORATION * (log_games / f64::from(tally.games())).sqrt()
}

impl Node {
    fn new(choice: Move, reached: &impl Game) -> Self {
        Self {
            choice,
            mover: reached.to_move().other(),
            tally: Tally::default(),
            untried: reached.moves(),
            children: Vec::new(),
        }
    }
}

impl Tree {
    /// Follows the most promising moves to the edge of the tree, and adds one node there.
    fn descend(&mut self, game: &mut impl Game, path: &mut Vec<usize>, rng: &mut impl Rng) {
        let mut node = 0;
        path.push(node);
        while self.0[node].untried.is_empty() {
            let Some(child) = self.most_promising_child(node) else {
                return;
            };
            game.play(self.0[child].choice);
            path.push(child);
            node = child;
        }
        let child = self.0.len();
        let parent = &mut self.0[node];
        let choice = parent.untried.choose(rng);
        parent.untried.0 &= !(1 << choice);
        parent.children.push(child);
        game.play(choice);
        self.0.push(Node::new(choice, game));
        path.push(child);
    }

    fn most_promising_child(&self, node: usize) -> Option<usize> {
        let log_games = libm::log(self.0[node].tally.games().into());
        let bounds = self.0[node].children.iter().map(|&child| {
            let tally = self.0[child].tally;
            (child, tally.share() + doubt(log_games, tally))
        });
        bounds
            .max_by(|a, b| a.1.total_cmp(&b.1))
            .map(|(child, _)| child)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::algorithms::games::{noughts, seeded};

    #[test]
    fn finds_a_perfect_reply_to_every_opening_of_noughts_and_crosses() {
        let start = noughts::Board::new(Side::A);
        for board in start.moves().map(|square| start.after(square)) {
            let tallies = search(&board, 20_000, &mut seeded(1), &Progress::default()).unwrap();
            assert_eq!(tallies.games(), 20_000);
            let reply = tallies.most_tried().unwrap();
            assert_eq!(noughts::exact::appraise(&board, reply).verdict, 0);
        }
    }

    #[test]
    fn stops_when_cancelled() {
        let progress = Progress::default();
        progress.cancel();
        let board = noughts::Board::new(Side::A);
        assert_eq!(
            search(&board, u32::MAX, &mut seeded(1), &progress),
            Err(Cancelled)
        );
    }
}
