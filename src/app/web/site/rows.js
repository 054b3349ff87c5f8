/** @file The panel's row for one parameter. */
import { button, capitalised, iconButton, make, setEnabled, setText } from "./dom.js";

/** @typedef {import("./state.js").Param} Param */

const SIDEWAYS_PIXELS = 6;

/**
 * @typedef {object} Editor
 * @property {(value: string) => void} set
 * @property {(share: number) => string} valueAt on the slider
 * @property {() => void} chooseFile
 */

/** @typedef {{ parts: Node[], update: (param: Param) => void }} Control */

/** @param {Param} param @param {Editor} editor @returns {Control} */
function choice(param, editor) {
  const own = make("option", { value: "", hidden: "" });
  const options = param.words.map(([word, label]) => make("option", { value: word }, capitalised(label)));
  const select = make("select", { id: param.name }, ...options, own);
  select.addEventListener("change", () => editor.set(select.value));
  const file = button({ "aria-label": `${param.label}: open a file` }, editor.chooseFile, "File…");
  return {
    parts: param.type === "file" ? [select, file] : [select],
    update({ value, words }) {
      const known = words.some(([word]) => word === value);
      setText(own, known ? "" : value);
      if (select.value !== (known ? value : "")) select.value = known ? value : "";
    },
  };
}

/** @param {Param} param @param {Editor} editor @returns {Control} */
function flags(param, editor) {
  const boxes = param.words.map(([word]) => make("input", { type: "checkbox", value: word }));
  const labels = boxes.map((box, i) => make("label", {}, box, capitalised(param.words[i][1])));
  const group = make("div", { class: "flags", role: "group", "aria-label": param.label }, ...labels);
  group.addEventListener("change", () => {
    editor.set(boxes.flatMap((box) => (box.checked ? [box.value] : [])).join() || "none");
  });
  return {
    parts: [group],
    update({ value }) {
      for (const box of boxes) box.checked = value.split(",").includes(box.value);
    },
  };
}

/**
 * A finger that lands on a slider may only mean to scroll. So it moves the slider once it goes sideways, or taps.
 * @param {HTMLInputElement} slider
 */
function allowTouchScrolling(slider) {
  /** @type {{ x: number, y: number, value: string } | undefined} */
  let start;
  /** @param {string[]} types */
  function commit(...types) {
    start = undefined;
    for (const type of types) slider.dispatchEvent(new Event(type));
  }
  slider.addEventListener("pointerdown", ({ pointerType, x, y }) => {
    start = pointerType === "touch" ? { x, y, value: slider.value } : undefined;
  });
  slider.addEventListener("pointermove", ({ x, y }) => {
    if (start && Math.abs(x - start.x) > Math.max(SIDEWAYS_PIXELS, Math.abs(y - start.y))) commit("input");
  });
  slider.addEventListener("pointerup", () => start && commit("input", "change"));
  slider.addEventListener("keydown", () => (start = undefined));
  // Once scrolling has cancelled the pointer, the slider goes back whenever the browser moves it.
  let scrolls = false;
  for (const type of ["pointerdown", "pointercancel", "input", "change"]) {
    slider.addEventListener(type, (event) => {
      if (type.startsWith("pointer")) scrolls = type === "pointercancel";
      else if (start) event.stopImmediatePropagation();
      if (start && scrolls) slider.value = start.value;
    });
  }
}

/** @param {Param} param @param {Editor} editor @returns {Control} */
function number(param, editor) {
  const field = make("input", { id: param.name, type: "text", autocomplete: "off", spellcheck: "false" });
  const slider = make("input", { type: "range", min: "0", max: "1", step: "0.01", "aria-label": param.label });
  allowTouchScrolling(slider);
  let typing = false;
  // Resizing the grid is too slow to do during a drag.
  const follows = param.type === "number";
  slider.addEventListener("input", () => {
    field.value = editor.valueAt(slider.valueAsNumber);
    if (follows) editor.set(field.value);
  });
  slider.addEventListener("change", () => follows || editor.set(editor.valueAt(slider.valueAsNumber)));
  field.addEventListener("input", () => (typing = true));
  field.addEventListener("blur", () => (typing = false));
  field.addEventListener("change", () => {
    typing = false;
    editor.set(field.value.trim() || param.initial);
  });
  let shown = "";
  return {
    parts: [slider, field],
    update({ value, share }) {
      const held = slider.matches(":active");
      if (!typing && !held) field.value = value;
      // A thumb between two whole numbers stays there, or the arrow keys could never get it across.
      if (!held && value !== shown && value !== editor.valueAt(slider.valueAsNumber)) slider.valueAsNumber = share;
      shown = value;
      slider.setAttribute("aria-valuetext", `${value} ${param.unit ?? ""}`);
    },
  };
}

/** @param {Param} param @param {Editor} editor */
export function makeRow(param, editor) {
  const control = { choice, file: choice, flags, number, size: number, lengths: number }[param.type](param, editor);
  const title = `${capitalised(param.help)}.\nIn links and scripts it is ${param.name}, and takes ${param.range}.`;
  const label = make("label", { for: param.name, title }, param.label, make("small", {}, param.unit ?? ""));
  const reset = iconButton("restart", `Reset ${param.label}`, () => editor.set(param.initial));
  const element = make("div", { class: "row" }, label, make("div", { class: "control" }, ...control.parts), reset);
  return {
    element,
    /** @param {Param} now */
    update(now) {
      element.hidden = !now.applies;
      setEnabled(reset, now.value !== now.initial);
      reset.tabIndex = now.value === now.initial ? -1 : 0;
      control.update(now);
    },
  };
}
