//! The colours of the teams and of the roles.

use crate::{
    algorithms::soccer::{pitch::Team, tree::Role},
    shell::prelude::*,
};

pub(super) fn kit(team: Team) -> Color32 {
    [theme::ACCENT, theme::ORANGE][team as usize]
}

pub(super) fn role_colour(role: Role) -> Color32 {
    match role {
        Role::Chase => theme::rgb(0xff8a6b),
        Role::Carry => theme::YELLOW,
        Role::Support => theme::GREEN,
        Role::Mark => theme::rgb(0xe39cc4),
        Role::Defend => theme::TEXT,
        Role::KeepGoal => theme::rgb(0xaab4c4),
    }
}
