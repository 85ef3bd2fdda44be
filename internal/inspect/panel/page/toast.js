// The message at the foot of the panel.
import { el } from "./dom.js";

const newsTime = 4000; // ms
const problemTime = 10_000; // ms

/** Shows the latest news. A problem stays beside later news, so that "Saved" never hides a refusal. */
export class Toast {
  element = el("div", { class: "toast", role: "status" });
  /** @type {Map<string, HTMLElement>} by the action that failed; "" is the news */
  lines = new Map();

  /** @param {string} text empty for none */
  say(text) {
    this.show("", text, newsTime);
  }

  /** @param {string} action @param {string} problem empty once the action has worked */
  report(action, problem) {
    if (problem) this.say("");
    this.show(action, problem, problemTime);
  }

  /** @param {string} name @param {string} text @param {number} time ms */
  show(name, text, time) {
    this.lines.get(name)?.remove();
    if (!text) return;
    const line = el("p", { class: name ? "failed" : "" }, text);
    this.lines.set(name, line);
    this.element.append(line);
    setTimeout(() => line.remove(), time);
  }
}
