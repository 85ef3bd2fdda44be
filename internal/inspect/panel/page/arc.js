// The jump arc, as flown by a simulated character with the tuning in force.
import { el, figure, prepare, round } from "./dom.js";

/**
 * @typedef {{path: [number, number][], height: number, reach: number, time: number}} Flight in px and ms, y up
 * @typedef {{hz: number, full: Flight, hop: Flight, late: Flight}} Arcs
 */

const tile = 16; // px

export class Arc {
  canvas = el("canvas", { role: "img", "aria-label": "Running jumps off a ledge; their figures follow" });
  caption = el("span", { class: "hint" });
  figures = el("dl", { class: "figures" });
  element = el("section", { class: "arc card" },
    el("div", { class: "heading" }, el("h2", {}, "Jump arc"), this.caption), this.canvas, this.figures);
  /** @type {Arcs | undefined} */
  arcs;
  /** @type {Arcs | undefined} what the page first saw, kept for comparison */
  first;

  constructor() {
    new ResizeObserver(() => this.draw()).observe(this.canvas);
  }

  restart() {
    this.first = undefined;
  }

  /** @param {Arcs} arcs */
  show(arcs) {
    this.arcs = arcs;
    this.first ??= arcs;
    const { full, hop, late } = arcs;
    this.figures.replaceChildren(
      figure("Full jump", `${round(full.height)} px high`, "cream"),
      figure("Shortest hop", `${round(hop.height)} px high`, "mint"),
      figure("Reach", `${round(full.reach)} px in ${round(full.time)} ms`, "cream"),
      figure("Coyote time adds", `${round(Math.max(0, late.reach - full.reach))} px`, "gold"));
    this.draw();
  }

  draw() {
    if (!this.arcs || !this.first || this.canvas.clientWidth === 0) return;
    const { full, hop, late, hz } = this.arcs;
    const before = this.first.full;
    const { pen, width, height, colour } = prepare(this.canvas);

    // Room to spare around the first jump keeps the scale still while a slider moves.
    const top = Math.max(before.height * 1.2, full.height * 1.05, 1);
    const depth = Math.max(top * 0.3, ...late.path.map(([, y]) => -y));
    const right = Math.max(this.first.late.reach * 1.15, late.reach * 1.05, full.reach * 1.05, 1);
    const scale = Math.min((width * 0.85) / right, (height - 12) / (top + depth));
    const left = Math.max(width * 0.12, (width - right * scale) / 2);
    const ground = height - depth * scale - 4;

    let cell = tile;
    while (cell * scale < 10) cell *= 2;
    const changed = before.height !== full.height || before.reach !== full.reach;
    this.caption.textContent = `${changed ? "dashed: before" : "at a run"}, ${hz} Hz, ${cell} px grid`;
    const pitch = cell * scale;
    pen.fillStyle = colour("grid");
    for (let x = left % pitch; x < width; x += pitch) pen.fillRect(Math.round(x), 0, 1, height);
    for (let y = ground % pitch; y < height; y += pitch) pen.fillRect(0, Math.round(y), width, 1);

    const far = left + Math.max(late.reach, full.reach) * scale;
    for (const [x, length] of [[0, left], [far, width - far]]) {
      pen.fillStyle = colour("rock");
      pen.fillRect(x, ground, length, height);
      pen.fillStyle = colour("clay");
      pen.fillRect(x, ground, length, 8);
      pen.fillStyle = colour("sand");
      pen.fillRect(x, ground, length, 4);
    }

    /** @param {Flight} flight @param {string} tone @param {number[]} dashes */
    const trace = ({ path }, tone, dashes = []) => {
      pen.strokeStyle = pen.fillStyle = colour(tone);
      pen.lineWidth = dashes.length > 0 ? 1 : 2;
      pen.setLineDash(dashes);
      pen.beginPath();
      for (const [x, y] of path) pen.lineTo(left + x * scale, ground - y * scale);
      pen.stroke();
      const [x, y] = path[path.length - 1];
      pen.beginPath();
      pen.arc(left + x * scale, ground - y * scale, dashes.length > 0 ? 2 : 4, 0, 2 * Math.PI);
      pen.fill();
    };
    if (changed) trace(before, "muted", [3, 4]);
    trace(late, "gold");
    trace(hop, "mint");
    trace(full, "cream");
  }
}
