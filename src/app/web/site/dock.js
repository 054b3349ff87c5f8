/** @file The buttons that are always in sight under the water, and the hint over it. */
import { Actions } from "./actions.js";
import { button, iconButton, make, setEnabled, setText } from "./dom.js";

/** @type {Record<import("./pointers.js").Tool, string>} */
const TOOLS = { stir: "Stir", wall: "Wall", erase: "Erase" };
/** @type {Partial<typeof TOOLS>} */
const TOOL_HINTS = { wall: "Drag to paint a wall", erase: "Drag to rub walls out" };

/** @param {import("./state.js").State} state */
function hintFor({ bindings, orbits }) {
  if (matchMedia("(pointer: coarse)").matches) return `Touch the water${orbits ? " · two fingers turn and zoom" : ""}`;
  const own = bindings.filter(({ own, applies, shown }) => own && applies && shown && !shown.startsWith("Drop"));
  const toggles = own.filter(({ shown }) => /^(Space|Right click)/.test(shown ?? ""));
  const motions = own.filter(({ key }) => !key).slice(0, toggles.length > 1 ? 1 : 2);
  const hints = [...new Set([...motions, ...toggles])].map(({ shown, help }) => `${shown?.split(",")[0]}: ${help}`);
  return [...hints, ...(orbits ? ["Right drag: orbit"] : [])].join(" · ");
}

/**
 * @param {import("./running.js").Runtime} runtime
 * @param {(action: () => unknown) => void} act
 * @param {(text: string) => void} say
 */
export function makeDock({ engine, inputOptions }, act, say) {
  const actions = new Actions((key) => act(() => engine.call("press", key)));
  const tools = /** @type {import("./pointers.js").Tool[]} */ (Object.keys(TOOLS));
  const toolButtons = tools.map((tool) => button({}, () => act(() => (inputOptions.tool = tool)), TOOLS[tool]));
  const toolGroup = make(
    "div",
    { class: "segments", role: "group", "aria-label": "What dragging does" },
    ...toolButtons,
  );
  const undo = iconButton("undo", "Undo", () => act(() => (engine.must("do", "undo"), say("Undone"))));
  const redo = iconButton("redo", "Redo", () => act(() => (engine.must("do", "redo"), say("Redone"))));
  const element = make(
    "div",
    { class: "chips" },
    actions.element,
    toolGroup,
    make("div", { class: "history" }, undo, redo),
  );
  const hint = make("p", { class: "hint" });
  return {
    element,
    hint,
    /** @param {import("./state.js").State} state */
    update(state) {
      if (!state.paints || state.toolbox) inputOptions.tool = "stir";
      engine.call("paint_walls", inputOptions.tool !== "stir");
      element.hidden = hint.hidden = Boolean(state.toolbox);
      toolGroup.hidden = !state.paints;
      toolButtons.forEach((one, i) => one.setAttribute("aria-pressed", String(tools[i] === inputOptions.tool)));
      actions.update(state.bindings.filter(({ featured, key, label }) => featured && key && label));
      setEnabled(undo, state.canUndo);
      setEnabled(redo, state.canRedo);
      setText(hint, TOOL_HINTS[inputOptions.tool] ?? hintFor(state));
    },
  };
}
