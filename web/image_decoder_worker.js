// Decodes one image with a second copy of the program, so that the page need not wait for it.
onmessage = async ({ data: [bindingsUrl, program, bytes] }) => {
  try {
    const bindings = await import(bindingsUrl);
    await bindings.default({ module_or_path: program });
    const packed = globalThis.decodeImage(bytes);
    postMessage(packed, [packed.buffer]);
  } catch {
    postMessage(null);
  }
};
