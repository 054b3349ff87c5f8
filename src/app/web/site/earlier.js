/** @file The list of the work that this browser has kept. */
import { ask, find } from "./dialogs.js";
import { button, capitalised, make } from "./dom.js";
import { baseName } from "./file_store.js";

/** @param {import("./store.js").Work} work */
function describe({ address, script, modified }) {
  const link = new URLSearchParams(address);
  const files = [...script.matchAll(/\/files\/[^"\n]*?\.\w+(?="|\s)/g)].map(([path]) => baseName(path));
  const isTank = /^setup mesh$/m.test(script) && /^(caption |set look (heights|intensity)$)/m.test(script);
  const scene = isTank ? "ripple tank" : /^setup (\w+)/.exec(script)?.[1];
  const name = capitalised((link.get("preset") ?? scene ?? "").replaceAll("-", " "));
  const when = new Date(modified).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
  const details = [when, /^caption "?([^"\n]+)/m.exec(script)?.[1]];
  return [[name, ...new Set(files)].join(" · "), make("small", {}, details.filter(Boolean).join(" · "))];
}

/** @param {import("./autosave.js").Autosave} autosave @param {string | undefined} shown the id of the work on screen */
export async function showEarlier(autosave, shown) {
  const [store, dialog] = [await autosave.opening, find("#earlier", HTMLDialogElement)];
  if (!store) throw new Error("This browser's storage is switched off, so it keeps no work.");
  await store.prune();
  const works = (await store.works()).sort((a, b) => b.modified - a.modified);
  const rows = works.map((work) => {
    function open() {
      dialog.close();
      autosave.requestedId = work.id;
      const { element, notify } = autosave.runtime ?? {};
      element
        ?.open([...new URLSearchParams(work.address)], true)
        .catch((/** @type {Error} */ error) => notify?.(error.message));
    }
    async function forget() {
      if (!(await ask("Delete this work, and its files, from this browser? That can't be undone.", "Delete"))) return;
      await store?.remove(work);
      await store?.prune();
      row.remove();
      dialog.querySelector("button")?.focus();
    }
    const last = work.id === shown ? make("span", {}, "On screen") : button({}, forget, "Delete");
    const row = make("li", {}, button({}, open, ...describe(work)), last);
    return row;
  });
  find("#earlier ul", HTMLUListElement).replaceChildren(...rows);
  dialog.showModal();
}
