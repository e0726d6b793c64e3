//! Which errand comes next, and what the troll does when one cannot be done.

use rand::{Rng, seq::IndexedRandom};

use super::{Errand, Mind, Mood, News, Task};
use crate::algorithms::troll::{Deed, Opinions, Patch, Personality};

/// The level at which a need comes first.
const PRESSING: f32 = 0.7;
/// It walks past a food that it likes this much less than its favourite.
const FUSSINESS: f32 = 0.3;
/// Ticks before it looks again for something that it found no way to.
const RETRY_AFTER: u64 = 240;
/// Owing itself this many ticks of exploring makes it restless.
const MOST_OWED: u32 = 1000;

/// The place in `Mind::retry_at` of something that it may go looking for.
fn want(patch: Patch) -> usize {
    match patch {
        Patch::Spring => 1,
        Patch::Shelter => 2,
        _ => 0,
    }
}

impl Mind {
    /// What is left of its curiosity, from 1 to 0. New squares use it up, and so do frights.
    pub fn curiosity(&self, personality: Personality) -> f32 {
        let shaken = 30.0 * self.frights as f32 * (1.0 - personality.courage);
        let spent = (self.map.known() - 1) as f32 + shaken;
        let encouraged = 1.0 + self.opinions.of(Deed::Explore);
        (1.0 - spent / (personality.appetite() * encouraged.max(0.01))).max(0.0)
    }

    /// The most pressing need that it knows how to meet; failing that, exploring; then home life.
    pub(super) fn choose(&mut self, personality: Personality, random: &mut impl Rng) -> Errand {
        let needs = self.needs;
        let drinks_at = PRESSING - 0.3 * self.opinions.of(Deed::Drink);
        let chores = [
            (needs.hunger, PRESSING, self.food()),
            (
                needs.thirst,
                drinks_at,
                self.may_seek(Patch::Spring).then_some(Errand::Water),
            ),
            (needs.tiredness, PRESSING, self.nap(personality)),
        ];
        let pressing = chores.into_iter().filter(|&(need, at, _)| need >= at);
        let chore = pressing
            .filter_map(|(need, _, errand)| Some((need, errand?)))
            .max_by(|one, other| one.0.total_cmp(&other.0));

        let is_curious = self.curiosity(personality) > 0.0
            && self.opinions.of(Deed::Explore) > Opinions::REFUSES;
        let is_in_want = chore.is_none() && needs.hunger.max(needs.thirst) >= 1.0;
        let would_explore = !self.has_mapped_all && (is_curious || is_in_want);
        match (chore, self.territory.choose(random)) {
            (Some((_, errand)), _) if !(would_explore && self.is_restless) => errand,
            _ if would_explore => Errand::Frontier,
            (_, Some(&square)) if self.claimed_for == personality.territory() => {
                Errand::Stroll(square)
            }
            _ => Errand::Home,
        }
    }

    /// Where food and water lie far apart, fetching them could fill all of its time. So time spent
    /// on them is owed to exploring, twice over.
    pub(super) fn keep_accounts(&mut self) {
        self.owed = match self.errand.mood() {
            Mood::Explore => self.owed.saturating_sub(1),
            Mood::Settle => 0,
            _ => self.owed.saturating_add(2),
        };
        self.is_restless = self.owed > if self.is_restless { 0 } else { MOST_OWED };
    }

    pub(super) fn may_seek(&self, patch: Patch) -> bool {
        self.map.knows_of(patch) && self.age >= self.retry_at[want(patch)]
    }

    /// The foods that it knows of and likes best. One that it has never tasted counts as the best.
    fn food(&self) -> Option<Errand> {
        let liked = [Patch::Apples, Patch::Mushrooms, Patch::Berries].map(|food| {
            let opinion = self.opinions.of(Deed::eating(food)?);
            let appeal = if opinion == 0.0 { 0.45 } else { opinion };
            (self.map.knows_of(food) && appeal > Opinions::REFUSES).then_some((food, appeal))
        });
        let best = liked.iter().flatten().map(|food| food.1).reduce(f32::max)?;
        // When it found no way to its favourite, it is less fussy next time.
        let is_fussy = self.age > self.retry_at[0] + RETRY_AFTER || self.retry_at[0] == 0;
        let will_do = |&(_, appeal): &(Patch, f32)| !is_fussy || appeal > best - FUSSINESS;
        let foods = liked.map(|food| Some(food.filter(will_do)?.0));
        (self.age >= self.retry_at[0]).then_some(Errand::Food(foods))
    }

    fn nap(&self, personality: Personality) -> Option<Errand> {
        let [inside, outside] = [Deed::NapInShelter, Deed::NapOutside].map(|d| self.opinions.of(d));
        let in_shelter =
            self.may_seek(Patch::Shelter) && inside > outside + 0.5 * (personality.laziness - 0.7);
        let opinion = if in_shelter { inside } else { outside };
        let is_willing = opinion > Opinions::REFUSES || self.needs.tiredness >= 1.0;
        is_willing.then_some(Errand::Nap { in_shelter })
    }

    /// Tries again through the wasps if it dares, and otherwise gives the errand up.
    pub(super) fn find_no_way(&mut self, personality: Personality) {
        let dares = match self.errand {
            Errand::Frontier => self.curiosity(personality) + personality.courage >= 1.0,
            Errand::Food(_) | Errand::Water | Errand::Called(_) => true,
            _ => false,
        };
        if dares && self.map.is_hemmed_by_wasps() {
            self.news.push(News::Dared);
            (self.is_daring, self.task) = (true, Task::Starting);
            return;
        }
        self.task = Task::Choosing;
        let sought = match self.errand {
            Errand::Frontier => {
                self.has_mapped_all = true;
                return self.news.push(News::MappedAll);
            }
            Errand::Stroll(_) => return self.claimed_for = 0,
            Errand::Safety { .. } => return,
            Errand::Called(_) => return self.news.push(News::NoWay(self.errand)),
            Errand::Food(_) => Patch::Apples,
            Errand::Water => Patch::Spring,
            Errand::Home | Errand::Nap { .. } => Patch::Shelter,
        };
        self.retry_at[want(sought)] = self.age + RETRY_AFTER;
        self.news.push(News::NoWay(self.errand));
    }
}
