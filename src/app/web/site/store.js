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

/** A store of a later version is refused, and left as it is. */
function connect() {
  const request = indexedDB.open(NAME, VERSION);
  request.onupgradeneeded = () => {
    request.result.createObjectStore("works", { keyPath: "id" });
    for (const name of ["current", "folders"]) request.result.createObjectStore(name);
  };
  return resultOf(request);
}

/** localStorage throws when it is full or blocked, and work is still stored without it. @param {string} [entry] */
function journal(entry) {
  try {
    if (entry) localStorage.setItem(JOURNAL, entry);
    else localStorage.removeItem(JOURNAL);
  } catch {
    // There is then no journal.
  }
}

export class Store {
  #database;
  /** Another page is upgrading or deleting the database. */
  #isSuperseded = false;
  /** The last work to be put, or address to be detached. @type {Work | string | undefined} */
  #unfinished;

  /** @param {IDBDatabase} database */
  constructor(database) {
    this.#database = this.#watched(database);
  }

  /** @param {IDBDatabase} database */
  #watched(database) {
    database.onversionchange = () => {
      this.#isSuperseded = true;
      database.close();
    };
    return database;
  }

  static async open() {
    const store = new Store(await connect());
    await store.#finishNoted().catch(() => {});
    return store;
  }

  /**
   * A phone closes the connections of a page in the background, so a closed one is opened again.
   * @template Result
   * @param {IDBTransactionMode} mode
   * @param {(transaction: IDBTransaction) => Promise<Result>} use
   */
  async #transact(mode, use) {
    const begin = () => this.#database.transaction(["works", "current", "folders"], mode);
    let transaction;
    try {
      transaction = begin();
    } catch (error) {
      if (this.#isSuperseded) throw error;
      this.#database = this.#watched(await connect());
      transaction = begin();
    }
    return use(transaction);
  }

  /**
   * @param {(stores: Record<"works" | "current" | "folders", IDBObjectStore>) => unknown} change
   * @returns {Promise<void>}
   */
  #write(change) {
    return this.#transact(
      "readwrite",
      (transaction) =>
        new Promise((resolve, reject) => {
          const [works, current, folders] = ["works", "current", "folders"].map((name) =>
            transaction.objectStore(name),
          );
          transaction.oncomplete = () => resolve();
          transaction.onabort = () => reject(transaction.error);
          Promise.resolve(change({ works, current, folders })).catch(reject);
        }),
    );
  }

  /** Closing a page may abort its transactions, so the last change is journalled in localStorage, which is
   * synchronous. */
  noteUnfinished() {
    if (this.#unfinished) journal(JSON.stringify(this.#unfinished));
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
    journal();
  }

  /** @template Result @param {string} name @param {(store: IDBObjectStore) => IDBRequest<Result>} ask */
  #read(name, ask) {
    return this.#transact("readonly", (transaction) => resultOf(ask(transaction.objectStore(name))));
  }

  /** @param {string} id @returns {Promise<Work | undefined>} */
  work(id) {
    return this.#read("works", (store) => store.get(id));
  }

  /** @param {string} address */
  async workAt(address) {
    const id = await this.#read("current", (store) => store.get(address));
    return id ? this.work(id) : undefined;
  }

  /** @returns {Promise<Work[]>} */
  works() {
    return this.#read("works", (store) => store.getAll());
  }

  /** @param {string} folder @returns {Promise<StoredFile[] | undefined>} */
  files(folder) {
    return this.#read("folders", (store) => store.get(folder));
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
