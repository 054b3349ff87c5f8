/** @file Keeps the keyboard's focus in sight, and with the water whenever nothing else needs it. */

/**
 * @param {import("./running.js").Runtime} runtime
 * @param {HTMLElement} frame all the controls
 * @returns {() => void} to call after the controls have changed
 */
export function keepFocus({ canvas, stage, root, signal }, frame) {
  const focusWater = () => canvas.focus({ preventScroll: true });
  /** @type {Element | null} */
  let focused = null;
  let byPointer = false;
  canvas.tabIndex = 0;
  signal.addEventListener("abort", () => canvas.removeAttribute("tabindex"));
  frame.addEventListener("focusin", () => (focused = root.activeElement));
  frame.addEventListener("pointerdown", () => (byPointer = true));
  frame.addEventListener("keydown", () => (byPointer = false));

  // After a click on a button or a choice from a list, the space bar should still be the water's.
  frame.addEventListener("click", ({ target }) => {
    const pressed = target instanceof Element && target.closest("button");
    const hasMovedFocus = root.activeElement?.matches("textarea, select") || document.querySelector("dialog[open]");
    if (byPointer && pressed && !hasMovedFocus) focusWater();
  });
  frame.addEventListener("change", ({ target }) => {
    if (byPointer && target instanceof Element && target.closest(".dock")) focusWater();
  });

  // Show the canvas's focus ring only when the focus came by Tab.
  canvas.addEventListener("keyup", ({ key }) => key === "Tab" && stage.classList.add("focused"), { signal });
  canvas.addEventListener("blur", () => stage.classList.remove("focused"), { signal });

  return () => {
    const isGone = focused && (focused.getClientRects().length === 0 || focused.matches(".menu:not([open]) button"));
    if (isGone && (document.activeElement === document.body || root.activeElement === focused)) focusWater();
    if (root.activeElement !== focused) focused = root.activeElement;
  };
}
