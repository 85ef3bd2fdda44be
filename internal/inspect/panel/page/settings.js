// The presets, and a control for every field that the game describes.
import { button, clamp, el, round } from "./dom.js";

/**
 * @typedef {Record<string, number>} Values by key, each in its field's unit
 * @typedef {{key: string, kind: string, unit: string, help: string, min: number, max: number, low: number, high: number}} Field
 * @typedef {{file: string, rulesOnly: boolean, fields: Field[], presets: {name: string, values: Values}[], start: Values}} Description
 * @typedef {(route: string, request: {key?: string, value?: number, name?: string}) => void} Send
 */

// The two windows come first, in their colours on the timeline.
/** @type {Record<string, string>} */
const windows = { "jump.coyote": "gold", "jump.buffer": "azure" };
const firstSections = ["forgiveness", "jump", "run"];

/** @param {string} name */
const title = (name) => name[0].toUpperCase() + name.slice(1).replaceAll("_", " ");

export class Settings {
  element = el("section", { class: "settings", "aria-label": "Tuning" });
  warnings = el("ul", { class: "warnings", "aria-live": "polite" });
  /** @type {((values: Values) => void)[]} */
  views = [];

  /** @param {Send} send */
  constructor(send) {
    this.send = send;
  }

  /** @param {Description} game */
  build(game) {
    this.views = [];
    const presets = game.presets.map(({ name, values }) => {
      const choice = button(title(name), () => this.send("preset", { name }));
      this.views.push((now) => choice.setAttribute("aria-pressed", String(game.fields.every((f) => now[f.key] === values[f.key]))));
      return choice;
    });
    const reset = button("Reset", () => this.send("reset", {}), { title: "Back to the tuning that the game started with" });

    /** @type {Map<string, HTMLElement[]>} */
    const sections = new Map(firstSections.map((name) => [name, []]));
    for (const field of game.fields) {
      const name = field.key in windows ? "forgiveness" : field.key.split(".")[0];
      sections.set(name, [...(sections.get(name) ?? []), this.control(field, game.start[field.key])]);
    }
    this.element.replaceChildren(
      el("div", { class: "presets" }, el("div", { class: "segments", role: "group", "aria-label": "Presets" }, ...presets), reset),
      ...[...sections].filter(([, rows]) => rows.length > 0).map(([name, rows]) =>
        el("details", { class: "card", open: "" }, el("summary", {}, title(name)), ...rows, name === "forgiveness" ? this.warnings : "")));
  }

  /** @param {Values} values */
  show(values) {
    for (const view of this.views) view(values);
  }

  /** @param {string[]} warnings */
  warn(warnings) {
    this.warnings.replaceChildren(...warnings.map((text) => el("li", {}, text)));
  }

  /** @param {Field} field @param {number} start */
  control(field, start) {
    const { key } = field;
    const id = `coyote-${key}`;
    const set = (/** @type {number} */ value) => this.send("set", { key, value });
    const undo = button("↺", () => set(start), { class: "undo", title: `Back to ${round(start, 3)} ${field.unit}`, "aria-label": `Reset ${key}` });
    const row = el("div", { class: `field ${windows[key] ?? ""}`, "data-key": key },
      el("div", { class: "name" }, el("label", { for: id }, title(key.split(".")[1])), el("code", {}, key), undo));
    const help = el("p", { id: `${id}-help` }, field.help);
    const attributes = { id, "aria-describedby": help.id };
    const show = field.kind === "switch" ? addSwitch(row, attributes, set) : addSlider(row, attributes, set, field);
    row.append(help);
    this.views.push((values) => {
      show(values[key]);
      const unchanged = values[key] === start;
      if (unchanged && undo === document.activeElement) row.querySelector("input")?.focus(); // or the keyboard loses its place
      undo.hidden = unchanged;
    });
    return row;
  }
}

/**
 * @param {HTMLElement} row
 * @param {Record<string, string>} attributes
 * @param {(value: number) => void} set
 * @returns {(value: number) => void} shows the game's value
 */
function addSwitch(row, attributes, set) {
  const box = el("input", { type: "checkbox", role: "switch", ...attributes });
  box.addEventListener("change", () => set(Number(box.checked)));
  row.append(box);
  return (value) => {
    box.checked = value !== 0;
  };
}

/**
 * The slider reaches twice the recommended range; the number box, all that is allowed.
 * @param {HTMLElement} row
 * @param {Record<string, string>} attributes
 * @param {(value: number) => void} set
 * @param {Field} field
 * @returns {(value: number) => void} shows the game's value
 */
function addSlider(row, attributes, set, field) {
  const usualEnd = Math.min(field.max, field.high * 2);
  let end = usualEnd;
  const step = field.kind === "count" ? 1 : end <= 4 ? 0.01 : end <= 20 ? 0.5 : end <= 200 ? 1 : 5;
  const start = Math.ceil(field.min / step) * step;
  const slider = el("input", { type: "range", min: start, max: end, step, ...attributes });
  const box = el("input", {
    type: "number", min: field.min, max: field.max, step: field.kind === "count" ? 1 : "any", "aria-label": `${field.key} ${field.unit}`,
  });
  const usual = el("span", { class: "usual" }, `recommended ${field.low}–${field.high}`);
  const track = el("div", { class: "track" }, slider, usual);
  row.append(el("span", { class: "number" }, box, el("span", {}, field.unit)), track);

  let shown = NaN;
  let typing = false;
  const show = (/** @type {number} */ value) => {
    if (value === shown) return;
    shown = value;
    end = Math.max(value, slider.matches(":hover, :focus") ? end : usualEnd); // never shrink under the thumb
    slider.max = String(end);
    slider.value = String(value);
    slider.setAttribute("aria-valuetext", `${round(value, 3)} ${field.unit}`);
    if (!typing) box.value = round(value, 3);
    for (const [name, n] of Object.entries({ value, low: field.low, high: field.high })) {
      track.style.setProperty(`--${name}`, String(clamp((n - start) / (end - start), 0, 1)));
    }
  };
  slider.addEventListener("input", () => {
    show(slider.valueAsNumber);
    set(slider.valueAsNumber);
  });
  box.addEventListener("input", () => {
    typing = true;
  });
  const endTyping = () => {
    typing = false;
    shown = NaN; // so the game's value returns if it refuses this one
  };
  box.addEventListener("blur", endTyping);
  box.addEventListener("change", () => {
    endTyping();
    set(box.valueAsNumber); // the game refuses what is not a number, and says so
  });
  return show;
}
