// The inspector's panel. It knows the game only through a call function, so it
// works over HTTP and beside a wasm game alike.
import { Arc } from "./arc.js";
import { button, el } from "./dom.js";
import { Settings } from "./settings.js";
import { Timeline } from "./timeline.js";
import { Toast } from "./toast.js";

/**
 * @typedef {(route: string, body: string) => Promise<string>} Call
 * @typedef {import("./settings.js").Description} Description
 * @typedef {import("./settings.js").Values} Values
 * @typedef {object} News what has happened since the last poll
 * @property {string} run
 * @property {boolean} ready
 * @property {number} cursor
 * @property {import("./timeline.js").Tick[]} ticks
 * @property {import("./timeline.js").Press[]} presses
 * @property {Values} values
 */

const pollEvery = 40; // ms
const retryEvery = 500; // ms
const liveFor = 1000; // ms without a tick, or without an answer, before the game is no longer called live

const statusTexts = {
  live: "Live", idle: "Game paused", stopped: "Game not answering", waiting: "Waiting for the game", lost: "Reconnecting",
};

/**
 * Fills an element with the panel.
 * @param {HTMLElement} element
 * @param {Call} call
 */
export function mount(element, call) {
  new Panel(element, call).follow();
}

class Panel {
  run = "";
  cursor = 0;
  lastTickAt = -Infinity;
  previewed = "";

  /** @type {Map<string, () => Promise<string>>} orders not yet sent, one for each setting or action */
  queue = new Map();
  sending = false;
  sent = 0;

  status = el("span", { class: "status", role: "status" });
  actions = el("div", { class: "actions" });
  toast = new Toast();
  timeline = new Timeline((text) => this.toast.say(text));
  arc = new Arc();
  settings = new Settings((route, request) => this.order(request.key ?? route, () => this.text(route, request)));

  /** @param {HTMLElement} element @param {Call} call */
  constructor(element, call) {
    this.root = element;
    this.call = call;
    element.classList.add("coyote-panel");
    element.append(
      el("div", { class: "layout" },
        el("header", {}, el("h1", {}, "Coyote ", el("span", {}, "inspector")), this.status, this.actions),
        this.timeline.element, this.arc.element, this.settings.element),
      this.toast.element);
  }

  /** @param {string} route @param {object} request */
  async ask(route, request = {}) {
    return JSON.parse(await this.call(route, JSON.stringify(request)));
  }

  /** @param {string} route @param {object} request @returns {Promise<string>} */
  async text(route, request = {}) {
    return (await this.ask(route, request)).text;
  }

  async follow() {
    for (;;) {
      if (!document.hidden) {
        // A game at a breakpoint keeps its connections open, and says nothing.
        const silence = setTimeout(() => this.showStatus("stopped"), liveFor);
        await this.poll().catch((error) => this.showStatus(error.name === "TimeoutError" ? "stopped" : "lost"));
        clearTimeout(silence);
      }
      await new Promise((wake) => setTimeout(wake, this.root.dataset.status === "lost" ? retryEvery : pollEvery));
    }
  }

  /** @param {keyof typeof statusTexts} status */
  showStatus(status) {
    if (status === this.root.dataset.status) return;
    this.root.dataset.status = status;
    this.status.textContent = statusTexts[status];
    this.settings.element.inert = this.actions.inert = status === "lost" || status === "waiting";
  }

  async poll() {
    const { sent, sending } = this;
    /** @type {News} */
    const news = await this.ask("poll", { run: this.run, cursor: this.cursor });
    if (!news.ready) return this.showStatus("waiting");
    if (news.run !== this.run) {
      this.describe(await this.ask("describe"));
      if (this.run) this.toast.say("The game restarted, with its own tuning.");
    }
    this.run = news.run;
    this.cursor = news.cursor;
    this.timeline.add(news.ticks, news.presses);
    if (news.ticks.length > 0) this.lastTickAt = performance.now();
    this.showStatus(performance.now() - this.lastTickAt < liveFor ? "live" : "idle");

    // Values read before an order arrived would pull the slider back.
    if (!sending && !this.sending && sent === this.sent) this.settings.show(news.values);

    const tuning = JSON.stringify(news.values);
    if (tuning !== this.previewed) {
      const { arcs, warnings } = await this.ask("preview");
      this.arc.show(arcs);
      this.settings.warn(warnings);
      this.previewed = tuning;
    }
  }

  /** @param {Description} game */
  describe(game) {
    this.previewed = "";
    this.root.classList.toggle("rules-only", game.rulesOnly);
    this.settings.build(game);
    this.timeline.restart(game.rulesOnly);
    this.arc.restart();
    const name = game.file.split(/[\\/]/).pop();
    this.actions.replaceChildren(
      button("Copy TOML", () => this.order("copy", () => this.copy("toml", "TOML"))),
      button("Copy Go", () => this.order("copy", () => this.copy("go", "Go"))),
      name
        ? button(`Save ${name}`, () => this.order("save", () => this.text("save")), { class: "primary", title: `Writes the changes made on this page to ${game.file}` })
        : button("Download", () => this.order("save", () => this.download()), { class: "primary" }));
  }

  /**
   * Runs orders one at a time, so that a save includes the last slider move.
   * A newer order replaces a waiting one of the same name.
   * @param {string} name
   * @param {() => Promise<string>} action resolves to a message, or ""
   */
  async order(name, action) {
    this.queue.delete(name);
    this.queue.set(name, action);
    if (this.sending) return;
    this.sending = true;
    for (const [key, next] of this.queue) {
      this.queue.delete(key);
      try {
        this.toast.say(await next());
        this.toast.report(key, "");
      } catch (error) {
        this.toast.report(key, /** @type {Error} */ (error).message);
      }
      this.sent++;
    }
    this.sending = false;
  }

  /** @param {string} route @param {string} language */
  async copy(route, language) {
    const text = await this.text(route);
    try {
      await navigator.clipboard.writeText(text);
      return `Copied as ${language}.`;
    } catch {
      // Browsers keep the clipboard from plain HTTP on other machines.
      const area = el("textarea", { readonly: "", rows: 16, "aria-label": `The tuning as ${language}` }, text);
      const dialog = el("dialog", {}, el("p", {}, "Copy this:"), area, button("Close", () => dialog.close()));
      dialog.addEventListener("close", () => dialog.remove());
      this.root.append(dialog);
      dialog.showModal();
      area.select();
      return "";
    }
  }

  async download() {
    const href = `data:application/toml;charset=utf-8,${encodeURIComponent(await this.text("toml"))}`;
    el("a", { href, download: "tuning.toml" }).click();
    return "Downloading tuning.toml.";
  }
}
