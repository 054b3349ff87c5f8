/** @file The bar of a scene's tools, its sliders and its caption. */
import { button, icon, make, setEnabled, setText } from "./dom.js";
import { download } from "./saving.js";

/** @typedef {import("./state.js").Toolbox} State */

const MAX_CAPTION_LENGTH = 300;

export class Toolbox {
  #engine;
  #act;
  #say;
  #tools = make("div", { class: "tool-row", role: "toolbar", "aria-label": "Tools" });
  #knobs = make("div", { class: "knobs" });
  #help = make("p", { class: "tool-help" });
  #text = make("span");
  #field = make("textarea", { "aria-label": "Caption", maxlength: String(MAX_CAPTION_LENGTH), rows: "3", hidden: "" });
  #shown = button({ title: "Change the caption" }, () => this.#edit(), this.#text, icon("pencil"));
  /** What the rows were last built for. */
  #built = { tools: "", knobs: "" };
  /** @type {((state: State) => void)[]} */
  #updates = [];
  #holding = false;

  element = make("div", { class: "toolbox" }, this.#help, this.#knobs, this.#tools);
  caption = make("div", { class: "caption" }, this.#shown, this.#field);

  /**
   * @param {import("./engine.js").Engine} engine
   * @param {(action: () => unknown) => void} act shows what goes wrong, and what has changed
   * @param {(text: string) => void} say to screen readers
   */
  constructor(engine, act, say) {
    this.#say = say;
    this.#engine = engine;
    this.#act = act;
    this.#field.addEventListener("keydown", (event) => {
      if (event.isComposing || (event.key !== "Escape" && event.key !== "Enter")) return;
      if (event.key === "Escape") this.#field.value = this.#field.defaultValue;
      event.preventDefault();
      event.stopPropagation();
      this.#field.blur();
      this.#shown.focus();
    });
    this.#field.addEventListener("blur", () => {
      // A caption that is refused stays in the field.
      act(() => {
        engine.must("set_caption", this.#field.value.replace(/[\s\p{Cc}]+/gu, " ").trim());
        this.#field.hidden = true;
        this.#shown.hidden = false;
      });
    });
  }

  #edit() {
    this.#field.value = this.#field.defaultValue;
    this.#field.hidden = false;
    this.#field.focus();
    this.#field.select();
    this.#shown.hidden = true;
  }

  /** @param {import("./state.js").Tool} tool @param {number} index */
  #choose(tool, index) {
    this.#act(async () => {
      if (tool.saves === ".png") await this.#engine.prepareForImages();
      this.#engine.must("choose_tool", index);
      if (!tool.held) this.#say(tool.label);
      if (tool.saves) download(this.#engine.take("/saved"), tool.saves.slice(1));
    });
  }

  /** @param {import("./state.js").Tool} tool @param {number} index */
  #button(tool, index) {
    const chip = button({ class: "chip", title: tool.help }, () => this.#choose(tool, index), tool.label);
    this.#updates.push(({ tools }) => {
      chip.hidden = tool.occasional && !tools[index].applies;
      setEnabled(chip, tools[index].applies);
      if (tools[index].on !== null) chip.setAttribute("aria-pressed", String(tools[index].on));
    });
    return chip;
  }

  /** @param {State} state @param {string} title */
  #menu({ tools }, title) {
    const options = tools.flatMap((tool, i) => (tool.menu === title ? [new Option(tool.label, String(i))] : []));
    const select = make(
      "select",
      { class: "chip", "aria-label": title },
      make("option", { value: "", hidden: "" }, title),
      ...options,
    );
    select.addEventListener("change", () => {
      const index = Number(select.value);
      select.value = "";
      this.#choose(tools[index], index);
    });
    this.#updates.push((now) => {
      for (const option of options) {
        const off = !now.tools[Number(option.value)].applies;
        if (option.disabled !== off) option.disabled = off;
      }
      const held = now.tools.find((tool) => tool.menu === title && tool.held && tool.on);
      setText(select.options[0], held?.label ?? title);
      select.classList.toggle("holding", Boolean(held));
    });
    return select;
  }

  /** @param {import("./state.js").Knob} knob @param {number} index */
  #knob({ label, low, high, step }, index) {
    const slider = make("input", {
      type: "range",
      min: String(low),
      max: String(high),
      step: String(step),
      "aria-label": label,
    });
    slider.addEventListener("input", () => {
      const again = this.#holding;
      this.#holding = true;
      this.#act(() => this.#engine.call("turn_knob", index, slider.valueAsNumber, again));
    });
    slider.addEventListener("change", () => (this.#holding = false));
    return make("label", {}, make("span", { title: label }, make("span", {}, label), make("b")), slider);
  }

  /** @param {State} state */
  #build(state) {
    const tools = state.tools.map(({ label }) => label).join();
    const knobs = state.knobs.map(({ label, low, high }) => `${label} ${low} ${high}`).join();
    if (tools !== this.#built.tools) {
      this.#updates = [];
      this.#tools.replaceChildren(
        ...state.tools.flatMap(
          /** @returns {HTMLElement[]} */ (tool, i) => {
            if (!tool.menu) return [this.#button(tool, i)];
            return tool.menu === state.tools[i - 1]?.menu ? [] : [this.#menu(state, tool.menu)];
          },
        ),
      );
    }
    if (knobs !== this.#built.knobs) this.#knobs.replaceChildren(...state.knobs.map((knob, i) => this.#knob(knob, i)));
    this.#built = { tools, knobs };
  }

  /** @param {State | null} state */
  update(state) {
    this.element.hidden = !state;
    this.caption.hidden = typeof state?.caption !== "string";
    if (!state) return;
    this.#build(state);
    for (const update of this.#updates) update(state);
    state.knobs.forEach(({ value, reading, unit }, i) => {
      const [figure, slider] = [this.#knobs.querySelectorAll("b")[i], this.#knobs.querySelectorAll("input")[i]];
      setText(figure, unit === "degrees" ? `${reading}°` : `${reading} ${unit?.replace(" an hour", "/h") ?? ""}`);
      slider.setAttribute("aria-valuetext", figure.textContent);
      if (!this.#holding) slider.valueAsNumber = value;
    });
    setText(this.#help, state.tools.find(({ held, on }) => held && on)?.help ?? "");
    setText(this.#text, state.caption || "Add a caption");
    if (this.#field.hidden) this.#field.defaultValue = state.caption ?? "";
  }
}
