/** @file The mouse and fingers. One finger is the left button; two turn the camera and pinch.
 *
 * Without controls the element is passive: it tracks the pointer through whatever covers it, and consumes no events. */

/** As in viewer/event.h. */
const LEFT = 0;
const RIGHT = 1;
const MIDDLE = 2;

const ZOOM_PER_NOTCH = 0.9;

/** A touch may be the start of a pinch. So its press is delayed, and its edits are undone if a second follows. */
const WAIT_MILLISECONDS = 80;
const PINCH_MILLISECONDS = 700;
const RESTING_PIXELS = 24;

/** A tap is held at least this long, so that the simulation sees it. */
const TAP_MILLISECONDS = 60;

/** @typedef {"stir" | "wall" | "erase"} Tool */
/** @typedef {{ x: number, y: number }} Point */

/**
 * @typedef {object} InputOptions
 * @property {Tool} tool
 * @property {boolean} hoverPresses a passing mouse acts as if its button were down
 * @property {boolean} hasControls
 * @property {() => boolean} isInUse so that the wheel zooms, and doesn't scroll the page
 */

export class Pointers {
  #canvas;
  #stage;
  #send;
  #inputOptions;
  /** @type {Set<number>} */
  #held = new Set();
  #hasMouse = false;
  /** @type {Map<number, Point>} */
  #fingers = new Map();
  /** The first finger, while it is alone. @type {{ position: Point, time: number, changes: number, hasRested: boolean } | undefined} */
  #touch;
  #timer = 0;
  #spread = 0;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {HTMLElement} stage the part of it that is in sight
   * @param {(name: string, ...values: (number | boolean)[]) => number} send
   * @param {InputOptions} inputOptions which may change at any time
   * @param {AbortSignal} signal
   */
  constructor(canvas, stage, send, inputOptions, signal) {
    this.#canvas = canvas;
    this.#stage = stage;
    this.#send = send;
    this.#inputOptions = inputOptions;
    const watching = { signal, passive: true, capture: true };
    for (const type of /** @type {const} */ (["pointerdown", "pointermove", "pointerup", "pointercancel"])) {
      canvas.addEventListener(type, (event) => this.#onCanvasEvent(event), { signal });
    }
    // Pointer events end when the page begins to scroll, and these don't.
    for (const type of /** @type {const} */ (["touchstart", "touchmove", "touchend", "touchcancel"])) {
      window.addEventListener(type, (event) => this.#watchFinger(event), watching);
    }
    window.addEventListener("pointermove", (event) => this.#watchMouse(event), watching);
    window.addEventListener(
      "pointerout",
      (event) => event.relatedTarget || event.buttons || this.#loseMouse(),
      watching,
    );
    canvas.addEventListener("contextmenu", (event) => inputOptions.hoverPresses || event.preventDefault(), { signal });
  }

  /**
   * Lets the wheel zoom until the signal aborts. Opt-in, since a non-passive listener slows scrolling.
   * @param {AbortSignal} signal
   */
  listenForWheel(signal) {
    /** @param {WheelEvent} event */
    const turn = (event) => {
      if (!this.#inputOptions.isInUse()) return;
      event.preventDefault();
      // A trackpad's pinch comes as a fine wheel with Ctrl.
      const perNotch = event.deltaMode ? 3 : event.ctrlKey ? 10 : 100;
      this.#send("wheel", -event.deltaY / perNotch);
    };
    this.#canvas.addEventListener("wheel", turn, { signal, passive: false });
  }

  /** @param {Point} position */
  #isOver({ x, y }) {
    const { left, right, top, bottom } = this.#stage.getBoundingClientRect();
    return x >= left && x < right && y >= top && y < bottom;
  }

  /** @param {Point} position */
  #move({ x, y }) {
    const box = this.#canvas.getBoundingClientRect();
    if (box.width > 0 && box.height > 0) this.#send("move", (x - box.left) / box.width, (y - box.top) / box.height);
  }

  /** @param {number[]} wanted the buttons that should be down */
  #hold(wanted, shift = false) {
    const { tool } = this.#inputOptions;
    const buttons = wanted.map((button) => (button === LEFT && tool === "erase" ? RIGHT : button));
    for (const button of [LEFT, RIGHT, MIDDLE]) {
      const down = buttons.includes(button);
      if (down === this.#held.has(button)) continue;
      if (down) this.#held.add(button);
      else this.#held.delete(button);
      this.#send("button", button, down, shift || (tool !== "stir" && wanted.includes(LEFT)));
    }
  }

  #releaseAll() {
    clearTimeout(this.#timer);
    this.#hold([]);
    this.#send("leave");
  }

  #loseMouse() {
    if (this.#hasMouse) this.#releaseAll();
    this.#hasMouse = false;
  }

  /** @param {PointerEvent} event @param {number} bits of the buttons that are the water's */
  #followMouse(event, bits) {
    const buttons = [LEFT, RIGHT, MIDDLE].filter((button) => bits & (1 << button));
    this.#hasMouse = true;
    this.#move(event);
    this.#hold(this.#inputOptions.hoverPresses && buttons.length === 0 ? [LEFT] : buttons, event.shiftKey);
  }

  /** @param {PointerEvent} event */
  #watchMouse(event) {
    const path = event.composedPath();
    if (event.pointerType === "touch" || path[0] === this.#canvas) return;
    if (this.#inputOptions.hasControls ? path.includes(this.#stage) : this.#isOver(event)) this.#followMouse(event, 0);
    else this.#loseMouse();
  }

  /** @param {TouchEvent} event */
  #watchFinger({ touches, type }) {
    if (this.#inputOptions.hasControls) return;
    const position = touches.length === 1 && { x: touches[0].clientX, y: touches[0].clientY };
    if (position && this.#isOver(position)) {
      if (type === "touchstart") this.#releaseAll();
      this.#press(position);
    } else if (this.#held.size > 0) {
      this.#endTap();
    }
  }

  /** @param {PointerEvent} event */
  #onCanvasEvent(event) {
    const { type, pointerId, x, y } = event;
    const { hasControls } = this.#inputOptions;
    if (type === "pointerdown" && hasControls) this.#canvas.focus({ preventScroll: true });
    if (type === "pointerdown" && event.isTrusted) this.#canvas.setPointerCapture(pointerId);
    if (event.pointerType !== "touch") return this.#followMouse(event, event.buttons);
    if (!hasControls || (type !== "pointerdown" && !this.#fingers.has(pointerId))) return;
    if (type === "pointerup" || type === "pointercancel") this.#fingers.delete(pointerId);
    else this.#fingers.set(pointerId, { x, y });
    if (type === "pointerdown") this.#addFinger(event);
    else if (type === "pointermove") this.#moveFinger(event);
    else this.#liftFinger(type === "pointerup");
  }

  /** @param {Point} position */
  #press(position) {
    clearTimeout(this.#timer);
    this.#move(position);
    this.#hold([LEFT]);
  }

  #endTap() {
    clearTimeout(this.#timer);
    this.#timer = window.setTimeout(() => this.#releaseAll(), TAP_MILLISECONDS);
  }

  /** @param {PointerEvent} event */
  #addFinger({ x, y, timeStamp }) {
    const first = this.#touch;
    this.#releaseAll();
    if (this.#fingers.size === 1) {
      this.#touch = { position: { x, y }, time: timeStamp, changes: this.#send("changes"), hasRested: true };
      this.#timer = window.setTimeout(() => this.#press({ x, y }), WAIT_MILLISECONDS);
      return;
    }
    if (first && (first.hasRested || timeStamp - first.time < PINCH_MILLISECONDS)) this.#send("undo_to", first.changes);
    this.#touch = undefined;
    this.#pinch(false);
  }

  /** @param {Point} position */
  #moveFinger(position) {
    const touch = this.#touch;
    if (!touch) return this.#pinch(true);
    touch.hasRested &&= Math.hypot(position.x - touch.position.x, position.y - touch.position.y) < RESTING_PIXELS;
    if (this.#held.size === 0 && touch.hasRested) return;
    if (this.#held.size === 0) this.#press(touch.position);
    this.#move(position);
  }

  /** The last finger of a pinch does nothing as it leaves. @param {boolean} meant */
  #liftFinger(meant) {
    const touch = this.#touch;
    this.#touch = undefined;
    if (touch && meant && this.#held.size === 0) {
      this.#press(touch.position);
      this.#endTap();
    } else {
      this.#releaseAll();
      this.#pinch(false);
    }
  }

  /** @param {boolean} goesOn */
  #pinch(goesOn) {
    const [first, second] = this.#fingers.values();
    if (!second) return;
    const spread = Math.hypot(first.x - second.x, first.y - second.y) + 1;
    this.#move({ x: (first.x + second.x) / 2, y: (first.y + second.y) / 2 });
    this.#hold([MIDDLE]);
    if (goesOn) this.#send("wheel", Math.log(this.#spread / spread) / Math.log(ZOOM_PER_NOTCH));
    this.#spread = spread;
  }
}
