/** @file Share gives a link that has been seen to open, or else says why not and offers a file. */
import { ask } from "./dialogs.js";
import { readLink, writeLink } from "./link.js";
import { saveSettings } from "./saving.js";

/** @param {import("./running.js").Runtime} runtime @param {import("./types.js").Link} link */
async function makeAddress({ engine }, link) {
  const address = await writeLink(link, location.href);
  const lines = (await readLink(new URL(address))).map((pair) => pair.join("\t"));
  engine.must("try_link", lines.join("\n"));
  return address;
}

/**
 * Safari allows clipboard writes only during the click itself, so the clipboard is given a promise.
 * @param {Promise<string>} text
 */
async function copy(text) {
  const blob = text.then((text) => new Blob([text], { type: "text/plain" }));
  blob.catch(() => {});
  if (globalThis.ClipboardItem) await navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })]);
  else await navigator.clipboard.writeText(await text);
}

/** @param {import("./running.js").Runtime} runtime */
export async function share(runtime) {
  const { link, omitted } = runtime.element.link();
  const making = makeAddress(runtime, link);
  const files = [...new Set(omitted)].join(", ");
  const isCopied =
    !files &&
    (await copy(making).then(
      () => true,
      () => false,
    ));
  const address = await making.catch((/** @type {Error} */ error) => error);
  if (isCopied) return runtime.notify("The link is copied.");
  const hasLink = typeof address === "string";
  const reason = files
    ? `A link can't carry ${files}, or what depends on that. Save a file, and send it together with ${files}.${hasLink ? " Or copy this link, which has the rest." : ""}`
    : hasLink
      ? "Copy this link."
      : `This is too much for a link: ${address.message}. Save a file, and send that. It opens here, under Open.`;
  if (await ask(reason, files || !hasLink ? "Save a file" : "", hasLink ? address : "")) saveSettings(runtime);
}
