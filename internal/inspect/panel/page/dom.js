// Small helpers shared by the panel's parts.

/**
 * Makes an element. Strings among the children stay text.
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[K]}
 */
export function el(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/**
 * @param {string} label
 * @param {() => void} action
 * @param {Record<string, string>} attributes
 */
export function button(label, action, attributes = {}) {
  const element = el("button", { type: "button", ...attributes }, label);
  element.addEventListener("click", action);
  return element;
}

/**
 * A name and its value, for a row of figures.
 * @param {string} name
 * @param {string} value
 * @param {string} tone a colour's class
 */
export function figure(name, value, tone = "") {
  return el("div", { class: tone }, el("dt", {}, name), el("dd", {}, value));
}

/** @param {number} n @param {number} digits */
export const round = (n, digits = 0) => String(Number(n.toFixed(digits)));

/** @param {number} n @param {number} low @param {number} high */
export const clamp = (n, low, high) => Math.min(Math.max(n, low), high);

/**
 * Sizes a canvas to its box and clears it, to be drawn on in CSS pixels.
 * @param {HTMLCanvasElement} canvas
 */
export function prepare(canvas) {
  const { clientWidth: width, clientHeight: height } = canvas;
  canvas.width = Math.round(width * devicePixelRatio);
  canvas.height = Math.round(height * devicePixelRatio);
  const style = getComputedStyle(canvas);
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.scale(devicePixelRatio, devicePixelRatio);
  pen.font = `11px ${style.fontFamily}`;
  pen.textBaseline = "middle";
  pen.lineJoin = "round";
  return { pen, width, height, colour: (/** @type {string} */ name) => style.getPropertyValue(`--${name}`) };
}
