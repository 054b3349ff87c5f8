/** @file A stick on the screen, and buttons to climb and descend. */
import { iconButton, make, preventFlings } from "./dom.js";

/**
 * @param {HTMLElement} element
 * @param {(event: PointerEvent | undefined) => void} follow gets undefined when it is let go
 */
function whileHeld(element, follow) {
  preventFlings(element);
  element.addEventListener("pointerdown", (event) => {
    event.preventDefault();
    element.setPointerCapture(event.pointerId);
    follow(event);
  });
  element.addEventListener("pointermove", (event) => element.hasPointerCapture(event.pointerId) && follow(event));
  element.addEventListener("lostpointercapture", () => follow(undefined));
}

/** @param {number[]} stick to the right, ahead and up, which it keeps current */
export function makeStick(stick) {
  const knob = make("span");
  const pad = make(
    "div",
    { class: "pad", role: "img", "aria-label": "A stick to steer with; W, A, S and D do the same" },
    knob,
  );
  whileHeld(pad, (event) => {
    const box = pad.getBoundingClientRect();
    const reach = box.width / 3;
    const [x, y] = event ? [event.x - box.x - box.width / 2, event.y - box.y - box.height / 2] : [0, 0];
    const scale = Math.max(Math.hypot(x, y), reach);
    [stick[0], stick[1]] = [x / scale, -y / scale];
    knob.style.translate = `${(x / scale) * reach}px ${(y / scale) * reach}px`;
  });
  const buttons = [iconButton("up", "Climb", () => {}), iconButton("down", "Descend", () => {})];
  buttons.forEach((button, i) => whileHeld(button, (event) => (stick[2] = event ? 1 - 2 * i : 0)));
  const lift = make("div", { class: "lift" }, ...buttons);
  const element = make("div", { class: "stick" }, pad, lift);
  return {
    element,
    /** @param {number} axes how many kinds of steering the scene has now */
    update(axes) {
      element.hidden = axes < 1;
      lift.hidden = axes < 2;
    },
  };
}
