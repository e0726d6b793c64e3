//! Background work has a thread of its own, so none of these futures ever waits.

use std::{sync::mpsc::Receiver, thread, time::Duration};

use bevy::tasks::block_on;

use crate::{
    algorithms::progress::Progress,
    platform::errand::{Errand, Lost},
};

pub fn spawn(work: impl AsyncFnOnce() + Send + 'static) {
    thread::spawn(move || block_on(work()));
}

pub fn receive<T>(from: &Receiver<T>, patience: Duration) -> Option<T> {
    from.recv_timeout(patience).ok()
}

pub async fn breathe() {}

pub async fn sleep(time: Duration) {
    thread::sleep(time);
}

pub async fn send<E: Errand>(errand: &E, progress: &Progress) -> Result<E::Outcome, Lost> {
    Ok(errand.perform(progress).await)
}
