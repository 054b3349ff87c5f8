/** @file Opens the visitor's files, in the same way however they arrive. */
import { MODEL, baseName, foldersIn } from "./shelf.js";

const MAX_BYTES = 256 << 20;
const MAX_FILES = 1000;

const SIDECAR = /\.(prj|tfw|tifw|pgw|pngw|jgw|wld|aux\.xml)$/i;
const DESKTOP_MODEL = /\.(3ds|3mf|dae|fbx|off|ply)$/i;

/** @typedef {import("./running.js").Parts} Parts */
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

/** @param {Parts} parts @param {Given[]} files @returns {Promise<string[]>} their paths */
export async function storeFiles({ engine, keeper }, files, arePhotos = false, folder = engine.shelf.newFolder()) {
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
  engine.shelf.keepOnly(
    folder + engine.shelf.waiting?.script + engine.text("files_in_use") + (keeper?.unstored() ?? ""),
  );
  await engine.admit(folder, stored, arePhotos);
  await keeper?.storeFolder(folder, engine.shelf.filesIn(folder));
  keeper?.save();
  return stored.map(({ name }) => folder + name);
}

/**
 * Adds files that a model was missing. Returns whether these were such files.
 * @param {Parts} parts
 * @param {Given[]} files
 */
async function supplyModel(parts, files) {
  const { engine } = parts;
  const { missing } = engine.shelf;
  const names = files.map(({ name }) => baseName(name).toLowerCase());
  const shown = foldersIn(engine.text("work"));
  const folder = names.map((name) => missing.get(name) ?? "").find((folder) => shown.includes(folder));
  if (!folder) return false;
  const model = engine.shelf.namesIn(folder).find((name) => MODEL.test(name)) ?? "";
  const beside = model.slice(0, model.lastIndexOf("/") + 1);
  await storeFiles(
    parts,
    files.map(({ name, file }) => ({ name: beside + baseName(name), file })),
    false,
    folder,
  );
  for (const name of names) missing.delete(name);
  parts.notify("", { clears: "texture" });
  engine.must("reload");
  return true;
}

/**
 * Warns of an OBJ's missing .mtl, which Assimp silently ignores.
 * @param {Parts} parts
 * @param {Given} model
 * @param {string} path
 */
async function checkMaterials({ engine, notify }, { name, file }, path) {
  const library = /\.obj$/i.test(name) && /^mtllib\s+(.*\S)/m.exec(await file.slice(0, 1 << 16).text())?.[1];
  const [folder] = foldersIn(path);
  const wanted = baseName(library || "");
  if (!wanted || engine.shelf.namesIn(folder).some((other) => baseName(other) === wanted)) return;
  engine.shelf.missing.set(wanted.toLowerCase(), folder);
  notify(`${baseName(name)} is drawn without its colours, which are in ${wanted}. Open that too.`, {
    topic: "texture",
  });
}

/** A script that needs a missing file runs once that file is opened. @param {Parts} parts @param {string} script */
function runScript({ engine, notify }, script) {
  const { shelf } = engine;
  shelf.waiting = shelf.unfound = undefined;
  notify("", { clears: "script" });
  if (engine.call("run", script)) return;
  if (!shelf.unfound) throw engine.error();
  shelf.waiting = { script, name: shelf.unfound };
  notify(engine.error().message, { topic: "script" });
}

/** Opens a file, and suggests another use for a photo or a model. @param {Parts} parts @param {string} path */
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

/** Files that come with a script or a model are there for it to name. @param {Parts} parts @param {Given[]} files */
export async function openFiles(parts, files) {
  const { engine } = parts;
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
  if (files.length === 0 || (areLoose && (await supplyModel(parts, files)))) return;
  const hasLand = engine.state().params.some((param) => param.name === "terrain");
  const paths = await storeFiles(parts, files, areLoose && !hasLand && named(/\.tiff?$/i).length === 0);
  if (models.length > 0) parts.notify("", { clears: "texture" });
  const waiting = engine.shelf.waiting;
  if (scripts.length === 0 && paths.some((path) => baseName(path).toLowerCase() === waiting?.name)) {
    return runScript(parts, waiting?.script ?? "");
  }
  const loose = files.filter(({ name }) => !SIDECAR.test(name));
  if (areLoose && loose.length === 0) throw new Error(`${files[0].name} only places a map. Open the two together.`);
  for (const one of areLoose ? loose : scripts.length > 0 ? scripts : models) {
    if (scripts.length > 0) runScript(parts, paths[files.indexOf(one)]);
    else openFile(parts, paths[files.indexOf(one)]);
  }
  for (const model of models) await checkMaterials(parts, model, paths[files.indexOf(model)]);
}
