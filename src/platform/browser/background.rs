//! A page has one thread. Errands go to workers, and other work takes turns with the frames.

use std::{
    cell::Cell,
    pin::Pin,
    sync::mpsc::Receiver,
    task::{Context, Waker},
    time::Duration,
};

use bevy::platform::time::Instant;
use js_sys::Uint8Array;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::{JsFuture, spawn_local};

use super::host;
use crate::{
    algorithms::progress::Progress,
    platform::errand::{Errand, Lost},
};

/// How long work may keep the page's thread.
const TURN: Duration = Duration::from_millis(12);

thread_local! {
    static TURN_BEGAN: Cell<Instant> = Cell::new(Instant::now());
    static IS_WORKER: Cell<bool> = const { Cell::new(false) };
}

/// The first turn is taken at once, so quick work is done in the frame that asked for it.
pub fn spawn(work: impl AsyncFnOnce() + Send + 'static) {
    TURN_BEGAN.set(Instant::now());
    let mut work = Box::pin(async move { work().await });
    let first_turn = work.as_mut().poll(&mut Context::from_waker(Waker::noop()));
    if first_turn.is_pending() {
        spawn_local(work);
    }
}

/// Waiting would only keep the work from its thread.
pub fn receive<T>(from: &Receiver<T>, _patience: Duration) -> Option<T> {
    from.try_recv().ok()
}

/// Lets the page draw and answer, if this work has had its turn.
pub async fn breathe() {
    if !IS_WORKER.get() && TURN_BEGAN.get().elapsed() > TURN {
        sleep(Duration::ZERO).await;
    }
}

pub async fn sleep(time: Duration) {
    _ = JsFuture::from(host::sleep(time.as_secs_f64() * 1000.0)).await;
    TURN_BEGAN.set(Instant::now());
}

type Handler = fn(Vec<u8>) -> Pin<Box<dyn Future<Output = postcard::Result<Vec<u8>>>>>;

pub async fn send<E: Errand>(errand: &E, progress: &Progress) -> Result<E::Outcome, Lost> {
    if IS_WORKER.get() {
        return Ok(errand.perform(progress).await);
    }
    let garbled = |error: postcard::Error| Lost(error.to_string());
    let handler: Handler = |errand| {
        Box::pin(async move {
            let progress =
                Progress::observed(|it| host::progress(it.done() as f64, it.total() as f64));
            let errand: E = postcard::from_bytes(&errand)?;
            postcard::to_stdvec(&errand.perform(&progress).await)
        })
    };
    let mirror = progress.clone();
    let follow = Closure::new(move |done: f64, total: f64| {
        mirror.show(done as u64, total as u64);
        !mirror.is_cancelled()
    });
    let errand = postcard::to_stdvec(errand).map_err(garbled)?;
    let outcome = JsFuture::from(host::ask(handler as usize, errand, &follow)).await;
    TURN_BEGAN.set(Instant::now());
    let outcome = outcome.map_err(|thrown| Lost(host::reason(thrown)))?;
    postcard::from_bytes(&Uint8Array::from(outcome).to_vec()).map_err(garbled)
}

/// The worker's end of [`send`].
#[wasm_bindgen]
pub async fn serve(address: usize, errand: Vec<u8>) -> Result<Vec<u8>, String> {
    IS_WORKER.set(true);
    // SAFETY: `send` took the address from a `Handler`. A function's address is its place in the
    // module's table, and the page gives its workers the very module that it runs.
    let handler = unsafe { std::mem::transmute::<usize, Handler>(address) };
    handler(errand).await.map_err(|error| error.to_string())
}
