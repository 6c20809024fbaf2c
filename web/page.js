// Starts the program, and does for it what is simplest in the page itself. src/app/platform/web/page.rs declares these
// functions for Rust.

const FONTS = ["chinese.otf", "chinese-bold.otf"];
const FONT_WAIT_MILLISECONDS = 15000;

let release;
let program;
// The small files are held from the start, because an upgrade may remove them from the server while the tab is open.
const heldUrls = {};
const fonts = {};

const delay = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
const canvas = () => document.getElementById("pixelstep");

async function get(path, options) {
  const response = await fetch(path, options);
  if (!response.ok) throw new Error(`${path}: HTTP ${response.status}`);
  return response;
}

async function hold(name, type) {
  const bytes = await (await get(release[name].path)).arrayBuffer();
  heldUrls[name] = URL.createObjectURL(new Blob([bytes], { type }));
}

// index.html calls this while it downloads the program, and then calls the result with the compiled program. The
// index.html may be that of an earlier release.
export async function prepare(files) {
  release = files;
  await Promise.all([
    hold("pixelstep.js", "text/javascript"),
    hold("image_decoder_worker.js", "text/javascript"),
    hold("speaker_notes.html", "text/html"),
  ]);
  const bindings = await import(heldUrls["pixelstep.js"]);
  return async (compiled) => {
    program = compiled;
    prepareForKeyboard();
    globalThis.pixelstepPage = {
      canvas,
      showApp,
      showFailure: (message) => showFailure("not-started", message),
      font,
      waitForFonts,
      speakerNotesUrl: () => heldUrls["speaker_notes.html"],
      startImageDecoder,
      copyText,
      showSelectableText,
      hideSelectableText,
    };
    await bindings.default({ module_or_path: program });
  };
}

function prepareForKeyboard() {
  // Safari does not shrink the page for its keyboard. It shrinks only the visual viewport, and scrolls the page.
  const fitViewport = () => {
    document.documentElement.style.height = `${Math.round(visualViewport.height * visualViewport.scale)}px`;
    if (visualViewport.scale == 1) scrollTo(0, 0);
    dispatchEvent(new Event("resize"));
  };
  for (const type of ["resize", "scroll"]) visualViewport.addEventListener(type, fitViewport);

  // All typing goes through a hidden field. Most of it is numbers and code, which a keyboard must not correct.
  const attributes = { autocapitalize: "off", autocomplete: "off", autocorrect: "off", spellcheck: "false" };
  new MutationObserver(() => {
    for (const field of document.querySelectorAll("input")) {
      for (const [name, value] of Object.entries(attributes)) field.setAttribute(name, value);
    }
  }).observe(document.body, { childList: true });
}

async function showApp() {
  document.getElementById("waiting").remove();
  // The service worker finds the files in the browser's cache if it starts after they have arrived.
  await Promise.all(FONTS.map(font));
  // A private window or a sandboxed frame may refuse, and the app then needs the network.
  navigator.serviceWorker?.register("offline.js").catch(console.warn);
}

// Returns a font's bytes, trying for as long as it takes. If the site has been upgraded, the new release's font will do.
function font(name) {
  const download = async (files) => {
    const bytes = new Uint8Array(await (await get(files[name].path)).arrayBuffer());
    if (bytes.length != files[name].size) throw new Error(`${name} is damaged`);
    return bytes;
  };
  const downloadLatest = async (wait) => {
    try {
      return await download(await (await get("release.json", { cache: "no-cache" })).json());
    } catch {
      await delay(wait);
      return downloadLatest(Math.min(2 * wait, 60000));
    }
  };
  return (fonts[name] ??= download(release).catch(() => downloadLatest(1000)));
}

// Spares a reader of Chinese a first screen without its fonts, unless they are long in coming.
async function waitForFonts() {
  await Promise.race([Promise.all(FONTS.map(font)), delay(FONT_WAIT_MILLISECONDS)]);
}

function startImageDecoder(bytes) {
  const worker = new Worker(heldUrls["image_decoder_worker.js"], { type: "module" });
  // The bytes are a view of the program's memory, all of which would be sent with them.
  worker.postMessage([heldUrls["pixelstep.js"], program, bytes.slice()]);
  return worker;
}

// The latest event that the browser sent because the user asked it to copy or cut.
let copyEvent;
for (const type of ["copy", "cut"]) addEventListener(type, (event) => (copyEvent = event), true);

// Resolves to whether the text is on the clipboard.
async function copyText(text) {
  if (copyEvent?.eventPhase) {
    copyEvent.clipboardData.setData("text/plain", text);
    copyEvent.preventDefault();
    return true;
  }
  // There is no navigator.clipboard over plain HTTP, and a frame or a chat app's browser may refuse its use.
  if (!navigator.clipboard) return copyByCommand(text);
  return navigator.clipboard.writeText(text).then(
    () => true,
    () => copyByCommand(text),
  );
}

function copyByCommand(text) {
  const focused = document.activeElement;
  const field = createTextArea();
  field.value = text;
  field.style.cssText = "position: fixed; top: 0; left: 0; opacity: 0; font-size: 16px";
  field.focus({ preventScroll: true });
  field.setSelectionRange(0, text.length);
  const isCopied = document.execCommand("copy");
  field.remove();
  focused?.focus({ preventScroll: true });
  return isCopied;
}

// Adds a read-only text area to the page. Its events are kept from the app, which would cancel a long press or a copy.
function createTextArea() {
  const area = document.createElement("textarea");
  area.readOnly = true;
  const pointerEvents = ["pointerdown", "pointermove", "pointerup", "mousemove", "touchmove", "touchend", "wheel"];
  for (const type of [...pointerEvents, "contextmenu", "copy", "cut", "keydown", "keyup"]) {
    area.addEventListener(type, (event) => event.stopPropagation());
  }
  document.body.append(area);
  return area;
}

// The text area that lies over a link or a hand-in in the canvas, where nothing could be selected by a long press.
let selectable;

function showSelectableText(text, style) {
  if (!selectable) {
    const area = (selectable = createTextArea());
    area.id = "selectable-text";
    // Part of a link is of no use to anyone.
    area.onclick = () => area.setSelectionRange(0, area.value.length);
    area.onkeydown = (event) => {
      if (event.key != "Escape" && event.key != "Tab") return;
      event.preventDefault();
      canvas().focus();
      for (const type of ["keydown", "keyup"]) canvas().dispatchEvent(new KeyboardEvent(type, event));
    };
  }
  if (selectable.value != text) selectable.value = text;
  selectable.style.cssText = `position: fixed; box-sizing: border-box; margin: 0; padding: 8px 10px; border: 0;
    border-radius: 8px; outline: none; resize: none; word-break: break-all; font-family: monospace; ${style}`;
}

function hideSelectableText() {
  const hadFocus = document.activeElement == selectable;
  selectable?.remove();
  selectable = undefined;
  if (hadFocus) canvas().focus();
}
