/** @file Loads the library, once. */
import { Native } from "./native.js";

/** @type {Native | undefined} */
let loaded;
/** @type {Promise<void> | undefined} */
let loading;

/** @param {URL} url */
async function download(url) {
  if (url.protocol === "file:") return /** @type {any} */ (globalThis).process.getBuiltinModule("fs").readFileSync(url);
  // Before version 8, Vite's development server moves a package's scripts away from its other files.
  const response = await fetch(url.href.replace("/node_modules/.vite/deps/", "/node_modules/tarn-water/sim/"));
  if (!response.ok) throw new Error(`${url} could not be loaded (${response.status})`);
  return response.arrayBuffer();
}

/** @param {BufferSource} [wasm] */
export async function loadLibrary(wasm) {
  const start = async () => {
    const bytes = wasm ?? (await download(new URL("./tarn-sim.wasm", import.meta.url)));
    loaded = await Native.create(await WebAssembly.compile(bytes));
  };
  if (!loaded) await (loading ??= start().finally(() => (loading = undefined)));
}

export function library() {
  if (!loaded) throw new Error("await load() first");
  return loaded;
}
