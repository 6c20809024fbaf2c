//! Decoding a large image in a web worker, so that the browser's tab stays responsive. The worker,
//! `web/image_decoder_worker.js`, runs this same program.

use super::images;
use crate::{base::sliced_task::pause, scene::texture::Image};
use glam::UVec3;
use std::sync::{Arc, OnceLock};
use wasm_bindgen::{JsCast, JsValue, closure::Closure, prelude::wasm_bindgen};
use web_sys::{
    Event, MessageEvent, Worker,
    js_sys::{self, Reflect, Uint8Array},
};

#[wasm_bindgen]
extern "C" {
    /// Starts a worker and sends it an image file. It is defined in `web/page.js`.
    #[wasm_bindgen(catch, js_namespace = pixelstepPage, js_name = startImageDecoder)]
    fn start_image_decoder(bytes: &[u8]) -> Result<Worker, JsValue>;
}

/// Decodes an image in a worker. Returns `None` if the file is invalid or no worker can be started.
pub async fn decode(bytes: &[u8]) -> Option<Image> {
    let reply = start_worker(bytes)?;
    while reply.get().is_none() {
        pause().await;
    }
    unpack(reply.get()?)
}

fn start_worker(bytes: &[u8]) -> Option<Arc<OnceLock<Vec<u8>>>> {
    let reply = Arc::new(OnceLock::new());
    let worker = start_image_decoder(bytes).ok()?;
    let running = worker.clone();
    let slot = Arc::clone(&reply);
    let on_reply = Closure::once_into_js(move |event: Event| {
        let packed = event.dyn_ref::<MessageEvent>().and_then(|event| event.data().dyn_into::<Uint8Array>().ok());
        slot.get_or_init(|| packed.map(|packed| packed.to_vec()).unwrap_or_default());
        running.terminate();
    });
    worker.set_onmessage(on_reply.dyn_ref());
    worker.set_onerror(on_reply.dyn_ref());
    Some(reply)
}

/// Registers the function that decodes an image. In a worker, the program does nothing else.
pub fn serve() {
    let decode =
        Closure::once_into_js(|bytes: Vec<u8>| images::decode_texture_now(&bytes).map(pack).unwrap_or_default());
    drop(Reflect::set(&js_sys::global(), &JsValue::from("decodeImage"), &decode));
}

/// Serialises an image as its width, its height, its texels and any alpha.
fn pack(Image { size, texels, alpha, .. }: Image) -> Vec<u8> {
    [&size.x.to_le_bytes(), &size.y.to_le_bytes(), texels.as_flattened(), &alpha].concat()
}

fn unpack(packed: &[u8]) -> Option<Image> {
    let (width, rest) = packed.split_first_chunk()?;
    let (height, rest) = rest.split_first_chunk()?;
    let size = UVec3::new(u32::from_le_bytes(*width), u32::from_le_bytes(*height), 1);
    let (texels, alpha) = rest.split_at_checked(3 * size.element_product() as usize)?;
    let mut image = Image::new(size, texels.as_chunks().0.to_vec());
    image.alpha = alpha.to_vec();
    Some(image)
}
