//! The stock teams' trees, which a person's own is tried against.

use super::{
    facts::{
        Condition::{Is, Under},
        Fact,
    },
    tree::{
        Role::{Carry, Chase, Defend, KeepGoal, Mark, Support},
        Tree::{self, Do},
    },
};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Stock {
    Standard,
    Swarm,
    Wall,
    Raiders,
}

impl Stock {
    pub const ALL: [Self; 4] = [Self::Standard, Self::Swarm, Self::Wall, Self::Raiders];

    pub fn name(self) -> &'static str {
        ["Standard", "Swarm", "Wall", "Raiders"][self as usize]
    }

    /// How it plays.
    pub fn about(self) -> &'static str {
        match self {
            Self::Standard => "The nearest player chases, one defends and the rest mark",
            Self::Swarm => "All four outfield players go after the ball",
            Self::Wall => "Two always stay back, and nobody chases in the other half",
            Self::Raiders => "Everyone attacks, and one waits upfield for a long pass",
        }
    }

    pub fn tree(self) -> Tree {
        let shirts_under =
            |shirt, yes, no| Tree::branch(Under(Fact::Shirt, shirt), Do(yes), Do(no));
        let nearest_chases = |rest| Tree::branch(Under(Fact::NearerMates, 1.0), Do(Chase), rest);
        let (attacking, defending) = match self {
            Self::Standard => return Tree::default(),
            Self::Swarm => (Do(Support), Do(Chase)),
            Self::Wall => (
                shirts_under(4.0, Defend, Support),
                Tree::branch(
                    Under(Fact::BallDepth, 30.0),
                    nearest_chases(shirts_under(4.0, Defend, Mark)),
                    Do(Defend),
                ),
            ),
            Self::Raiders => (
                Do(Support),
                nearest_chases(shirts_under(5.0, Mark, Support)),
            ),
        };
        let rules = [
            (Is(Fact::HasBall), Do(Carry)),
            (Is(Fact::Keeper), Do(KeepGoal)),
            (Is(Fact::PassToMe), Do(Chase)),
            (Is(Fact::OurBall), attacking),
        ];
        Tree::first_of(rules, defending)
    }
}
