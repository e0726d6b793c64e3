//! What the JavaScript in `web/` provides, as `globalThis.host`.

use js_sys::Promise;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(js_namespace = host)]
extern "C" {
    pub fn send(message: &str);
    pub fn receive() -> Option<String>;
    pub fn pasted() -> Option<String>;
    pub fn source(path: &str) -> Option<String>;

    #[wasm_bindgen(catch)]
    pub fn load(key: &str) -> Result<Option<String>, JsValue>;
    #[wasm_bindgen(catch)]
    pub fn store(key: &str, value: Option<&str>) -> Result<(), JsValue>;
    #[wasm_bindgen(catch)]
    pub fn keys() -> Result<Vec<String>, JsValue>;
    pub fn download(name: &str, contents: Vec<u8>);
    /// Gives the paths that the chosen files are carried under.
    pub fn pick(accept: &str, several: bool) -> Promise;

    pub fn sleep(milliseconds: f64) -> Promise;
    /// Has a worker call `serve`. `follow` is told the progress, and answers whether to go on.
    pub fn ask(
        address: usize,
        errand: Vec<u8>,
        follow: &Closure<dyn Fn(f64, f64) -> bool>,
    ) -> Promise;
    pub fn progress(done: f64, total: f64);
}

/// The host throws sentences.
pub fn reason(thrown: JsValue) -> String {
    (thrown.as_string()).unwrap_or_else(|| format!("{thrown:?}"))
}
