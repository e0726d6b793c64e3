//! Putting each player through the tree, and finding what made a role change.
//!
//! A cause is cited only after a test. A condition is cited if its other answer gives another role.
//! A player or the ball is cited if, had it stayed where it was, the answer would not have changed.

use bevy_math::Vec2;

use super::{
    TICKS_A_SECOND,
    facts::{BallSight, Condition, Facts, Sight},
    game::{BallState, Game, Player},
    mining,
    pitch::Team,
    record::{Deed, Id, Restart},
    tree::{Node, Role},
};

/// How often an oscillation that goes on is reported.
const REPORT_GAP: u32 = 10 * TICKS_A_SECOND;

impl Game {
    /// Everyone decides from the same sight, so the order of the players favours nobody.
    pub(super) fn decide(&mut self) {
        let sight = self.sight();
        let mut decisions = Vec::new();
        for index in 0..self.players.len() {
            let facts = sight.facts(index);
            let (leaf, role) = self.consult(index, &facts);
            let player = &self.players[index];
            let (by, present) = (player.shirt, player.role);
            let other_tree = player
                .overruled
                .as_ref()
                .filter(|(_, until)| self.tick < *until);
            let overruled = other_tree.map(|(tree, _)| tree.decide(&facts).1);
            let role = overruled.unwrap_or(role);
            // Why it was made, and the role that they would otherwise have had.
            let change = match player.decision {
                None => Some((Vec::new(), None)),
                // The team's tree is not the reason for it.
                Some(_) if overruled.is_some() => {
                    (role != present).then_some((Vec::new(), Some(present)))
                }
                Some(_) if role != present => {
                    Some((self.explain(index, role, &facts, &sight), Some(present)))
                }
                // Keeping a role is a decision too, when only an edit has let them keep it.
                Some(decision) => (self.edit_against(by.team, role, &facts))
                    .filter(|&(edit, _)| decision < edit)
                    .map(|(edit, earlier)| (vec![edit], Some(earlier))),
            };
            if let Some((causes, otherwise)) = change {
                let decision = self.note(Deed::Role { by, role, facts }, causes);
                decisions.push((index, role, otherwise, decision));
            }
            self.players[index].facts = facts;
            let leaves = &mut self.sides[by.team as usize].leaves;
            *leaves.entry(leaf).or_default() += 1;
        }
        for (index, role, otherwise, decision) in decisions {
            let player = &mut self.players[index];
            player.ghost = None;
            player.ghost = otherwise.map(|role| {
                Box::new(Player {
                    role,
                    ..player.clone()
                })
            });
            (player.role, player.decision) = (role, Some(decision));
            self.watch_for_oscillation(index, decision);
        }
        self.players.iter_mut().for_each(|one| one.placed = None);
        self.seen = sight;
    }

    /// The team's latest edit and the role that the tree gave before it, if that is another role.
    fn edit_against(&self, team: Team, role: Role, facts: &Facts) -> Option<(Id, Role)> {
        let (edit, tree) = self.side(team).edit.as_ref()?;
        Some((*edit, tree.decide(facts).1)).filter(|&(_, earlier)| earlier != role)
    }

    fn consult(&self, index: usize, facts: &Facts) -> (Node, Role) {
        let player = &self.players[index];
        let tree = &self.side(player.shirt.team).tree;
        #[cfg(test)]
        if let Some(forced) = self.forced.filter(|forced| forced.by == player.shirt) {
            return forced.decide(tree, facts, player.role);
        }
        tree.decide(facts)
    }

    fn sight(&self) -> Sight {
        let (receiver, favoured) = match self.ball.state {
            BallState::Passed { to } => (Some(to), Some(to)),
            BallState::Dead { taker, .. } => (None, Some(taker)),
            _ => (None, self.holder()),
        };
        let players = self.players.iter();
        Sight {
            ball: BallSight {
                place: self.ball.place,
                holder: self.holder(),
                receiver,
                owner: favoured.map(|index| self.players[index].shirt.team),
            },
            players: players.map(|player| (player.shirt, player.place)).collect(),
        }
    }

    /// Notes the conditions that gave a player this new role, and gives the role's causes.
    fn explain(&mut self, index: usize, role: Role, facts: &Facts, sight: &Sight) -> Vec<Id> {
        let (by, before) = (self.players[index].shirt, self.players[index].facts);
        let tree = self.side(by.team).tree.clone();
        let answer = |ask: Condition| ask.holds(facts[ask.fact()]);
        let mut turned = Vec::new();
        tree.follow(|node, ask| {
            if answer(ask) != ask.holds(before[ask.fact()]) {
                turned.push((node, ask));
            }
            answer(ask)
        });

        let mut causes = Vec::new();
        let mut jointly = Vec::new();
        for (node, ask) in turned {
            let movers = self.movers(index, ask, sight);
            if tree.follow(|at, ask| answer(ask) != (at == node)).1 == role {
                jointly.extend(movers);
                continue;
            }
            let value = facts[ask.fact()];
            let turn = Deed::Turn {
                by,
                node,
                ask,
                value,
            };
            causes.push(self.note(turn, movers));
        }
        causes.extend(
            self.edit_against(by.team, role, facts)
                .map(|(edit, _)| edit),
        );
        if causes.is_empty() {
            // No one condition made the difference, so none is cited: only what changed them.
            jointly.sort_unstable();
            jointly.dedup();
            return jointly;
        }
        causes
    }

    /// The happenings behind the movements that changed a condition's answer: each that was needed
    /// or, where several were enough alone, each of those.
    fn movers(&self, index: usize, ask: Condition, now: &Sight) -> Vec<Id> {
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
            trial.ball = other.ball;
            causes.extend(self.ball.cause.filter(|_| answer(&trial) != usual));
            trial.ball = base.ball;
            for mover in 0..base.players.len() {
                trial.players[mover] = other.players[mover];
                let tips = answer(&trial) != usual;
                if tips && let Some(cause) = self.why_moving(mover, is_same_at) {
                    causes.extend(Some(cause).filter(|id| !causes.contains(id)));
                }
                trial.players[mover] = base.players[mover];
            }
            causes
        };
        let needed = tipping(now, &self.seen);
        match needed.is_empty() {
            true => tipping(&self.seen, now),
            false => needed,
        }
    }

    /// A role is cited only if the outcome is not the same with the player where their ghost is.
    fn why_moving(&self, index: usize, is_same_at: impl Fn(usize, Vec2) -> bool) -> Option<Id> {
        let player = &self.players[index];
        player.placed.or(match self.ball.state {
            BallState::Dead { restart, taker, .. }
                if restart == Restart::KickOff || taker == index =>
            {
                self.ball.cause
            }
            _ => player.decision.filter(|_| {
                let ghost = player.ghost.as_ref();
                ghost.is_none_or(|ghost| !is_same_at(index, ghost.place))
            }),
        })
    }

    fn watch_for_oscillation(&mut self, index: usize, decision: Id) {
        let (by, role) = (self.players[index].shirt, self.players[index].role);
        let side = &mut self.sides[by.team as usize];
        if self.tick >= side.quiet_until
            && let Some(lap_start) = mining::oscillation(&self.record, decision)
        {
            side.quiet_until = self.tick + REPORT_GAP;
            side.oscillations += 1;
            let deed = Deed::Oscillation {
                by,
                role,
                lap_start,
            };
            self.note(deed, [decision]);
        }
    }
}
