/** @file The host page of the element. It keeps the URL, the history and the gallery in step with the scene. */
import { ask, find } from "./dialogs.js";
import { capitalised, iconButton, indicateOverflow } from "./dom.js";
import { Autosave } from "./autosave.js";
import { queryOf, readLink, writeLink } from "./link.js";
import { TarnWaterElement } from "./tarn.js";

/** @typedef {import("./types.js").Link} Link */

const gallery = find("nav", HTMLElement);
const tank = find("#tank", HTMLDialogElement);
const title = document.title;

/** What is on screen, and what the address bar says if that can be read. @type {Link | undefined} */
let shown;
/** @type {Link | undefined} */
let urlState;

/** @param {string} message */
const notify = (message) => autosave.runtime?.notify(message);

/** A link that is not in the gallery counts as its scene, and an experiment as the tank too. @param {Link} link */
function markGallery(link) {
  const { scene, toolbox } = autosave.runtime?.engine.state() ?? {};
  const tiles = [...document.querySelectorAll("a")].filter((tile) => tile.search);
  const exact = tiles.filter((tile) => tile.search === `?${queryOf(link)}`);
  const family = toolbox && scene === "mesh" ? "?preset=tank" : toolbox ? "?preset=lake" : `?scene=${scene}`;
  const marked = exact.some((tile) => gallery.contains(tile))
    ? exact
    : [...exact, ...tiles.filter((tile) => gallery.contains(tile) && tile.search === family)];
  for (const tile of tiles) tile.setAttribute("aria-current", String(marked.includes(tile)));
  marked.find((tile) => gallery.contains(tile))?.scrollIntoView({ block: "nearest", inline: "nearest" });
  document.title = link.length > 0 ? `${marked[0]?.textContent ?? capitalised(scene ?? "")} · Tarn` : title;
  // The tank and the lake have a bar of tools, and on a small screen need the gallery's room.
  if (toolbox && innerHeight < 800) showGallery(false);
}

/** @param {Link} link of what has come on screen @param {"pushState" | "replaceState"} how */
function show(link, how = "pushState") {
  shown = link;
  queueMicrotask(() => markGallery(link));
  if (urlState && queryOf(urlState) === queryOf(link)) return;
  urlState = link;
  history[how](null, "", link.length > 1 ? location.href : `?${queryOf(link)}`);
  if (link.length < 2) return;
  void writeLink(link, location.href).then(
    (address) => shown === link && history.replaceState(history.state, "", address),
  );
}

/** The water on screen stays, so its URL is restored. @param {unknown} error @param {Link} [link] @returns {Promise<void>} */
async function showError(error, link) {
  if (!(error instanceof Error)) throw error;
  if (
    link &&
    error.name === "HeavyLink" &&
    (await ask(`This link may freeze the page for a while: ${error.message}.`, "Open it anyway"))
  ) {
    return water.open(link, true).catch(showError);
  }
  if (shown) show(shown, "replaceState");
  else {
    show([], "replaceState");
    await water.open([]);
  }
  if (error.name !== "HeavyLink")
    autosave.runtime?.notify(`This link can't be opened: ${error.message}`, { topic: "link" });
}

/** @param {URL | Location} address */
async function go(address) {
  if (address === location) [urlState, autosave.requestedId] = [undefined, history.state?.work];
  const link = await readLink(address).catch(showError);
  if (!link) return;
  if (address === location) urlState = link;
  autosave.runtime?.notify("", { clears: "link" });
  await water.open(link).catch((/** @type {unknown} */ error) => showError(error, link));
  const action = { label: "Play", act: () => (water.paused = false) };
  if (water.paused) autosave.runtime?.notify("The water is paused.", { action });
}

const focusWater = () => autosave.runtime?.canvas.focus({ preventScroll: true });

const first = await readLink(location).catch((/** @type {Error} */ error) => error);
urlState = first instanceof Error ? [] : first;
const autosave = new Autosave(show);
autosave.requestedId = history.state?.work;
const water = new TarnWaterElement(urlState, autosave);
water.controls = true;

const scenes = iconButton("grid", "Scenes", () => showGallery(Boolean(gallery.hidden)));
/** @param {boolean} shown */
function showGallery(shown) {
  if (!shown && gallery.matches(":focus-within")) focusWater();
  gallery.hidden = !shown;
  scenes.setAttribute("aria-expanded", String(shown));
}
showGallery(innerHeight > 480);
indicateOverflow(gallery);

/** Imported ahead of time, since Safari allows clipboard writes only during the click itself. */
const shareModule = water.ready.catch(() => {}).then(() => import("./share.js"));
const sharing = iconButton("share", "Share", () =>
  shareModule
    .then(({ share }) => autosave.runtime && share(autosave.runtime))
    .catch((/** @type {Error} */ error) => notify(error.message)),
);
const tools = [sharing, scenes].map((tool) => Object.assign(tool, { slot: "tools" }));
water.append(find("h1", HTMLHeadingElement), gallery, ...tools);
document.body.prepend(water);
find("#unstarted", HTMLParagraphElement).remove();

/** @param {MouseEvent} event */
function onLinkClick(event) {
  const link = event.target instanceof Element && event.target.closest("a");
  if (!link || !link.search || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  if (link.hasAttribute("aria-haspopup")) return tank.showModal();
  tank.close();
  if (event.detail) focusWater();
  void go(new URL(link.href));
}
gallery.addEventListener("click", onLinkClick);
tank.addEventListener("click", onLinkClick);
gallery.addEventListener("wheel", ({ deltaY }) => gallery.scrollBy(deltaY, 0), { passive: true });
window.addEventListener("popstate", () => go(location));

const startResult = await water.ready.then(
  () => first,
  (/** @type {unknown} */ error) => error,
);
if (first instanceof Error) urlState = undefined;
if (startResult instanceof Error && autosave.runtime) await showError(startResult, urlState);
else if (water.paused) notify("The water is still, because you prefer reduced motion. Touch it to begin.");
