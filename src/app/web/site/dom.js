/** @file DOM helpers. Strings are always inserted as text, never as HTML. */

/** SVG paths, on a 24 by 24 grid. */
const ICONS = {
  pause: "M9 6v12M15 6v12",
  play: "M8 5.5v13l10.5-6.5z",
  restart: "M5 12a7 7 0 1 0 2.2-5.1M6.5 3.5v4h4",
  open: "M3.5 7v11.5h17V8.5h-9l-2-2.5h-6z",
  save: "M12 4v11M7.5 10.5l4.5 4.5 4.5-4.5M5 19.5h14",
  share: "M10 14l4-4M11 7l1.5-1.5a4.2 4.2 0 0 1 6 6L17 13M13 17l-1.5 1.5a4.2 4.2 0 0 1-6-6L7 11",
  expand: "M4.5 9V4.5H9M15 4.5h4.5V9M19.5 15v4.5H15M9 19.5H4.5V15",
  sliders: "M4 8h8M16 8h4M14 5.5v5M4 16h4M12 16h8M10 13.5v5",
  close: "M6.5 6.5l11 11M17.5 6.5l-11 11",
  grid: "M4.5 5.5h6v5h-6zM13.5 5.5h6v5h-6zM4.5 13.5h6v5h-6zM13.5 13.5h6v5h-6z",
  pencil: "M5 19l1-4 10-10 3 3-10 10zM14 7l3 3",
  undo: "M9 5L4.5 9.5 9 14M4.5 9.5H14a5 5 0 0 1 0 10h-3",
  redo: "M15 5l4.5 4.5L15 14M19.5 9.5H10a5 5 0 0 0 0 10h3",
  up: "M6 15l6-6 6 6",
  down: "M6 9l6 6 6-6",
};

/** @typedef {keyof typeof ICONS} Icon */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string>} attributes
 * @param {(Node | string)[]} children
 */
export function make(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

/** @param {Icon} name */
export function icon(name) {
  const svg = document.createElementNS("http://www.w3.org/2000/svg", "svg");
  const path = document.createElementNS(svg.namespaceURI, "path");
  const look = { viewBox: "0 0 24 24", width: "22", height: "22", fill: "none", stroke: "currentColor" };
  const strokes = {
    "stroke-width": "1.8",
    "stroke-linecap": "round",
    "stroke-linejoin": "round",
    "aria-hidden": "true",
  };
  for (const [key, value] of Object.entries({ ...look, ...strokes })) svg.setAttribute(key, value);
  path.setAttribute("d", ICONS[name]);
  svg.append(path);
  return svg;
}

/** @param {Record<string, string>} attributes @param {() => unknown} act @param {(Node | string)[]} children */
export function button(attributes, act, ...children) {
  const element = make("button", { type: "button", ...attributes }, ...children);
  element.addEventListener("click", () => element.getAttribute("aria-disabled") === "true" || act());
  return element;
}

/** @param {Icon} name @param {string} label @param {() => unknown} act */
export function iconButton(name, label, act) {
  return button({ class: "icon", "aria-label": label, title: label }, act, icon(name));
}

/** Skips unchanged text, so that a screen reader doesn't repeat it. @param {Element} element @param {string} text */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** A button that is `disabled` would drop the focus. @param {Element} element @param {boolean} enabled */
export function setEnabled(element, enabled) {
  element.setAttribute("aria-disabled", String(!enabled));
}

/** Keeps `data-more` listing the ends at which a row can scroll further. @param {HTMLElement} row */
export function indicateOverflow(row) {
  function update() {
    const before = row.scrollLeft > 2 ? "before" : "";
    row.dataset.more = `${before} ${row.scrollLeft + row.clientWidth < row.scrollWidth - 2 ? "after" : ""}`;
  }
  row.addEventListener("scroll", update, { passive: true });
  new ResizeObserver(update).observe(row);
}

/**
 * Even with `touch-action: none`, Chromium takes a quick swipe for a fling, and spends the next tap on stopping that.
 * @param {Element} element
 * @param {AbortSignal} [signal]
 */
export function preventFlings(element, signal) {
  element.addEventListener("touchmove", (event) => event.preventDefault(), { signal, passive: false });
}

/** @param {string} text */
export function capitalised(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** @type {HTMLInputElement | undefined} */
let chooser;

/** @param {string} accept @returns {Promise<File[]>} which never comes if the user cancels */
export function chooseFiles(accept, multiple = false) {
  const input = Object.assign(make("input", { type: "file", accept, hidden: "" }), { multiple });
  // iOS may garbage-collect an input that is not in the document, while the user is still choosing.
  chooser?.remove();
  document.body.append((chooser = input));
  input.click();
  return new Promise((resolve) =>
    input.addEventListener("change", () => {
      resolve([...(input.files ?? [])]);
      input.remove();
    }),
  );
}
