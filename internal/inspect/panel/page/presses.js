// The row of latest presses under the timeline.
import { button, el } from "./dom.js";

/** @typedef {import("./timeline.js").Press} Press */

const listedPresses = 12;

export class PressList {
  element = el("ol", { class: "presses", "aria-label": "Latest presses, newest first" });
  hint = el("li", { class: "hint" }, "Jump in the game, and each press appears here.");
  /** @type {Map<Press, HTMLElement>} */
  items = new Map();

  /** @param {(press: Press) => void} open */
  constructor(open) {
    this.open = open;
  }

  /**
   * Buttons that stay are left in place, so that the keyboard keeps its focus.
   * @param {Press[]} presses oldest first
   */
  show(presses) {
    const listed = presses.slice(-listedPresses);
    const hadFocus = this.element.contains(document.activeElement);
    for (const [press, item] of this.items) {
      if (listed.includes(press)) continue;
      item.remove();
      this.items.delete(press);
    }
    for (const press of listed) if (!this.items.has(press)) this.add(press);
    if (listed.length > 0) this.hint.remove();
    else if (!this.hint.isConnected) this.element.append(this.hint);
    if (hadFocus && !this.element.contains(document.activeElement)) this.element.querySelector("button")?.focus();
  }

  /** @param {Press} press */
  add(press) {
    const choice = button(press.text, () => this.open(press), { class: press.tone, title: "Show this press" });
    // By mouse-up, a new press may have pushed this one from under the pointer.
    choice.addEventListener("mousedown", (event) => {
      if (event.button === 0) this.open(press);
    });
    const item = el("li", {}, choice);
    this.items.set(press, item);
    this.element.prepend(item);
  }
}
