/** @file What the attribute `controls` adds: a toolbar, buttons for the keys, a stick and the panel. */
import { makeDock } from "./dock.js";
import { make, preventFlings } from "./dom.js";
import { located } from "./engine.js";
import { droppedFiles, openFiles } from "./files.js";
import { keepFocus } from "./focus.js";
import { Notices } from "./notices.js";
import { makeStick } from "./stick.js";
import { makeToolbar } from "./toolbar.js";
import { Toolbox } from "./toolbox.js";

const REFRESH_MILLISECONDS = 250;

/** @param {import("./running.js").Runtime} runtime @param {(action: () => unknown) => void} act */
function takeDrops(runtime, act) {
  /** @param {DragEvent} event */
  function onDrag(event) {
    const transfer = event.dataTransfer;
    if (!transfer?.types.includes("Files")) return;
    event.preventDefault();
    if (event.type === "drop") act(async () => openFiles(runtime, await droppedFiles(transfer)));
  }
  for (const type of /** @type {const} */ (["dragover", "drop"]))
    runtime.element.addEventListener(type, onDrag, { signal: runtime.signal });
}

/** @param {import("./running.js").Runtime} runtime */
export async function addControls(runtime) {
  const { element, autosave, root, stage, canvas, engine, display, inputOptions, signal } = runtime;

  /** @param {() => unknown} action */
  async function act(action) {
    try {
      autosave?.save();
      await action();
    } catch (error) {
      runtime.notify(error instanceof Error ? error.message : String(error));
    }
    display.wake();
    if (!signal.aborted) refresh();
  }

  /** Imported when it is first opened. @type {import("./panel.js").Panel | undefined} */
  let panel;
  const aside = make("aside", { class: "panel", "aria-label": "Settings", hidden: "" });

  async function togglePanel() {
    const { Panel } = await import("./panel.js");
    panel ??= new Panel(aside, runtime, act, togglePanel);
    const opening = aside.hidden;
    aside.hidden = !opening;
    frame.classList.toggle("with-panel", opening);
    refresh();
    (opening ? aside.querySelector("select") : toolbar.settings)?.focus({ preventScroll: true });
  }

  const toolbar = makeToolbar(runtime, act, togglePanel);
  const notices = new Notices(runtime, act);
  const dock = makeDock(runtime, act, (text) => notices.say(text));
  const toolbox = new Toolbox(engine, act, (text) => notices.say(text));
  const stick = makeStick(runtime.stick);
  const title = make("div", { class: "title" }, make("slot", { name: "title" }), dock.hint);
  const top = make("div", { class: "top" }, title, toolbar.element);
  const bottom = make(
    "div",
    { class: "dock" },
    stick.element,
    dock.element,
    toolbox.element,
    make("slot", { name: "gallery" }),
  );
  const view = make("div", { class: "view" }, top, toolbox.caption, notices.element, bottom);
  const frame = make("div", { class: "frame" }, view, aside, notices.spoken);
  const rescueFocus = keepFocus(runtime, frame);

  function refresh() {
    autosave?.save();
    const state = engine.state();
    const image = state.params.find((param) => param.name === "image");
    display.crops = image?.value === image?.initial && !state.toolbox;
    display.hasLettering = typeof state.toolbox?.caption === "string";
    view.classList.toggle("bench", Boolean(state.toolbox));
    dock.update(state);
    toolbox.update(state.toolbox);
    toolbar.settings.setAttribute("aria-expanded", String(!aside.hidden));
    toolbar.update(state);
    stick.update(state.bindings.filter((binding) => binding.steers).length);
    panel?.update(state);
    notices.announce(state);
    rescueFocus();
  }

  /** @param {KeyboardEvent} event */
  function onKeyDown(event) {
    if (event.key === "F2" || (event.key === "Escape" && !toolbar.closeMenus() && !aside.hidden)) {
      event.preventDefault();
      void togglePanel();
    }
  }

  const sheet = make("link", { rel: "stylesheet", href: located(new URL("./controls.css", import.meta.url)) });
  root.append(sheet);
  signal.addEventListener("abort", () => sheet.remove());
  await new Promise((resolve) => (sheet.onload = sheet.onerror = resolve));
  if (signal.aborted) return;
  const children = /** @type {HTMLSlotElement} */ (root.querySelector("slot"));
  stage.append(children);
  view.prepend(stage);
  root.append(frame);
  inputOptions.hasControls = true;
  runtime.pointers.listenForWheel(signal);
  preventFlings(canvas, signal);
  takeDrops(runtime, act);
  element.addEventListener("keydown", onKeyDown, { signal });
  element.addEventListener("pointerdown", (event) => toolbar.closeMenus(event.composedPath()), { signal });
  for (const type of ["pointerup", "keyup"]) canvas.addEventListener(type, () => act(() => {}), { signal });
  const timer = setInterval(() => document.hidden || refresh(), REFRESH_MILLISECONDS);
  signal.addEventListener("abort", () => {
    clearInterval(timer);
    Object.assign(inputOptions, { tool: "stir", hasControls: false });
    engine.call("paint_walls", false);
    display.crops = true;
    frame.replaceWith(stage, children);
  });
  refresh();
  if (autosave && document.activeElement === document.body) canvas.focus({ preventScroll: true });
}
