// Decodes one image with a second copy of the program, so that the page need not wait for it.
import start from "./pixelstep.js";

onmessage = async ({ data: [module, bytes] }) => {
  try {
    await start({ module_or_path: module });
    const packed = globalThis.decodeImage(bytes);
    postMessage(packed, [packed.buffer]);
  } catch {
    postMessage(null);
  }
};
