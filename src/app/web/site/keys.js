/** @file The keyboard and the gamepad. Tab, Esc and the browser's own function keys are left to it. */

/** As in viewer/event.h. A key that prints is its character on a US keyboard. @type {Record<string, number>} */
const NAMED = {
  Backspace: 130,
  ShiftLeft: 131,
  ShiftRight: 131,
  ArrowLeft: 132,
  ArrowRight: 133,
  ArrowUp: 134,
  ArrowDown: 135,
  Delete: 136,
  F3: 139,
  F4: 140,
};

/** @type {Record<string, string>} */
const PUNCTUATION = {
  Space: " ",
  Period: ".",
  Comma: ",",
  Slash: "/",
  Semicolon: ";",
  Quote: "'",
  BracketLeft: "[",
  BracketRight: "]",
  Backslash: "\\",
  Minus: "-",
  Equal: "=",
  Backquote: "`",
};

/** @param {string} code */
function keyOf(code) {
  const printed = PUNCTUATION[code] ?? /^(?:Key|Digit|Numpad)(.)$/.exec(code)?.[1];
  return printed ? printed.charCodeAt(0) : NAMED[code];
}

/**
 * @param {HTMLElement} canvas
 * @param {(name: string, ...values: (number | boolean | string)[]) => void} send
 * @param {import("./pointers.js").InputOptions} inputOptions
 * @param {AbortSignal} signal
 */
export function listenForKeys(canvas, send, inputOptions, signal) {
  /** @type {Set<number>} */
  const held = new Set();
  /** @type {Set<number>} */
  const named = new Set();

  /**
   * A page can only discover the keyboard layout one key press at a time.
   * @param {number} key
   * @param {string} printed
   */
  function learn(key, printed) {
    const usual = printed.toUpperCase().charCodeAt(0);
    if (!named.has(usual)) send("name_key", usual, "?");
    named.add(key);
    send("name_key", key, printed);
  }

  /** @param {KeyboardEvent} event */
  function onKey(event) {
    const key = keyOf(event.code);
    const down = event.type === "keydown";
    const undoes = (event.ctrlKey || event.metaKey) && /^[zy]$/i.test(event.key);
    if (
      !inputOptions.hasControls ||
      key === undefined ||
      (down && !undoes && (event.ctrlKey || event.metaKey || event.altKey))
    )
      return;
    event.preventDefault();
    if (event.key.length === 1 && (!event.shiftKey || /\p{L}/u.test(event.key))) learn(key, event.key.toLowerCase());
    if (down) held.add(key);
    else held.delete(key);
    send("key", key, down, event.repeat, event.shiftKey, undoes);
  }

  function releaseAll() {
    for (const key of held) send("key", key, false, false, false, false);
    held.clear();
  }

  canvas.addEventListener("keydown", onKey, { signal });
  canvas.addEventListener("keyup", onKey, { signal });
  canvas.addEventListener("blur", releaseAll, { signal });
}

function findGamepad() {
  try {
    return navigator.getGamepads().find((found) => found?.mapping === "standard");
  } catch {
    return undefined; // the page's policy denies them, or it is not served securely
  }
}

/**
 * The first gamepad's stick and buttons, added to the stick on the screen.
 * @param {number[]} stick to the right, ahead and up
 * @param {boolean} listening
 */
export function readGamepad(stick, listening) {
  const pad = listening ? findGamepad() : undefined;
  if (!pad) return [...stick, 0];
  const buttons = pad.buttons.slice(0, 4).reduce((bits, button, i) => bits | (Number(button.pressed) << i), 0);
  const own = [pad.axes[0], -pad.axes[1], pad.buttons[7].value - pad.buttons[6].value];
  return [...stick.map((part, i) => part || own[i]), buttons];
}
