//! The functions that `web/page.js` offers the program. They are described there.

use wasm_bindgen::prelude::*;
use web_sys::HtmlCanvasElement;

#[wasm_bindgen(js_namespace = pixelstepPage)]
extern "C" {
    pub fn canvas() -> HtmlCanvasElement;

    #[wasm_bindgen(js_name = showApp)]
    pub fn show_app();

    #[wasm_bindgen(js_name = showFailure)]
    pub fn show_failure(message: &str);

    /// Returns a `Uint8Array`.
    pub async fn font(name: &str) -> JsValue;

    #[wasm_bindgen(js_name = waitForFonts)]
    pub async fn wait_for_fonts();

    #[wasm_bindgen(js_name = speakerNotesUrl)]
    pub fn speaker_notes_url() -> String;

    /// The promise gives a boolean.
    #[wasm_bindgen(js_name = copyText)]
    pub fn copy_text(text: &str) -> web_sys::js_sys::Promise;

    #[wasm_bindgen(js_name = showSelectableText)]
    pub fn show_selectable_text(text: &str, style: &str);

    #[wasm_bindgen(js_name = hideSelectableText)]
    pub fn hide_selectable_text();
}
