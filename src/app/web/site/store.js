/** @file The visitor's work, in the browser's storage. docs/web.md has the format. */

const NAME = "tarn";
const VERSION = 1;
const JOURNAL = "tarn-unfinished-1";

/** The limit on works that no address opens. The oldest are evicted. */
const MAX_EARLIER = 100;

/**
 * @typedef {object} Work
 * @property {string} id only the page that made it writes to it, so tabs never overwrite each other
 * @property {string} address what it began from, as link.js's `queryOf` gives it
 * @property {string} script a checkpoint, in version 2 of the scripts' format
 * @property {string[]} folders of the files that it names
 * @property {number} modified
 */

/** @typedef {import("./file_store.js").StoredFile} StoredFile */

/** @template Result @param {IDBRequest<Result>} request @returns {Promise<Result>} */
function resultOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

export class Store {
  #database;
  /** The last work to be put, or address to be detached. @type {Work | string | undefined} */
  #unfinished;

  /** @param {IDBDatabase} database */
  constructor(database) {
    this.#database = database;
    database.onversionchange = () => database.close();
  }

  /** A store of a later version is refused, and left as it is. */
  static async open() {
    const request = indexedDB.open(NAME, VERSION);
    request.onupgradeneeded = () => {
      request.result.createObjectStore("works", { keyPath: "id" });
      for (const name of ["current", "folders"]) request.result.createObjectStore(name);
    };
    const store = new Store(await resultOf(request));
    await store.#finishNoted().catch(() => {});
    return store;
  }

  /**
   * @param {(stores: Record<"works" | "current" | "folders", IDBObjectStore>) => unknown} change
   * @returns {Promise<void>}
   */
  #write(change) {
    return new Promise((resolve, reject) => {
      const transaction = this.#database.transaction(["works", "current", "folders"], "readwrite");
      const [works, current, folders] = ["works", "current", "folders"].map((name) => transaction.objectStore(name));
      transaction.oncomplete = () => resolve();
      transaction.onabort = () => reject(transaction.error);
      Promise.resolve(change({ works, current, folders })).catch(reject);
    });
  }

  /** Closing a page may abort its transactions, so the last change is journalled in localStorage, which is
   * synchronous. */
  noteUnfinished() {
    if (this.#unfinished) localStorage.setItem(JOURNAL, JSON.stringify(this.#unfinished));
  }

  async #finishNoted() {
    const noted = localStorage.getItem(JOURNAL);
    if (!noted) return;
    /** @type {Work | string} */
    const last = JSON.parse(noted);
    localStorage.removeItem(JOURNAL);
    if (typeof last === "string") return this.detach(last);
    const files = await Promise.all(last.folders.map((folder) => this.files(folder)));
    if (files.every(Boolean)) await this.put(last, []);
  }

  /** @param {Work | string} entry @param {Promise<void>} writing */
  async #track(entry, writing) {
    this.#unfinished = entry;
    await writing;
    if (this.#unfinished !== entry) return;
    this.#unfinished = undefined;
    localStorage.removeItem(JOURNAL);
  }

  /** @param {string} name */
  #read(name) {
    return this.#database.transaction(name).objectStore(name);
  }

  /** @param {string} id @returns {Promise<Work | undefined>} */
  work(id) {
    return resultOf(this.#read("works").get(id));
  }

  /** @param {string} address */
  async workAt(address) {
    const id = await resultOf(this.#read("current").get(address));
    return id ? this.work(id) : undefined;
  }

  /** @returns {Promise<Work[]>} */
  works() {
    return resultOf(this.#read("works").getAll());
  }

  /** @param {string} folder @returns {Promise<StoredFile[] | undefined>} */
  files(folder) {
    return resultOf(this.#read("folders").get(folder));
  }

  /** @param {string} folder @param {StoredFile[]} files */
  putFolder(folder, files) {
    return this.#write(({ folders }) => folders.put(files, folder));
  }

  /** Stores the work, and makes its address open it. @param {Work} work @param {[string, StoredFile[]][]} newFolders */
  put(work, newFolders) {
    const writing = this.#write(({ works, current, folders }) => {
      for (const [folder, files] of newFolders) folders.put(files, folder);
      works.put(work);
      current.put(work.id, work.address);
    });
    return this.#track(work, writing);
  }

  /** The address opens afresh from now on. @param {string} address */
  detach(address) {
    return this.#track(
      address,
      this.#write(({ current }) => current.delete(address)),
    );
  }

  /** Removes the work, unless another tab has changed it since. @param {Work} work */
  remove({ id, modified }) {
    return this.#write(async ({ works }) => (await resultOf(works.get(id)))?.modified === modified && works.delete(id));
  }

  /** Drops copies, the oldest works past the limit, and the files that none names. */
  prune() {
    return this.#write(async ({ works, current, folders }) => {
      /** @type {[Work[], string[], IDBValidKey[]]} */
      const [all, ids, stored] = await Promise.all([
        resultOf(works.getAll()),
        resultOf(current.getAll()),
        resultOf(folders.getAllKeys()),
      ]);
      const kept = all.filter(({ id }) => ids.includes(id));
      const limit = kept.length + MAX_EARLIER;
      for (const work of all.filter(({ id }) => !ids.includes(id)).sort((a, b) => b.modified - a.modified)) {
        if (kept.length === limit || kept.some(({ script }) => script === work.script)) works.delete(work.id);
        else kept.push(work);
      }
      for (const folder of stored)
        if (!kept.some((work) => work.folders.includes(String(folder)))) folders.delete(folder);
    });
  }
}
