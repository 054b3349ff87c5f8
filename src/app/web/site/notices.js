/** @file Messages over the water, and what is said only to screen readers. */
import { button, iconButton, make } from "./dom.js";

const MAX_TRANSIENT = 2;

export class Notices {
  element = make("div", { class: "toasts", role: "status" });
  spoken = make("p", { class: "spoken", "aria-live": "polite" });
  #act;
  /** @type {Map<string, string> | undefined} */
  #states;

  /** @param {import("./running.js").Runtime} runtime @param {(action: () => unknown) => void} act */
  constructor({ element, unread, signal }, act) {
    this.#act = act;
    const read = () => unread.splice(0).forEach((notice) => this.#show(notice));
    element.addEventListener("notice", read, { signal });
    element.addEventListener("pointerdown", (event) => this.#dismissAt(event), { signal, capture: true });
    read();
  }

  /** A press goes through a message that has no buttons, and takes it away. @param {PointerEvent} press */
  #dismissAt({ x, y }) {
    for (const toast of this.element.querySelectorAll("p:not(:has(button))")) {
      const { left, right, top, bottom } = toast.getBoundingClientRect();
      if (x >= left && x <= right && y >= top && y <= bottom) toast.remove();
    }
  }

  /** @param {import("./running.js").Runtime["unread"][number]} notice */
  #show({ message, topic, clears, action }) {
    for (const other of this.element.querySelectorAll("p")) {
      if (other.firstChild?.textContent === message || (clears && [clears, ""].includes(other.dataset.topic ?? "")))
        other.remove();
    }
    if (!message) return;
    const toast = make("p", { class: "toast" }, make("span", {}, message));
    if (action) toast.append(button({}, () => this.#act(action.act), action.label));
    if (topic) {
      toast.dataset.topic = topic;
      toast.append(iconButton("close", "Close the message", () => toast.remove()));
    } else {
      setTimeout(() => toast.remove(), (action ? 7000 : 4000) + 60 * message.length);
    }
    this.element.append(toast);
    for (const old of [...this.element.querySelectorAll("p:not([data-topic])")].slice(0, -MAX_TRANSIENT)) old.remove();
  }

  /** @param {string} text */
  say(text) {
    this.spoken.replaceChildren(make("span", {}, text));
  }

  /** Says what has changed since the last time. @param {import("./state.js").State} state */
  announce({ scene, paused, bindings, toolbox }) {
    /** @param {boolean | null | undefined} on */
    const onOrOff = (on) => (typeof on === "boolean" ? (on ? "on" : "off") : "");
    const states = new Map([
      ["Scene", scene],
      ["Water", paused ? "paused" : "moving"],
      ["Tool", toolbox?.tools.find(({ held, on }) => held && on)?.label ?? ""],
    ]);
    for (const { featured, label, value, pressed } of bindings)
      if (featured && label) states.set(label, value || onOrOff(pressed));
    const before = this.#states;
    const changes = [...states].filter(([name, value]) => value && before?.has(name) && before.get(name) !== value);
    if (changes.length > 0) this.say(changes.map((change) => change.join(": ")).join(". "));
    this.#states = states;
  }
}
