//! A chain of causes, and the link at which the latest edit is confirmed to be behind it.
//!
//! Matches with and without an edit soon part everywhere, so comparing them says nothing about one
//! chain. Each link is tried instead in the person's own match, from just before it.

use super::{SoccerAction, SoccerSetup, chronicle::Chronicle, script};
use crate::{
    algorithms::soccer::{
        TICKS_A_SECOND,
        mining::Pattern,
        pitch::{Shirt, Team},
        record::{Deed, Happening, HappeningId, Record},
        tree::Role,
    },
    lab::{
        experiment::compare::Pair,
        history::{Events, LONGEST_CHAIN},
        input::{Input, Timed},
        prelude::*,
        runner::{Runner, Until},
        scene::Scene,
        settings::Applies,
    },
};

/// A link still holds if the same thing happens within this many ticks of it.
const LEEWAY: u32 = TICKS_A_SECOND / 2;

/// An event and what led to it, as the Why graph shows them.
#[derive(Serialize, Deserialize)]
pub(super) struct Chain {
    record: Record,
    /// Oldest first, so the last is the event itself.
    links: Vec<HappeningId>,
    pub pattern: Pattern,
}

/// A replay with one thing as it was before the edit, in which the chain does not happen.
#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Break {
    pub change: Change,
    /// When the replay first differs.
    pub tick: u32,
    /// The link that goes missing as a direct result.
    pub link: Happening,
    pub replay: Scene,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(super) enum Change {
    /// From the facts that gave this player `role`, the earlier tree gives `earlier`.
    Decision {
        by: Shirt,
        role: Role,
        earlier: Role,
    },
    /// The teams have their earlier speed, shooting range or script.
    TakenBack,
}

impl Chain {
    pub fn behind(effect: EventId, now: &Chronicle, events: &Events) -> Option<Self> {
        let end = now.happening_of(effect)?;
        let chain = events.chain(effect, LONGEST_CHAIN);
        let links = chain.iter().filter_map(|event| now.happening_of(event.id));
        let is_play = |&id: &HappeningId| !matches!(now.record[id].deed, Deed::Edit(_));
        is_play(&end).then(|| Self {
            record: now.record.clone(),
            links: links.filter(is_play).collect(),
            pattern: Pattern::ending(&now.record, end),
        })
    }

    /// The latest link that is confirmed. The pair's twin is the run without the edit.
    pub fn find_break(&self, pair: &Pair, progress: &Progress) -> Result<Option<Break>, Refusal> {
        let Some(effect) = self.links.last().map(|&id| &self.record[id]) else {
            return Ok(None);
        };
        for &id in self.links.iter().rev() {
            let Some((change, tick, replay)) = self.replay(id, pair) else {
                continue;
            };
            let mut run = Runner::start(&replay)?;
            run.watch(Until::Tick((effect.tick + LEEWAY).into()), progress, |_| {
                Ok(())
            })?;
            let record = &run.world.resource::<Chronicle>().record;
            let is_missing = |link: &Happening| {
                let mut near = (record.iter()).filter(|it| it.tick.abs_diff(link.tick) <= LEEWAY);
                !near.any(|other| other.deed.is_like(link.deed))
            };
            // A decision shows in what it caused. It may also be the event that was asked about.
            let is_at_stake = |&&other: &&HappeningId| match change {
                Change::Decision { .. } if self.links.last() != Some(&id) => {
                    self.record[other].causes.contains(&id)
                }
                _ => other == id,
            };
            let mut at_stake = self
                .links
                .iter()
                .filter(is_at_stake)
                .map(|&id| &self.record[id]);
            if let Some(link) = at_stake.find(|link| is_missing(link) && is_missing(effect)) {
                let link = link.clone();
                return Ok(Some(Break {
                    change,
                    tick,
                    link,
                    replay,
                }));
            }
        }
        Ok(None)
    }

    /// The person's match with what the edit changed at this link put back, if it changed anything.
    fn replay(&self, id: HappeningId, pair: &Pair) -> Option<(Change, u32, Scene)> {
        let link = &self.record[id];
        // An action takes hold after its tick, so these are the setups that the link would meet.
        let before = u64::from(link.tick.saturating_sub(1));
        let [own, unedited] = pair.0.each_ref().map(|scene| scene.setup_at(before));
        let mut replay = pair.0[0].clone();
        let setups = [own.get::<SoccerSetup>()?, unedited.get()?];
        let live_changes = || {
            let mut changes = own.changes_to(&unedited);
            changes.retain(|path, value| {
                own.effect(&[(path.clone(), value.clone())].into()) == Applies::Live
            });
            changes
        };
        match link.deed {
            // A script has a memory, so it cannot be asked for one player alone.
            Deed::Role { by, .. } if setups.iter().any(|it| it.team(by.team).is_scripted()) => {
                let changes = Some(live_changes()).filter(|it| !it.is_empty())?;
                let replay = replay.varied_from(before, &changes).ok()?;
                Some((Change::TakenBack, before as u32, replay))
            }
            Deed::Role { by, role, facts } => {
                let tree = setups[1].team(by.team).tree_in_use();
                let earlier = Some(tree.decide(&facts).1).filter(|&earlier| earlier != role)?;
                let input = Input::action(&SoccerAction::Overrule {
                    player: by,
                    tree,
                    until: self.next_decision(by, id),
                });
                let place = replay.actions.partition_point(|it| it.tick <= before);
                replay.actions.insert(
                    place,
                    Timed {
                        tick: before,
                        input,
                    },
                );
                Some((Change::Decision { by, role, earlier }, link.tick, replay))
            }
            deed if deed.is_on_the_ball() => {
                let mut skills = live_changes();
                skills.retain(|path, value| {
                    let change = [(path.clone(), value.clone())].into();
                    let mut seats = Team::BOTH.into_iter().map(script::seat);
                    own.authored(&change).is_empty() && !seats.any(|seat| path.starts_with(seat))
                });
                let since = link
                    .causes
                    .first()
                    .map_or(0, |&cause| self.record[cause].tick);
                let since = before.min(since.into());
                let replay = (!skills.is_empty()).then(|| replay.varied_from(since, &skills))?;
                Some((Change::TakenBack, since as u32, replay.ok()?))
            }
            _ => None,
        }
    }

    /// The tick at which a player's decision gave way to their next.
    fn next_decision(&self, player: Shirt, after: HappeningId) -> u32 {
        let mut later = (after + 1..self.record.ids().end).map(|id| &self.record[id]);
        let next = later.find(|it| matches!(it.deed, Deed::Role { by, .. } if by == player));
        next.map_or(u32::MAX, |next| next.tick)
    }
}
