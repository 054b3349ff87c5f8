/** @file A button for each of the scene's keys. */
import { button, capitalised, make, setEnabled, setText } from "./dom.js";

export class Actions {
  element = make("div", { class: "actions" });
  #press;
  #keys = "";

  /** @param {(key: string) => void} press */
  constructor(press) {
    this.#press = press;
  }

  /** @param {import("./state.js").Binding[]} bindings */
  update(bindings) {
    const keys = bindings.map(({ key, label }) => `${key} ${label}`).join();
    if (keys !== this.#keys) {
      this.#keys = keys;
      this.element.replaceChildren(
        ...bindings.map(({ key, label }) =>
          button({ class: "chip" }, () => this.#press(key ?? ""), capitalised(label ?? ""), make("b")),
        ),
      );
    }
    bindings.forEach(({ value, widest, pressed, applies }, i) => {
      const chip = this.element.children[i];
      const state = /** @type {HTMLElement} */ (chip.lastElementChild);
      setText(state, value ?? "");
      state.style.width = `${widest}ch`;
      setEnabled(chip, applies);
      if (typeof pressed === "boolean") chip.setAttribute("aria-pressed", String(pressed));
    });
  }
}
