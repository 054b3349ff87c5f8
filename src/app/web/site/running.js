/** @file Starts what an element runs on. It is fetched apart from tarn.js, which can then show a picture without it. */
import { Display } from "./display.js";
import { Engine } from "./engine.js";
import { listenForKeys, readGamepad } from "./keys.js";
import { decodePhoto } from "./photo.js";
import { Pointers } from "./pointers.js";

const MAX_UNREAD = 6;

/**
 * @typedef {object} NoticeOptions
 * @property {string} [topic] it then stays until it is closed, or the topic is cleared
 * @property {string} [clears] a topic
 * @property {{ label: string, act: () => unknown }} [action]
 */

/**
 * What a running element is made of.
 * @typedef {object} Runtime
 * @property {import("./tarn.js").TarnWaterElement} element
 * @property {import("./autosave.js").Autosave | undefined} autosave only Tarn's own page has one
 * @property {ShadowRoot} root
 * @property {HTMLElement} stage
 * @property {HTMLCanvasElement} canvas
 * @property {Engine} engine
 * @property {Display} display
 * @property {Pointers} pointers
 * @property {import("./pointers.js").InputOptions} inputOptions
 * @property {number[]} stick the one on the screen: to the right, ahead and up
 * @property {(message: string, options?: NoticeOptions) => void} notify
 * @property {(NoticeOptions & { message: string })[]} unread for the controls to show
 * @property {AbortSignal} signal
 */

/**
 * @param {Pick<Runtime, "element" | "autosave" | "root" | "stage" | "signal">} shell
 * @param {Pick<import("./display.js").Listener, "afterFrame" | "wait" | "fail">} listener
 * @returns {Promise<Runtime>}
 */
export async function start(shell, listener) {
  const { element, autosave, stage, signal } = shell;
  /** @type {Runtime["unread"]} */
  const unread = [];
  /** @type {Runtime["notify"]} */
  function notify(message, options = {}) {
    if (unread.push({ message, ...options }) > MAX_UNREAD) unread.shift();
    element.dispatchEvent(new CustomEvent("notice", { detail: message }));
  }
  const engine = await Engine.create((message) => {
    if (message) notify(message, /without (a|its) texture/.test(message) ? { topic: "texture" } : {});
  });
  signal.throwIfAborted();
  engine.must("open", "", true);

  const canvas = document.createElement("canvas");
  canvas.setAttribute("role", "img");
  canvas.setAttribute("aria-label", "Water, which the mouse or a finger stirs");
  const isInUse = () => Boolean(autosave) || element.matches(":focus-within");
  /** @type {import("./pointers.js").InputOptions} */
  const inputOptions = { tool: "stir", hoverPresses: false, hasControls: false, isInUse };
  const stick = [0, 0, 0];
  const beforeFrame = () => engine.call("gamepad", ...readGamepad(stick, inputOptions.hasControls && isInUse()));
  const display = new Display(engine, canvas, stage, { ...listener, beforeFrame, notify }, signal);
  /** @param {string} name @param {(number | boolean | string)[]} values */
  function send(name, ...values) {
    display.wake();
    return display.isSuspended ? 0 : engine.call(name, ...values);
  }
  const pointers = new Pointers(canvas, stage, send, inputOptions, signal);
  listenForKeys(canvas, send, inputOptions, signal);
  stage.prepend(canvas);
  return { ...shell, canvas, engine, display, pointers, inputOptions, stick, notify, unread };
}

/** Fetches the picture that `src` names, and returns its path. @param {Engine} engine @param {string} address */
export async function fetchPhoto(engine, address) {
  const name = decodeURI(new URL(address, document.baseURI).pathname.split("/").pop() ?? "").slice(0, 80);
  const bytes = await decodePhoto(address).catch(() => {
    throw new Error(`${address.slice(0, 200)} could not be loaded as a picture. One from another site needs CORS.`);
  });
  const { fileStore } = engine;
  fileStore.evictUnused(engine.text("files_in_use"));
  return fileStore.write(fileStore.newFolder(), { name: name.replace(/[\r\n]/g, "_") || "picture", type: "", bytes });
}
