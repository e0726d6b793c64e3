//! Finding what made a role change.
//!
//! A cause is cited only after a test. A condition is cited if its other answer gives another role.
//! A player or the ball is cited if, had it stayed where it was, the answer would not have changed.

use bevy_math::Vec2;

use super::{
    facts::{Condition, Facts, Sight},
    record::{Deed, HappeningId},
    tree::{Role, Tree},
};

/// Why a player is where they are.
#[derive(Debug, Clone, Copy)]
pub struct Motive {
    pub cause: Option<HappeningId>,
    /// Where they would be without it, if that is known.
    pub otherwise: Option<Vec2>,
}

/// What has moved since the players last thought, and why.
pub struct Movements<'a> {
    pub before: &'a Sight,
    pub now: &'a Sight,
    /// The latest thing to happen to the ball.
    pub ball: Option<HappeningId>,
    pub motives: &'a [Motive],
}

#[derive(Debug, Default)]
pub struct Explanation {
    /// Each condition that made the difference alone, with what turned it.
    pub turns: Vec<(Deed, Vec<HappeningId>)>,
    /// What turned the other conditions.
    pub jointly: Vec<HappeningId>,
}

impl Movements<'_> {
    /// Why the tree now gives this player `role`, as their facts have gone from `before` to `facts`.
    pub fn explain(
        &self,
        index: usize,
        tree: &Tree,
        role: Role,
        [before, facts]: [&Facts; 2],
    ) -> Explanation {
        let by = self.now.players[index].0;
        let answer = |ask: Condition| ask.holds(facts[ask.fact()]);
        let mut turned = Vec::new();
        tree.follow(|node, ask| {
            if answer(ask) != ask.holds(before[ask.fact()]) {
                turned.push((node, ask));
            }
            answer(ask)
        });

        let mut found = Explanation::default();
        for (node, ask) in turned {
            let movers = self.movers(index, ask);
            if tree.follow(|at, ask| answer(ask) != (at == node)).1 == role {
                found.jointly.extend(movers);
            } else {
                let value = facts[ask.fact()];
                found.turns.push((
                    Deed::Turn {
                        by,
                        node,
                        ask,
                        value,
                    },
                    movers,
                ));
            }
        }
        found.jointly.sort_unstable();
        found.jointly.dedup();
        found
    }

    /// The happenings behind the movements that changed a condition's answer: each that was needed
    /// or, where several were enough alone, each of those.
    fn movers(&self, index: usize, ask: Condition) -> Vec<HappeningId> {
        let now = self.now;
        let answer = |sight: &Sight| ask.holds(sight.measure(ask.fact(), index));
        let is_same_at = |mover: usize, place| {
            let mut sight = now.clone();
            sight.players[mover].1 = place;
            answer(&sight) == answer(now)
        };
        let mut trial = Sight::default();
        let mut tipping = |base: &Sight, other: &Sight| {
            let usual = answer(base);
            let mut causes = Vec::new();
            trial.players.clone_from(&base.players);
            (trial.ball, trial.energies) = (other.ball, base.energies);
            causes.extend(self.ball.filter(|_| answer(&trial) != usual));
            trial.ball = base.ball;
            for mover in 0..base.players.len() {
                trial.players[mover] = other.players[mover];
                let Motive { cause, otherwise } = self.motives[mover];
                if answer(&trial) != usual
                    && otherwise.is_none_or(|place| !is_same_at(mover, place))
                {
                    causes.extend(cause.filter(|id| !causes.contains(id)));
                }
                trial.players[mover] = base.players[mover];
            }
            causes
        };
        let needed = tipping(now, self.before);
        match needed.is_empty() {
            true => tipping(self.before, now),
            false => needed,
        }
    }
}
