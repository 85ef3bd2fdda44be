// Loads the playground into its frame, and connects the inspector to it.

import { shareKeyboard } from "./keyboard.js";
import { Work } from "./work.js";

/**
 * What the page offers the Go program, as the global `coyote`.
 * @typedef {object} Host
 * @property {string} setup the text of setup.json
 * @property {string} kept what `keep` was last given in this tab, or ""
 * @property {(tunings: string) => void} keep
 * @property {() => void} played the recording has gained a run or a jump
 * @property {(call: GoCall, recording: () => Uint8Array<ArrayBuffer>, stop: () => void) => void} ready
 * @property {(title: string) => void} setTitle
 * @property {(message: string) => void} fail
 *
 * @typedef {(route: string, body: string) => {reply: string, error?: string}} GoCall
 * @typedef {{importObject: WebAssembly.Imports, run(instance: WebAssembly.Instance): Promise<void>}} Go
 * @typedef {Window & typeof globalThis & {Go?: new () => Go, coyote: Host}} GameWindow
 * @typedef {{mount(element: HTMLElement, call: (route: string, body: string) => Promise<string>): void}} Panel
 */

/** @param {string} id */
const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
const progress = /** @type {HTMLProgressElement} */ (element("progress"));

/** @param {string} text */
function say(text) {
  element("doing").textContent = text;
}

/** @param {unknown} problem */
function fail(problem) {
  if (progress.hidden) return; // the first problem is the cause of the rest
  say(problem instanceof Error ? problem.message : String(problem));
  element("doing").classList.add("failed");
  element("loading").hidden = false;
  element("reload").hidden = false;
  progress.hidden = true;
}

/** @param {string} name */
function missing(name) {
  return new Error(`The game cannot start, because its file ${name} is missing or damaged. `
    + "Try again. If that does not help, ask whoever sent you here to upload the whole folder again.");
}

/**
 * Blames a file for whatever goes wrong in using it.
 * @template T
 * @param {string} name
 * @param {Promise<T>} use
 */
function using(name, use) {
  return use.catch((cause) => {
    console.error(cause);
    throw missing(name);
  });
}

function checkGraphics() {
  const context = document.createElement("canvas").getContext("webgl2");
  if (!context) {
    throw new Error("This browser cannot draw the game, because WebGL 2 is missing or switched off. "
      + "Switch on graphics acceleration in the browser’s settings, or try another browser.");
  }
  context.getExtension("WEBGL_lose_context")?.loseContext(); // browsers allow only a few at once
}

/** @param {string} name */
async function get(name) {
  const response = await fetch(name, { cache: "no-cache" }).catch(() => {
    throw new Error(`The game cannot start, because ${name} did not arrive. Check your connection. If you ran coyote yourself, see that it is still running.`);
  });
  if (response.ok) return response;
  if (response.status === 404) throw missing(name);
  const plain = response.headers.get("Content-Type")?.startsWith("text/plain");
  throw new Error(`Could not load ${name}: ${plain ? await response.text() : `status ${response.status}`}`);
}

/**
 * Returns bytes, since compiling from the stream fails on hosts that send the wrong type for .wasm.
 * @param {Response} response
 */
function download(response) {
  let received = 0;
  const counter = new TransformStream({
    transform(/** @type {Uint8Array} */ chunk, controller) {
      received += chunk.length;
      say(`Downloading the playground: ${Math.round(received / 1e6)} MB`);
      controller.enqueue(chunk);
    },
  });
  return new Response(response.body?.pipeThrough(counter)).arrayBuffer();
}

/** @returns {Promise<GameWindow>} */
function openFrame() {
  const frame = /** @type {HTMLIFrameElement} */ (element("game"));
  return new Promise((resolve) => {
    frame.addEventListener("load", () => resolve(/** @type {GameWindow} */ (frame.contentWindow)), { once: true });
    frame.src = "game.html";
  });
}

/**
 * Ebitengine answers a lost context by reloading, which would take the recording with it.
 * @param {Window} game
 * @param {() => void} stop
 */
function stopIfGraphicsAreLost(game, stop) {
  game.addEventListener("webglcontextlost", (event) => {
    event.stopPropagation();
    fail("The game has stopped, because the browser reset its graphics. "
      + "Download the recording now if you want it. Then reload the page to play on.");
    stop();
  }, true);
}

/**
 * @param {() => Uint8Array<ArrayBuffer>} recording gives the run so far
 * @param {Work} work
 */
function offerRecording(recording, work) {
  const button = /** @type {HTMLButtonElement} */ (element("recording"));
  const link = document.createElement("a");
  button.disabled = false;
  button.addEventListener("click", () => {
    URL.revokeObjectURL(link.href);
    link.href = URL.createObjectURL(new Blob([recording()], { type: "application/octet-stream" }));
    // The time keeps one playtester's file from replacing another's.
    link.download = `run-${new Date().toISOString().slice(0, 19).replace(/[T:]/g, "-")}.coyote`;
    link.click();
    work.unsavedPlay = false;
  });
}

async function start() {
  checkGraphics();
  say("Loading the level.");
  const setup = await using("setup.json", (await get("setup.json")).text());
  const level = await using("setup.json", new Response(setup).json().then((parsed) => parsed.Level.Name));
  element("level").textContent = level || "The built-in course";
  // The inspector's files lie beside this one only once they are served or exported.
  /** @type {Panel} */
  const panel = await using("panel.js (or one that it needs)", import(new URL("panel.js", import.meta.url).href));

  say("Waiting for the playground. The first time, Go takes a minute or two to compile it.");
  const wasm = await using("playground.wasm", download(await get("playground.wasm")));
  say("Starting the game.");
  await get("game.html"); // a frame does not say why it failed
  const game = await openFrame();
  if (!game.Go) throw missing("wasm_exec.js");
  const go = new game.Go();
  const { instance } = await using("playground.wasm", game.WebAssembly.instantiate(wasm, go.importObject));

  const work = new Work();
  game.coyote = {
    setup,
    fail,
    kept: work.tunings(),
    keep: (tunings) => work.keep(tunings),
    played() {
      work.unsavedPlay = true;
    },
    ready(call, recording, stop) {
      stopIfGraphicsAreLost(game, stop);
      offerRecording(recording, work);
      panel.mount(element("inspector"), async (route, body) => {
        const { reply, error } = call(route, body ?? "");
        if (error) throw new Error(error);
        return reply;
      });
      const canvas = /** @type {HTMLCanvasElement} */ (game.document.querySelector("canvas"));
      shareKeyboard(game, canvas, (inGame) => element("play").classList.toggle("focused", inGame));
    },
    setTitle(title) {
      document.title = title;
      element("loading").hidden = !progress.hidden; // the game names itself once it is running; a failure stays
    },
  };
  await go.run(instance);
  fail("The game has stopped. The browser’s console says why.");
}

element("reload").addEventListener("click", () => location.reload());
start().catch(fail);
