// Draws the timeline's lanes. A tick fills the time since the one before it.
import { clamp, prepare, round } from "./dom.js";

/**
 * @typedef {import("./timeline.js").Tick} Tick
 * @typedef {import("./timeline.js").Press} Press
 * @typedef {{end: number, span: number, speed: boolean, cursor?: Tick}} View with times in ms
 */

export const gutter = 56; // px, for the lanes' names
const labelHeight = 20; // px
const lanesTop = 2 * (labelHeight + 3) + 2;
const axisHeight = 16;

/**
 * @param {HTMLCanvasElement} canvas
 * @param {import("./timeline.js").History} history
 * @param {View} view
 */
export function drawLanes(canvas, history, { end, span, speed, cursor }) {
  const { pen, width, height, colour } = prepare(canvas);
  const bottom = height - axisHeight;
  const x = (/** @type {number} */ time) => Math.round(Math.max(gutter, width - ((end - time) / span) * (width - gutter)));
  const bars = history.ticks.flatMap((tick, i, all) => {
    if (tick.time <= end - span || tick.time > end) return [];
    const left = all[i - 1]?.n === tick.n - 1 ? x(all[i - 1].time) : x(tick.time) - 1; // lost ticks leave a gap
    return [{ tick, left, width: x(tick.time) - left }];
  });

  /** @param {(tick: Tick) => number} of @param {number} least */
  const share = (of, least) => {
    const most = Math.max(least, ...bars.map(({ tick }) => Math.abs(of(tick))));
    return (/** @type {Tick} */ tick) => of(tick) / most;
  };
  /** @type {{name: string, tone: string, size: number, level: (tick: Tick) => number, signed?: boolean}[]} */
  const lanes = [
    { name: "Button", tone: "cream", size: 1, level: (t) => (t.pressed ? 1 : t.held ? 0.4 : 0) },
    { name: "Floor", tone: "mint", size: 1, level: (t) => (t.floor ? 1 : 0) },
    { name: "Coyote", tone: "gold", size: 1.5, level: share((t) => t.coyote, 1) },
    { name: "Buffer", tone: "azure", size: 1.5, level: share((t) => t.buffer, 1) },
  ];
  if (speed) lanes.push({ name: "Vertical", tone: "sand", size: 2.6, level: share((t) => -t.vy, 100), signed: true });

  const unit = (bottom - lanesTop) / lanes.reduce((sum, lane) => sum + lane.size, 0);
  let top = lanesTop;
  for (const lane of lanes) {
    const tall = Math.round(lane.size * unit) - 5;
    const reach = lane.signed ? Math.round(tall / 2) : tall;
    pen.fillStyle = colour("ink");
    pen.fillRect(gutter, top, width, tall);
    pen.fillStyle = colour(lane.tone);
    pen.fillText(lane.name, 0, top + tall / 2);
    for (const bar of bars) {
      // Coyote time is full all along the floor; what matters is its tail.
      pen.globalAlpha = lane.tone === "gold" && bar.tick.floor ? 0.25 : 0.85;
      pen.fillRect(bar.left, top + reach, bar.width, -lane.level(bar.tick) * reach);
    }
    pen.globalAlpha = 1;
    top += tall + 5;
  }

  pen.textAlign = "center";
  const every = span / (width < 500 ? 4 : 8);
  for (let time = Math.max(0, Math.ceil((end - span) / every) * every); time <= end; time += every) {
    pen.fillStyle = colour("grid");
    pen.fillRect(x(time), lanesTop, 1, bottom - lanesTop);
    pen.fillStyle = colour("muted");
    if (x(time) < width - 20) pen.fillText(`${round(time / 1000, 3)} s`, x(time), height - 6);
  }

  // Newest first, so that in a crowd it is the old labels that go.
  pen.font = `600 ${pen.font}`;
  const free = [Infinity, Infinity];
  const labels = [];
  for (const press of history.presses.toReversed()) {
    const bar = bars.find(({ tick }) => tick.time === press.time);
    if (!bar) continue;
    const wide = pen.measureText(press.text).width + 14;
    const left = clamp(bar.left - wide / 2, gutter - 8, width - wide);
    const row = free.findIndex((edge) => left + wide + 3 < edge);
    const y = row === 1 ? 0 : labelHeight + 3;
    pen.fillStyle = colour(press.tone);
    const stem = row < 0 ? lanesTop : y + labelHeight;
    pen.fillRect(bar.left, stem, 1, bottom - stem - 4);
    if (row < 0) continue;
    free[row] = left;
    labels.push({ press, left, y, wide });
  }
  for (const { press, left, y, wide } of labels) {
    pen.fillStyle = colour(press.tone);
    pen.beginPath();
    pen.roundRect(left, y, wide, labelHeight, 6);
    pen.fill();
    pen.fillStyle = colour("ink");
    pen.fillText(press.text, left + wide / 2, y + labelHeight / 2 + 1);
  }

  const read = bars.find(({ tick }) => tick === cursor);
  if (read) {
    pen.strokeStyle = colour("cream");
    pen.strokeRect(read.left - 0.5, lanesTop - 2.5, read.width + 1, bottom - lanesTop + 1);
  }
}
