// The timeline: it scrolls with the game, or pauses to be read tick by tick.
import { button, clamp, el, figure, prepare, round } from "./dom.js";
import { drawLanes, gutter } from "./lanes.js";
import { PressList } from "./presses.js";

/**
 * @typedef {object} Tick with times in ms
 * @property {number} n
 * @property {number} time
 * @property {number} coyote what is left of the window
 * @property {number} buffer
 * @property {number} vy px/s, down
 * @property {boolean} [floor]
 * @property {boolean} [held]
 * @property {boolean} [pressed]
 * @property {boolean} [jumped]
 * @typedef {{time: number, tone: string, text: string}} Press
 * @typedef {{ticks: Tick[], presses: Press[]}} History
 */

const keptTicks = 8192;
const keptPresses = 512;

export class Timeline {
  /** @type {History} */
  live = { ticks: [], presses: [] };
  /** @type {History | undefined} what is being read while paused */
  frozen;
  selected = 0; // the index of the tick being read
  end = 0; // ms at the right edge
  rulesOnly = false;
  drawQueued = false;

  canvas = el("canvas", { tabindex: 0, role: "slider", "aria-label": "Timeline. Space pauses; the arrow keys step through ticks." });
  pauseButton = button("Pause", () => this.toggle(), { class: "pause" });
  span = el("select", { "aria-label": "Time shown" }, ...[1, 2, 4, 8, 16].map((s) => el("option", { value: s * 1000 }, `${s} s`)));
  readout = el("dl", { class: "figures readout" });
  list = new PressList((press) => this.open(press));
  element = el("section", { class: "timeline card" },
    el("div", { class: "heading" },
      el("h2", {}, "Timeline"), this.span,
      button("‹", () => this.step(-1), { "aria-label": "Previous tick", title: "Previous tick" }),
      button("›", () => this.step(1), { "aria-label": "Next tick", title: "Next tick" }),
      this.pauseButton),
    this.canvas, this.readout, this.list.element);

  /** @param {(text: string) => void} say tells the user */
  constructor(say) {
    this.say = say;
    this.span.addEventListener("change", () => this.step(0, false));
    new ResizeObserver(() => this.redraw()).observe(this.canvas);
    this.canvas.addEventListener("keydown", (event) => this.onKey(event));
    this.canvas.addEventListener("pointerdown", (event) => this.onPointer(event));
    this.canvas.addEventListener("pointermove", (event) => this.onPointer(event));
  }

  get shown() {
    return this.frozen ?? this.live;
  }

  /** @param {boolean} rulesOnly the game reports no speed */
  restart(rulesOnly) {
    this.rulesOnly = rulesOnly;
    if (this.live.ticks.length === 0) this.span.value = this.canvas.clientWidth < 500 ? "2000" : "4000";
    this.live = { ticks: [], presses: [] };
    this.pause(false); // or the last run would pass for this one
  }

  /** @param {Tick[]} ticks @param {Press[]} presses */
  add(ticks, presses) {
    if (ticks.length === 0) return;
    this.live = { ticks: this.live.ticks.concat(ticks).slice(-keptTicks), presses: this.live.presses.concat(presses).slice(-keptPresses) };
    if (this.frozen) return;
    this.list.show(this.live.presses);
    this.redraw();
  }

  toggle() {
    this.pause(!this.frozen);
  }

  /** @param {boolean} paused */
  pause(paused) {
    this.frozen = paused ? this.live : undefined;
    this.selected = this.live.ticks.length - 1;
    this.end = this.live.ticks[this.selected]?.time ?? 0;
    this.pauseButton.textContent = this.frozen ? "Resume" : "Pause";
    this.pauseButton.classList.toggle("primary", Boolean(this.frozen));
    this.list.show(this.live.presses);
    this.redraw();
  }

  /** @param {number} by ticks @param {boolean} pause */
  step(by, pause = true) {
    if (pause && !this.frozen) this.toggle();
    const { ticks } = this.shown;
    if (ticks.length === 0) return;
    this.selected = clamp(this.selected + by, 0, ticks.length - 1);
    const { time } = ticks[this.selected];
    const span = Number(this.span.value);
    if (time > this.end || time <= this.end - span) this.end = Math.min(time + span / 2, ticks[ticks.length - 1].time);
    this.redraw();
  }

  /** @param {number} time */
  seek(time) {
    if (!this.frozen) this.toggle();
    const index = this.shown.ticks.findIndex((tick) => tick.time >= time);
    this.step(index < 0 ? Infinity : index - this.selected);
  }

  /** @param {Press} press */
  open(press) {
    if (this.shown.ticks.some((tick) => tick.time === press.time)) this.seek(press.time);
    else this.say("That press is too old: its ticks are no longer kept.");
  }

  /** @param {KeyboardEvent} event */
  onKey(event) {
    const by = { ArrowLeft: -1, ArrowRight: 1, PageUp: -30, PageDown: 30, Home: -Infinity, End: Infinity }[event.code];
    if (by) this.step(by);
    else if (event.code === "Space") this.toggle();
    else return;
    event.preventDefault();
  }

  /** @param {PointerEvent} event */
  onPointer(event) {
    if (event.buttons !== 1 || event.offsetX <= gutter) return;
    const width = this.canvas.clientWidth;
    this.seek(this.end - ((width - event.offsetX) / (width - gutter)) * Number(this.span.value));
  }

  redraw() {
    if (this.drawQueued) return;
    this.drawQueued = true;
    requestAnimationFrame(() => {
      this.drawQueued = false;
      this.draw();
    });
  }

  draw() {
    const { ticks } = this.shown;
    const tick = this.frozen ? ticks[this.selected] : ticks.at(-1);
    if (!tick) {
      prepare(this.canvas);
      return this.readout.replaceChildren();
    }
    if (!this.frozen) this.end = tick.time;
    drawLanes(this.canvas, this.shown, { end: this.end, span: Number(this.span.value), speed: !this.rulesOnly, cursor: this.frozen && tick });

    const speed = `${round(Math.abs(tick.vy))} px/s ${tick.vy < 0 ? "↑" : tick.vy > 0 ? "↓" : ""}`;
    this.readout.replaceChildren(
      figure("Tick", `${tick.n}${tick.jumped ? ", jump" : ""}`),
      figure("Floor flag", tick.floor ? "on floor" : "in the air", tick.floor ? "mint" : ""),
      figure("Coyote left", `${round(tick.coyote)} ms`, "gold"),
      figure("Buffer left", `${round(tick.buffer)} ms`, "azure"),
      figure("Button", tick.pressed ? "pressed" : tick.held ? "held" : "up"),
      this.rulesOnly ? "" : figure("Vertical", speed, "sand"));
    if (this.frozen) {
      this.canvas.setAttribute("aria-valuetext", [...this.readout.querySelectorAll("dt, dd")].map((part) => part.textContent).join(" "));
    }
  }
}
