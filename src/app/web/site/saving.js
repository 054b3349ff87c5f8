/** @file What the user takes away: pictures, videos, scripts and heights. */
import { foldersIn, withoutFolders } from "./file_store.js";

/** @param {BlobPart} content @param {string} extension @param {string} type */
export function download(content, extension, type = "application/octet-stream") {
  const now = new Date();
  const stamp = new Date(now.getTime() - 60000 * now.getTimezoneOffset()).toISOString().slice(0, 19);
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([content], { type }));
  link.download = `tarn-${stamp.replace(/[-:]/g, "").replace("T", "-")}.${extension}`;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60000);
  return link.download;
}

/** @param {import("./engine.js").Engine} engine @param {string} path */
function downloadScript(engine, path) {
  const text = new TextDecoder().decode(engine.take(path));
  const name = download(withoutFolders(text), "tarn");
  return { name, advice: foldersIn(text).length > 0 ? " Keep the files that you opened beside it." : "" };
}

/** @param {import("./running.js").Runtime} runtime */
export function saveSettings({ engine, notify }) {
  engine.must("save_settings");
  const { name, advice } = downloadScript(engine, "/saved");
  notify(`Saved ${name}. Open it here${advice && ", with the files that you used,"} to get it back.`);
}

export class Saving {
  #runtime;
  /** @type {MediaRecorder | undefined} */
  #recorder;

  /** @param {import("./running.js").Runtime} runtime */
  constructor(runtime) {
    this.#runtime = runtime;
    const { signal, engine } = runtime;
    signal.addEventListener("abort", () => this.#recorder?.stop());
    window.addEventListener(
      "beforeunload",
      (event) => (this.filming || engine.state().recording) && event.preventDefault(),
      { signal },
    );
  }

  get filming() {
    return this.#recorder !== undefined;
  }

  screenshot() {
    const { display, canvas } = this.#runtime;
    if (this.filming) display.capture();
    else display.hold(true);
    canvas.toBlob((blob) => blob && download(blob, "png", blob.type));
    if (!this.filming) display.release();
  }

  async loop() {
    if (this.filming) throw new Error("Stop the video first.");
    const video = await (await import("./loop.js")).filmLoop(this.#runtime);
    if (video) this.#runtime.notify(`Saved ${download(video, video.type.slice("video/".length), video.type)}.`);
  }

  toggleVideo() {
    const { display, canvas } = this.#runtime;
    if (this.#recorder) return this.#recorder.stop();
    const kinds = ["video/mp4;codecs=avc1", "video/webm;codecs=vp9", "video/webm", "video/mp4"];
    const mimeType = kinds.find((kind) => globalThis.MediaRecorder?.isTypeSupported(kind));
    if (!mimeType) throw new Error("This browser can't record video. Save a recording, and `tarn render` will.");
    display.hold(false);
    const stream = canvas.captureStream();
    const recorder = new MediaRecorder(stream, { mimeType, videoBitsPerSecond: 12e6 });
    recorder.ondataavailable = ({ data }) => download(data, mimeType.includes("mp4") ? "mp4" : "webm", data.type);
    recorder.onstop = () => {
      for (const track of stream.getTracks()) track.stop();
      this.#recorder = undefined;
      display.release();
    };
    recorder.start();
    this.#recorder = recorder;
  }

  /** @param {boolean} on */
  record(on) {
    this.#runtime.engine.must("record", on);
    if (on) return this.#runtime.notify("Recording all that you do, from calm water.");
    const { name, advice } = downloadScript(this.#runtime.engine, "/recording");
    this.#runtime.notify(`Saved. Drop it here to replay it, or run: tarn ${name}${advice && `.${advice}`}`);
  }

  heights() {
    this.#runtime.engine.must("save_heights");
    download(this.#runtime.engine.take("/saved"), "npy");
  }
}
