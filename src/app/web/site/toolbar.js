/** @file The buttons along the top, and their menus. */
import { button, chooseFiles, icon, iconButton, make, setText } from "./dom.js";
import { given, openFile, openFiles, storeFiles } from "./files.js";
import { Saving, saveSettings } from "./saving.js";

/** @param {import("./dom.js").Icon} name @param {string} label @param {HTMLElement[]} items */
function menu(name, label, items) {
  const summary = make("summary", { class: "icon", "aria-label": label, title: label }, icon(name));
  const list = make("div", {}, ...items);
  const details = make("details", { class: "menu" }, summary, list);
  list.addEventListener("click", () => {
    details.open = false;
    summary.focus();
  });
  return details;
}

/** @param {import("./running.js").Runtime} runtime */
export function startOver({ engine, notify }) {
  engine.must("start_over");
  notify("Started afresh.", { clears: "texture", action: { label: "Undo", act: () => engine.must("do", "undo") } });
}

/**
 * @param {import("./running.js").Runtime} runtime
 * @param {(label: string, help: string, action: () => unknown) => HTMLElement} item
 */
function openMenu(runtime, item) {
  const { engine, autosave } = runtime;
  const openAny = async () => openFiles(runtime, (await chooseFiles("", true)).map(given));
  /** If the file is refused, the scene that was on screen comes back. @param {string} scene @param {() => void} open */
  function inScene(scene, open) {
    const before = engine.text("scene");
    engine.must("do", `scene ${scene}`);
    try {
      open();
    } catch (error) {
      engine.must("do", `scene ${before}`);
      throw error;
    }
  }

  /** @param {string} scene to go to, if this one has none of the parameters @param {string[]} params */
  async function openAs(scene, ...params) {
    const isMap = params[0] === "terrain";
    const chosen = await chooseFiles(isMap ? "" : "image/*,.tga,.heic,.tif,.tiff", isMap);
    // A map may come with the files that place it, and is the largest of them.
    const [file] = chosen.sort((a, b) => b.size - a.size);
    if (!file) return;
    if (file.name.toLowerCase() === engine.fileStore.waiting?.name) return openFiles(runtime, [given(file)]);
    const own = engine.state().params.find((param) => params.includes(param.name) && param.type === "file");
    const [path] = await storeFiles(runtime, chosen.map(given), params[0] === "image");
    if (own?.name === "image") openFile(runtime, path);
    else if (own) engine.must("set", own.name, path);
    else inScene(scene, () => (params[0] === "image" ? openFile(runtime, path) : engine.must("set", params[0], path)));
  }
  return menu("open", "Open", [
    item("Photo", "to ripple", () => openAs("picture", "image")),
    item("Mask", "a cut-out, or white for water", () => openAs("mesh", "mask", "shape")),
    item("Height map", "grey, for the coast", () => openAs("coast", "terrain")),
    item("Elevations", "real land, to flood", () => openAs("river", "terrain")),
    item("Coastline", "land to set in the surf", () => openAs("shore", "terrain")),
    item("Model", "a boat or a toy, with its textures", openAny),
    item("Script", "settings or a recording", openAny),
    ...(autosave ? [item("Earlier work", "kept in this browser", () => autosave.showEarlier())] : []),
    item("Start afresh", "Undo brings it back", () => startOver(runtime)),
    make("p", {}, "Or drop files or a folder on the water. Nothing is uploaded."),
  ]);
}

/**
 * @param {import("./running.js").Runtime} runtime
 * @param {(action: () => unknown) => void} act shows what goes wrong, and what has changed
 * @param {() => void} togglePanel
 */
export function makeToolbar(runtime, act, togglePanel) {
  const { element, engine } = runtime;
  const saving = new Saving(runtime);
  /** @param {string} label @param {string} help @param {() => unknown} action */
  const item = (label, help, action) => button({}, () => act(action), label, make("small", {}, help));
  const loop = item("Loop", "a video that joins up", () => saving.loop());
  const menus = [
    openMenu(runtime, item),
    menu("save", "Save", [
      item("Screenshot", "PNG", () => saving.screenshot()),
      item("Video", "from now until you stop it", () => saving.toggleVideo()),
      loop,
      item("Settings", "as a script", () => saveSettings(runtime)),
      item("Recording", "a script of all that you do", () => saving.record(!engine.state().recording)),
      item("Heights", "for NumPy", () => saving.heights()),
    ]),
  ];
  const stop = button({ class: "chip stop" }, () =>
    act(() => (saving.filming ? saving.toggleVideo() : saving.record(false))),
  );
  const pause = iconButton("pause", "Pause", () => act(() => (element.paused = !element.paused)));
  const expand = iconButton("expand", "Full screen", () =>
    act(() => (document.fullscreenElement ? document.exitFullscreen() : element.requestFullscreen())),
  );
  expand.hidden = !document.fullscreenEnabled;
  expand.classList.add("roomy");
  const settings = iconButton("sliders", "Settings", togglePanel);
  const restart = iconButton("restart", "Restart", () => act(() => engine.must("do", "reset")));
  const tools = make(
    "div",
    { class: "tools" },
    pause,
    restart,
    ...menus,
    make("slot", { name: "tools" }),
    expand,
    settings,
  );
  return {
    element: make("div", { class: "toolbar" }, tools, stop),
    settings,
    /** Returns whether any was open. @param {EventTarget[]} exceptions */
    closeMenus(exceptions = []) {
      const open = menus.filter((one) => one.open && !exceptions.includes(one));
      for (const one of open) {
        if (one.matches(":focus-within")) one.querySelector("summary")?.focus();
        one.open = false;
      }
      return open.length > 0;
    },
    /** @param {import("./state.js").State} state */
    update({ paused, recording, loopSteps }) {
      loop.hidden = loopSteps === 0;
      const label = paused ? "Play" : "Pause";
      if (pause.title !== label) {
        pause.title = pause.ariaLabel = label;
        pause.replaceChildren(icon(paused ? "play" : "pause"));
      }
      stop.hidden = !recording && !saving.filming;
      setText(stop, saving.filming ? "Stop the video" : "Stop recording");
    },
  };
}
