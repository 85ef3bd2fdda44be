// Loads the playground into its frame, and connects the inspector to it.

import { shareKeyboard } from "./keyboard.js";

/**
 * What the page offers the Go program, as the global `coyote`.
 * @typedef {object} Host
 * @property {string} setup the text of setup.json
 * @property {(call: GoCall, recording: () => Uint8Array<ArrayBuffer>) => void} ready
 * @property {(title: string) => void} setTitle
 * @property {(message: string) => void} fail
 *
 * @typedef {(route: string, body: string) => {reply: string, error?: string}} GoCall
 * @typedef {{importObject: WebAssembly.Imports, run(instance: WebAssembly.Instance): Promise<void>}} Go
 * @typedef {Window & typeof globalThis & {Go: new () => Go, coyote: Host}} GameWindow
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
  progress.hidden = true;
}

/** @param {string} name */
async function get(name) {
  const response = await fetch(name, { cache: "no-cache" }).catch(() => {
    throw new Error(`Could not fetch ${name}. If coyote has stopped, its terminal says why.`);
  });
  if (response.ok) return response;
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
    frame.addEventListener("load", () => {
      // Ebitengine reloads its document when it loses the graphics card.
      frame.addEventListener("load", () => location.reload());
      resolve(/** @type {GameWindow} */ (frame.contentWindow));
    }, { once: true });
    frame.src = "game.html";
  });
}

/** @param {() => Uint8Array<ArrayBuffer>} recording gives the run so far */
function offerRecording(recording) {
  const button = /** @type {HTMLButtonElement} */ (element("recording"));
  const link = document.createElement("a");
  button.disabled = false;
  button.addEventListener("click", () => {
    URL.revokeObjectURL(link.href);
    link.href = URL.createObjectURL(new Blob([recording()], { type: "application/octet-stream" }));
    // The time keeps one playtester's file from replacing another's.
    link.download = `run-${new Date().toISOString().slice(0, 19).replace(/[T:]/g, "-")}.coyote`;
    link.click();
  });
}

async function start() {
  say("Loading the level.");
  const setup = await (await get("setup.json")).text();
  element("level").textContent = JSON.parse(setup).Level.Name || "The built-in course";
  // The inspector's files lie beside this one only once they are served or exported.
  /** @type {Panel} */
  const panel = await import(new URL("panel.js", import.meta.url).href);

  say("Waiting for the playground. The first time, Go takes a minute or two to compile it.");
  const wasm = await download(await get("playground.wasm"));
  say("Starting the game.");
  const game = await openFrame();
  const go = new game.Go();
  const { instance } = await game.WebAssembly.instantiate(wasm, go.importObject);

  game.coyote = {
    setup,
    fail,
    ready(call, recording) {
      offerRecording(recording);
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
      element("loading").hidden = true; // the game names itself once it is running
    },
  };
  await go.run(instance);
  fail("The game has stopped. The browser’s console says why.");
}

start().catch(fail);
