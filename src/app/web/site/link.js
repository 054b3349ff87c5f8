/** @file Links as addresses. docs/web.md has the format. */

/** @typedef {import("./types.js").Link} Link */

const MAX_CHARACTERS = 65536;
const MAX_UNPACKED_BYTES = 262144;

/** Commands that come to more than this are compressed. */
const MAX_PLAIN_LENGTH = 400;

/** Tracking keys that mail and social sites add to URLs. autosave.js drops other unknown keys later. */
const TRACKER = String.raw`utm_\w+|\w*clid|mc_\w+|igsh\w*|_hs\w+|_gl?a?|mkt_tok|ref|ref_\w+|si|authuser`;

/** A shared link starts with OPENING and ends with CLOSING, so that truncation can be detected. */
const OPENING = "link";
const CLOSING = "end";

/** The canonical query string that identifies a starting point. @param {Link} link */
export function queryOf(link) {
  return new URLSearchParams(link.length > 0 ? link : { scene: "mesh" }).toString();
}

/** Some sites put their key after a second "?". @param {string} text */
const pairsIn = (text) => [...new URLSearchParams(text.slice(1).replace(new RegExp(`\\?(?=(${TRACKER})=)`, "g"), "&"))];

/** @param {BlobPart} bytes @param {CompressionStream | DecompressionStream} transform */
async function pass(bytes, transform) {
  const reader = new Blob([bytes]).stream().pipeThrough(transform).getReader();
  const pieces = [];
  for (let size = 0, next; !(next = await reader.read()).done;) {
    pieces.push(next.value);
    size += next.value.length;
    if (size > MAX_UNPACKED_BYTES)
      throw new RangeError(`it unpacks to over the limit of ${MAX_UNPACKED_BYTES >> 10} KB`);
  }
  return new Blob(pieces);
}

/** @param {string} text */
async function pack(text) {
  const bytes = new Uint8Array(await (await pass(text, new CompressionStream("deflate"))).arrayBuffer());
  const letters = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return letters.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** @param {string} packed */
async function unpack(packed) {
  try {
    const bytes = Uint8Array.from(atob(packed.replaceAll("-", "+").replaceAll("_", "/")), (letter) =>
      letter.charCodeAt(0),
    );
    return await (await pass(bytes, new DecompressionStream("deflate"))).text();
  } catch (error) {
    throw error instanceof RangeError ? error : new Error("it is damaged, or has been cut short");
  }
}

/** @param {URL | Location} address @returns {Promise<Link>} */
export async function readLink({ search, hash }) {
  if (search.length + hash.length > MAX_CHARACTERS)
    throw new Error(`it is over the limit of ${MAX_CHARACTERS} characters`);
  /** @type {Link} */
  const link = [];
  let unpacked = false;
  const pairs = [...pairsIn(search), ...pairsIn(hash.includes("=") ? hash : "")];
  const isMarked = pairs.some(([key, value]) => key === OPENING && value === "1");
  if (isMarked && !pairs.some(([key]) => key === CLOSING))
    throw new Error("it has been cut short. Ask for the whole of it");
  for (const [key, value] of pairs) {
    if (key === OPENING || key === CLOSING) continue;
    if (key !== "z") {
      if (!new RegExp(`^(${TRACKER})$`).test(key)) link.push([key, value.trim()]);
      continue;
    }
    if (unpacked) throw new Error("it may have only one z");
    unpacked = true;
    for (const line of (await unpack(value)).split("\n")) link.push(["do", line]);
  }
  return link;
}

/**
 * Commands go after the #, which is not sent to the host and so has none of its limits.
 * @param {Link} link
 * @param {string} page the address to start from
 */
export async function writeLink(link, page) {
  const address = new URL(page);
  const commands = link.filter(([key]) => key === "do");
  const text = commands.map(([, line]) => line).join("\n");
  const search = new URLSearchParams(link.filter(([key]) => key !== "do")).toString().replaceAll("%2C", ",");
  const hash = text.length > MAX_PLAIN_LENGTH ? `z=${await pack(text)}` : new URLSearchParams(commands).toString();
  const whole = `${search}${hash && "#"}${hash}`;
  return new URL(link.length > 1 ? `?${OPENING}=1&${whole}&${CLOSING}=1` : `?${whole}`, address).href;
}
