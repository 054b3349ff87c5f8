/** @file The visitor's files, where the engine can read them. Nothing leaves the browser.
 *
 * Files that come together share a folder of their own, so a new "image.jpg" never takes the place of one that undo or
 * earlier work still needs. Beside a picture lies the browser's decoding of it. */
import { decodePhoto } from "./photo.js";

export const FILES = "/files";
export const MODEL = /\.(glb|gltf|obj|stl)$/i;

const FOLDERS = /\/files\/[0-9a-z]+-[0-9a-z]+\//g;

/** The newest folders stay even if nothing uses them, for a script that comes later. */
const RETAINED_FOLDERS = 3;

/** As in io/host_files.h. */
const NAMED_BY_SCRIPT = 0;
const NAMED_BY_MODEL = 1;
const READ_AS_COLOURS = 2;

/** Suffixes of the browser's decoded copy: for display only, or also for masks if the engine can't read the file. */
const FOR_LOOKING = ".colours";
const FOR_ALL = ".pixels";

/** @typedef {{ name: string, type: string, bytes: Uint8Array<ArrayBuffer> }} StoredFile the name may have folders */

/** @param {string} path */
export const baseName = (path) => path.split(/[/\\]/).pop() ?? "";

/** @param {string} text */
export const foldersIn = (text) => [...new Set(text.match(FOLDERS))];

/** Users know their files by name alone. @param {string} text */
export const withoutFolders = (text) => text.replace(FOLDERS, "").replaceAll(`${FILES}/`, "");

/**
 * Whether the engine's own decoders can read the file, which must have no EXIF orientation.
 * @param {Uint8Array} bytes
 */
function engineReads(bytes) {
  const start = String.fromCharCode(...bytes.subarray(0, 4096));
  return /^(\x89PNG|\xff\xd8|BM|GIF8)/.test(start) && !/Exif\0\0|eXIf/.test(start);
}

export class FileStore {
  /** The folder of the model that lacks each file, by its name in lower case. @type {Map<string, string>} */
  missing = new Map();

  /** The last file that a script asked for and that was not found. @type {string | undefined} */
  notFound;
  /** A script that will run once the file of this name has come. @type {{ script: string, name: string } | undefined} */
  waiting;

  #FS;
  /** Each one's names and their types, with the oldest folder first. @type {Map<string, Map<string, string>>} */
  #folders = new Map();

  /** @param {import("./tarn-core.js").Core["FS"]} FS */
  constructor(FS) {
    this.#FS = FS;
    FS.mkdir(FILES);
    FS.chdir(FILES);
  }

  newFolder() {
    return `${FILES}/${Date.now().toString(36)}-${crypto.getRandomValues(new Uint32Array(1))[0].toString(36)}/`;
  }

  /** @param {string} folder */
  namesIn(folder) {
    return [...(this.#folders.get(folder)?.keys() ?? [])];
  }

  /** @param {string} folder @returns {StoredFile[]} */
  filesIn(folder) {
    return [...(this.#folders.get(folder) ?? [])].map(([name, type]) => ({
      name,
      type,
      bytes: this.#FS.readFile(folder + name),
    }));
  }

  /** @param {string} folder @param {StoredFile} file whose bytes are the store's from now on */
  write(folder, { name, type, bytes }) {
    const path = folder + name;
    this.#FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    this.#FS.writeFile(path, bytes, { canOwn: true });
    this.#folders.set(folder, (this.#folders.get(folder) ?? new Map()).set(name, type));
    return path;
  }

  /** Returns whether the browser could decode them all. @param {string} folder @param {StoredFile[]} files */
  async put(folder, files) {
    const areTextures = [...this.namesIn(folder), ...files.map(({ name }) => name)].some((name) => MODEL.test(name));
    let decodedAll = true;
    for (const file of files) {
      const isReadable = engineReads(file.bytes);
      const mayBePicture = !MODEL.test(file.name) && !/\.(tarn|txt|mtl|bin|asc|csv)$/i.test(file.name);
      const address = mayBePicture && !(areTextures && isReadable) && URL.createObjectURL(new Blob([file.bytes], file));
      // The engine reads some kinds that browsers don't, and says what is wrong with the rest.
      const decoded = address && (await decodePhoto(address).catch(() => undefined));
      if (address) URL.revokeObjectURL(address);
      const path = this.write(folder, file);
      if (decoded) this.#FS.writeFile(path + (isReadable ? FOR_LOOKING : FOR_ALL), decoded, { canOwn: true });
      decodedAll &&= Boolean(decoded);
    }
    return decodedAll;
  }

  /** Frees the folders that a text does not name. @param {string} text */
  evictUnused(text) {
    const used = foldersIn(text);
    for (const folder of [...this.#folders.keys()].slice(0, -RETAINED_FOLDERS)) {
      if (used.includes(folder)) continue;
      for (const path of this.namesIn(folder).flatMap((name) =>
        ["", FOR_LOOKING, FOR_ALL].map((end) => folder + name + end),
      ))
        if (this.#exists(path)) this.#FS.unlink(path);
      this.#folders.delete(folder);
    }
  }

  /** @param {string} path */
  #exists(path) {
    return this.#FS.analyzePath(path, true).exists;
  }

  /**
   * What the engine should open in a path's place, if anything. A script may name a place on its maker's machine, or a
   * file that was given earlier. A model only gets what came with it, since many call theirs "texture.png".
   * @param {string} path @param {number} use
   */
  find(path, use) {
    if (use !== NAMED_BY_SCRIPT && use !== NAMED_BY_MODEL) {
      const ends = use === READ_AS_COLOURS ? [FOR_ALL, FOR_LOOKING] : [FOR_ALL];
      return ends.map((end) => path + end).find((decoded) => this.#exists(decoded));
    }
    if (this.#exists(path)) return undefined;
    const [own] = foldersIn(path);
    const wanted = baseName(path).toLowerCase();
    for (const folder of use === NAMED_BY_MODEL ? [own] : [own, ...[...this.#folders.keys()].reverse()]) {
      const name = this.namesIn(folder).find((name) => baseName(name).toLowerCase() === wanted);
      if (name) return folder + name;
    }
    if (use === NAMED_BY_MODEL) this.missing.set(wanted, own);
    else this.notFound = wanted;
    return undefined;
  }
}
