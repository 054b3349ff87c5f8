/** @file Opens the visitor's files, in the same way however they arrive. */
import { MODEL, baseName, foldersIn } from "./file_store.js";

const MAX_BYTES = 256 << 20;
const MAX_FILES = 1000;

const SIDECAR = /\.(prj|tfw|tifw|pgw|pngw|jgw|wld|aux\.xml)$/i;
const DESKTOP_MODEL = /\.(3ds|3mf|dae|fbx|off|ply)$/i;

/** @typedef {import("./running.js").Runtime} Runtime */
/** @typedef {{ name: string, file: File }} Given the name has any folders that were dropped with it */

/** @param {File} file @returns {Given} */
export const given = (file) => ({ name: file.name.replaceAll("/", "_"), file });

/** @param {FileSystemEntry} entry @param {Given[]} found */
async function walk(entry, found) {
  if (found.length > MAX_FILES) throw new Error(`That is over the page's limit of ${MAX_FILES} files at once.`);
  if (entry.isFile) {
    /** @type {File} */
    const file = await new Promise((resolve, reject) =>
      /** @type {FileSystemFileEntry} */ (entry).file(resolve, reject),
    );
    found.push({ name: entry.fullPath.slice(1), file });
    return;
  }
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  for (;;) {
    /** @type {FileSystemEntry[]} */
    const some = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
    if (some.length === 0) return;
    for (const inner of some) if (!inner.name.startsWith(".")) await walk(inner, found);
  }
}

/** Call during the drop event: the browser empties the transfer afterwards. @param {DataTransfer} transfer */
export async function droppedFiles(transfer) {
  const entries = [...transfer.items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  if (!entries.some((entry) => entry.isDirectory)) return [...transfer.files].map(given);
  /** @type {Given[]} */
  const found = [];
  for (const entry of entries) await walk(entry, found);
  return found;
}

/** @param {Runtime} runtime @param {Given[]} files @returns {Promise<string[]>} their paths */
export async function storeFiles(
  { engine, autosave },
  files,
  arePhotos = false,
  folder = engine.fileStore.newFolder(),
) {
  if (files.reduce((bytes, { file }) => bytes + file.size, 0) > MAX_BYTES) {
    const what = files.length > 1 ? "That" : files[0].name;
    throw new Error(`${what} is over the page's limit of ${MAX_BYTES >> 20} MB. The desktop program takes more.`);
  }
  const stored = await Promise.all(
    files.map(async ({ name, file }) => ({
      name: name.replace(/[\r\n]/g, "_") || "picture",
      type: file.type,
      bytes: new Uint8Array(await file.arrayBuffer()),
    })),
  );
  engine.fileStore.evictUnused(
    folder + engine.fileStore.waiting?.script + engine.text("files_in_use") + (autosave?.unstored() ?? ""),
  );
  await engine.admit(folder, stored, arePhotos);
  await autosave?.storeFolder(folder, engine.fileStore.filesIn(folder));
  autosave?.save();
  return stored.map(({ name }) => folder + name);
}

/**
 * Adds files that a model was missing. Returns whether these were such files.
 * @param {Runtime} runtime
 * @param {Given[]} files
 */
async function supplyModel(runtime, files) {
  const { engine } = runtime;
  const { missing } = engine.fileStore;
  const names = files.map(({ name }) => baseName(name).toLowerCase());
  const shown = foldersIn(engine.text("work"));
  const folder = names.map((name) => missing.get(name) ?? "").find((folder) => shown.includes(folder));
  if (!folder) return false;
  const model = engine.fileStore.namesIn(folder).find((name) => MODEL.test(name)) ?? "";
  const beside = model.slice(0, model.lastIndexOf("/") + 1);
  await storeFiles(
    runtime,
    files.map(({ name, file }) => ({ name: beside + baseName(name), file })),
    false,
    folder,
  );
  for (const name of names) missing.delete(name);
  runtime.notify("", { clears: "texture" });
  engine.must("reload");
  return true;
}

/**
 * Warns of an OBJ's missing .mtl, which Assimp silently ignores.
 * @param {Runtime} runtime
 * @param {Given} model
 * @param {string} path
 */
async function checkMaterials({ engine, notify }, { name, file }, path) {
  const library = /\.obj$/i.test(name) && /^mtllib\s+(.*\S)/m.exec(await file.slice(0, 1 << 16).text())?.[1];
  const [folder] = foldersIn(path);
  const wanted = baseName(library || "");
  if (!wanted || engine.fileStore.namesIn(folder).some((other) => baseName(other) === wanted)) return;
  engine.fileStore.missing.set(wanted.toLowerCase(), folder);
  notify(`${baseName(name)} is drawn without its colours, which are in ${wanted}. Open that too.`, {
    topic: "texture",
  });
}

/** A script that needs a missing file runs once that file is opened. @param {Runtime} runtime @param {string} script */
function runScript({ engine, notify }, script) {
  const { fileStore } = engine;
  fileStore.waiting = fileStore.notFound = undefined;
  notify("", { clears: "script" });
  if (engine.call("run", script)) return;
  if (!fileStore.notFound) throw engine.error();
  fileStore.waiting = { script, name: fileStore.notFound };
  notify(engine.error().message, { topic: "script" });
}

/** Opens a file, and suggests another use for a photo or a model. @param {Runtime} runtime @param {string} path */
export function openFile({ engine, notify }, path) {
  engine.must("open_file", path);
  const { scene, toolbox } = engine.state();
  /** @param {string} message @param {string} label @param {() => void} act */
  const offer = (message, label, act) => notify(message, { action: { label, act } });
  if (scene === "picture" && !toolbox) {
    offer("All of it ripples. You can have only its water move.", "Mark a lake", () => engine.call("press", "k"));
  } else if (scene === "pool") {
    offer("It floats in the pool. A boat can also be sailed.", "Sail it", () => {
      engine.must("do", "scene ocean");
      engine.must("open_file", path);
    });
  }
}

/** Files that come with a script or a model are there for it to name. @param {Runtime} runtime @param {Given[]} files */
export async function openFiles(runtime, files) {
  const { engine } = runtime;
  /** @param {RegExp} kind */
  const named = (kind) => files.filter(({ name }) => kind.test(name));
  /** @param {Given} one */
  const stem = ({ name }) => baseName(name).replace(/\.\w+$/, "");
  // A download often has one model in several formats, and a licence in a .txt.
  const models = [/\.glb$/i, /\.gltf$/i, /\.obj$/i, /\.stl$/i]
    .flatMap(named)
    .filter((model, i, all) => all.findIndex((other) => stem(other) === stem(model)) === i);
  const [unreadable] = named(DESKTOP_MODEL);
  if (unreadable && models.length === 0) {
    throw new Error(
      `${unreadable.name}: the page reads GLB, glTF, OBJ and STL. The desktop program reads this kind too.`,
    );
  }
  const scripts = named(models.length > 0 ? /\.tarn$/i : /\.(tarn|txt)$/i);
  const areLoose = scripts.length + models.length === 0;
  if (files.length === 0 || (areLoose && (await supplyModel(runtime, files)))) return;
  const hasLand = engine.state().params.some((param) => param.name === "terrain");
  const paths = await storeFiles(runtime, files, areLoose && !hasLand && named(/\.tiff?$/i).length === 0);
  if (models.length > 0) runtime.notify("", { clears: "texture" });
  const waiting = engine.fileStore.waiting;
  if (scripts.length === 0 && paths.some((path) => baseName(path).toLowerCase() === waiting?.name)) {
    return runScript(runtime, waiting?.script ?? "");
  }
  const loose = files.filter(({ name }) => !SIDECAR.test(name));
  if (areLoose && loose.length === 0) throw new Error(`${files[0].name} only places a map. Open the two together.`);
  for (const one of areLoose ? loose : scripts.length > 0 ? scripts : models) {
    if (scripts.length > 0) runScript(runtime, paths[files.indexOf(one)]);
    else openFile(runtime, paths[files.indexOf(one)]);
  }
  for (const model of models) await checkMaterials(runtime, model, paths[files.indexOf(model)]);
}
