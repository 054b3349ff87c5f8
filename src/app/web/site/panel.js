/** @file The panel of settings, made from the scene's table of parameters. */
import { Actions } from "./actions.js";
import { capitalised, chooseFiles, iconButton, make, setText } from "./dom.js";
import { given, openFiles, storeFiles } from "./files.js";
import { makeRow } from "./rows.js";

/** @typedef {import("./state.js").State} State */

const CLOSED_AT_FIRST = ["View", "Advanced"];

/** @param {string} title @param {boolean} open @param {Node[]} children */
function section(title, open, ...children) {
  return make("details", open ? { open: "" } : {}, make("summary", {}, title), ...children);
}

/** @param {HTMLElement} list @param {string[][]} lines of a term and its meaning */
function fillList(list, lines) {
  const texts = lines.flat();
  if (list.children.length !== texts.length) list.replaceChildren(...texts.map((_, i) => make(i % 2 ? "dd" : "dt")));
  texts.forEach((text, i) => setText(list.children[i], text));
}

export class Panel {
  element;
  #runtime;
  #act;
  #scene = "";
  #body = make("div", { class: "body" });
  #actions;
  #keys = make("dl");
  #status = make("dl");
  /** @type {ReturnType<typeof makeRow>[]} */
  #rows = [];
  /** @type {HTMLElement[]} */
  #groups = [];

  /**
   * @param {HTMLElement} element which it fills
   * @param {import("./running.js").Runtime} runtime
   * @param {(action: () => unknown) => void} act shows what goes wrong, and what has changed
   * @param {() => void} close
   */
  constructor(element, runtime, act, close) {
    this.#runtime = runtime;
    this.#act = act;
    this.#actions = new Actions((key) => act(() => runtime.engine.call("press", key)));
    const head = make("header", {}, make("h2", {}, "Settings"), iconButton("close", "Close the settings", close));
    this.element = element;
    element.append(head, this.#body);
  }

  /**
   * Switches scene or preset. Autosave, or without that the engine, saves the old work.
   * @param {string} key
   * @param {string} name
   */
  #go(key, name) {
    const { element, engine, autosave } = this.#runtime;
    if (autosave) return element.open([[key, name]]);
    return key === "scene" ? engine.must("do", `scene ${name}`) : engine.must("play_preset", name);
  }

  /** @param {string} label @param {string[][]} choices of a value and its label */
  #picker(label, choices) {
    const id = `pick-${label}`;
    const select = make("select", { id }, ...choices.map(([value, text]) => make("option", { value }, text)));
    select.addEventListener("change", () => this.#act(() => this.#go(label.toLowerCase(), select.value)));
    return {
      select,
      row: make("div", { class: "row" }, make("label", { for: id }, label), make("div", { class: "control" }, select)),
    };
  }

  /** @param {State} state */
  #pickers(state) {
    const scene = this.#picker(
      "Scene",
      state.scenes.map((name) => [name, capitalised(name)]),
    );
    scene.select.value = state.scene;
    const presets = Object.keys(state.presets).map((name) => [name, capitalised(name.replaceAll("-", " "))]);
    const preset = this.#picker("Preset", presets);
    preset.select.prepend(make("option", { value: "", hidden: "" }, "Choose…"));
    preset.select.value = "";
    return [scene.row, preset.row];
  }

  /** @param {import("./state.js").Param} param @param {number} index */
  #row(param, index) {
    const { engine } = this.#runtime;
    const setFile = async () => {
      const [file, ...others] = await chooseFiles("", param.name === "hull");
      if (others.length > 0) await openFiles(this.#runtime, [file, ...others].map(given));
      else if (file) engine.must("set", param.name, ...(await storeFiles(this.#runtime, [given(file)])));
    };
    return makeRow(param, {
      set: (value) => this.#act(() => engine.must("set", param.name, value)),
      valueAt: (share) => engine.text("slider_value", index, share),
      chooseFile: () => this.#act(setFile),
    });
  }

  /** @param {State} state */
  #build(state) {
    const focused = this.#runtime.root.activeElement?.id;
    this.#rows = state.params.map((param, i) => this.#row(param, i));
    const rows = state.params.map((param, i) => ({ ...param, element: this.#rows[i].element }));
    const featured = rows.filter((row) => row.featured >= 0).sort((a, b) => a.featured - b.featured);
    const others = rows.filter((row) => row.featured < 0).sort((a, b) => a.order - b.order);
    this.#groups = [...new Set(others.map((row) => row.group))].map((title) =>
      section(
        title,
        !CLOSED_AT_FIRST.includes(title),
        ...others.flatMap((row) => (row.group === title ? [row.element] : [])),
      ),
    );
    this.#body.replaceChildren(
      make("section", {}, ...this.#pickers(state), ...featured.map((row) => row.element)),
      ...this.#groups,
      section("Actions", false, this.#actions.element),
      section("Keys and mouse", false, this.#keys),
      section("Figures", false, this.#status),
    );
    if (focused) this.#runtime.root.getElementById(focused)?.focus();
  }

  /** @param {State} state */
  update(state) {
    if (this.element.hidden) return;
    if (state.scene !== this.#scene) this.#build(state);
    this.#scene = state.scene;
    state.params.forEach((param, i) => this.#rows[i].update(param));
    for (const group of this.#groups) group.hidden = !group.querySelector(".row:not([hidden])");
    this.#actions.update(state.bindings.filter((binding) => binding.label && binding.applies));
    const keys = state.bindings.flatMap(({ shown, help }) => (shown && help ? [[shown, help]] : []));
    fillList(this.#keys, [
      ...keys,
      ["P", "pause"],
      [".", "take one step"],
      ["Backspace", "calm the water"],
      ["Ctrl-Z, Ctrl-Y", "undo, redo"],
      ["F2", "settings"],
    ]);
    const { width, height } = this.#runtime.canvas;
    const status = state.status
      .trimEnd()
      .split("\n")
      .map((line) => line.split("\t"));
    fillList(this.#status, [...status, ["Frames a second", state.rate.toFixed(0)], ["Pixels", `${width} × ${height}`]]);
  }
}
