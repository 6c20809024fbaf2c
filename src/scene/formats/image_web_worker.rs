//! In a browser, a large image is decoded by a worker that runs this same program: `web/image_decoder_worker.js`.

use super::images;
use crate::{base::sliced_task::pause, scene::texture::Image};
use glam::UVec3;
use std::sync::{Arc, OnceLock};
use wasm_bindgen::{JsCast, JsValue, closure::Closure};
use web_sys::{
    Event, MessageEvent, Worker, WorkerOptions, WorkerType,
    js_sys::{self, Array, Reflect, Uint8Array},
};

/// The image, unless the file is at fault or the browser has no worker to give.
pub async fn decode(bytes: &[u8]) -> Option<Image> {
    let reply = ask(bytes)?;
    while reply.get().is_none() {
        pause().await;
    }
    unpack(reply.get()?)
}

fn ask(bytes: &[u8]) -> Option<Arc<OnceLock<Vec<u8>>>> {
    let (options, reply) = (WorkerOptions::new(), Arc::new(OnceLock::new()));
    options.set_type(WorkerType::Module);
    let worker = Worker::new_with_options("image_decoder_worker.js", &options).ok()?;
    let (own, slot) = (worker.clone(), Arc::clone(&reply));
    let hear = Closure::once_into_js(move |event: Event| {
        let packed = event.dyn_ref::<MessageEvent>().and_then(|event| event.data().dyn_into::<Uint8Array>().ok());
        slot.get_or_init(|| packed.map(|packed| packed.to_vec()).unwrap_or_default());
        own.terminate();
    });
    worker.set_onmessage(hear.dyn_ref());
    worker.set_onerror(hear.dyn_ref());
    worker.post_message(&Array::of2(&wasm_bindgen::module(), &Uint8Array::from(bytes))).ok()?;
    Some(reply)
}

/// All that the program does in the worker.
pub fn serve() {
    let decode = Closure::once_into_js(|bytes: Vec<u8>| images::texels(&bytes).map(pack).unwrap_or_default());
    drop(Reflect::set(&js_sys::global(), &JsValue::from("decodeImage"), &decode));
}

/// The width, the height, the texels and any alpha.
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
