// Decides whether keys go to the game or to the panel. Someone with a mouse
// wants to drag a slider and play on; someone without one needs the arrows to
// stay with the slider.

/** Controls that have no use for the keyboard once a pointer has let go of them. */
const doneAfterPointer = "input[type=range], input[type=checkbox], button, summary, body";

/**
 * @param {Window} game the frame's window
 * @param {HTMLCanvasElement} canvas the game's canvas, in that frame
 * @param {(inGame: boolean) => void} moved told where the keys go
 */
export function shareKeyboard(game, canvas, moved) {
  const play = () => canvas.focus({ preventScroll: true });
  canvas.addEventListener("focus", () => moved(true));
  canvas.addEventListener("blur", () => moved(false));

  // Ebitengine cancels every key, which would trap Tab and disable reloading.
  game.addEventListener("keydown", (event) => {
    if (event.key === "Tab" || /^F\d/.test(event.key) || isShortcut(event)) event.stopPropagation();
  }, true);

  let pointing = false;
  addEventListener("pointerdown", () => { pointing = true; }, true);
  // The timeout lets the click land first, which may move the focus itself.
  addEventListener("pointerup", () => setTimeout(() => {
    const active = document.activeElement;
    const selecting = active === document.body && getSelection()?.type === "Range";
    if (active?.matches(doneAfterPointer) && !active.closest("dialog") && !selecting) play();
  }), true);
  addEventListener("change", (event) => {
    if (pointing && event.target instanceof HTMLSelectElement) play();
  });

  addEventListener("keydown", (event) => {
    pointing = false;
    if (event.defaultPrevented || isShortcut(event)) return;
    if (event.key === "Escape") play();
    // A slider has no use for Space or a letter, so that press was meant for the game.
    const onSlider = event.target instanceof HTMLInputElement && event.target.type === "range";
    if (onSlider && /^(Space|Key.)$/.test(event.code)) {
      event.preventDefault();
      play();
      canvas.dispatchEvent(new KeyboardEvent("keydown", { key: event.key, code: event.code }));
    }
  });
  play();
}

/** @param {KeyboardEvent} event */
function isShortcut(event) {
  return event.ctrlKey || event.metaKey || event.altKey;
}
