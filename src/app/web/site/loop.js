/** @file Films exactly one period of the water, a frame at a time, however long each takes. */
import { button, make } from "./dom.js";
import {
  BufferTarget,
  CanvasSource,
  Mp4OutputFormat,
  Output,
  WebMOutputFormat,
  getFirstEncodableVideoCodec,
} from "./muxer.js";

const BITS_A_SECOND = 12e6;
const USUAL_FRAMES_A_SECOND = 30;

/** @param {import("./running.js").Runtime} runtime @param {(fraction: number) => boolean} onProgress */
async function encode({ engine, display, canvas }, onProgress) {
  const { loopSteps, stepsPerSecond } = engine.state();
  const usualStride = Math.max(Math.round(stepsPerSecond / USUAL_FRAMES_A_SECOND), 1);
  const stride = loopSteps % usualStride ? 1 : usualStride;
  const [frames, frameRate] = [loopSteps / stride, stepsPerSecond / stride];
  const { width, height } = canvas;
  const codec = await getFirstEncodableVideoCodec(["avc", "vp9", "vp8"], { width, height, bitrate: BITS_A_SECOND });
  if (!codec) throw new Error("This browser can't make the video here. Save the settings, and `tarn render` will.");
  const format = codec === "avc" ? new Mp4OutputFormat({ fastStart: "in-memory" }) : new WebMOutputFormat();
  const output = new Output({ format, target: new BufferTarget() });
  const source = new CanvasSource(canvas, { codec, bitrate: BITS_A_SECOND });
  output.addVideoTrack(source, { frameRate });
  try {
    await output.start();
    for (let frame = 0; frame < frames; frame++) {
      if (!onProgress(frame / frames)) return undefined;
      engine.must("step", stride);
      display.capture();
      await source.add(frame / frameRate, 1 / frameRate);
      await new Promise((resolve) => setTimeout(resolve));
    }
    await output.finalize();
  } finally {
    if (output.state === "started") await output.cancel();
  }
  return new Blob([output.target.buffer ?? ""], { type: format.mimeType });
}

/** Gives nothing if the user cancels. @param {import("./running.js").Runtime} runtime */
export async function filmLoop(runtime) {
  const { engine, display, root, signal } = runtime;
  const progress = make("progress", { value: "0" });
  const cancel = button({ class: "chip" }, () => dialog.close(), "Cancel");
  const dialog = make(
    "dialog",
    { class: "busy" },
    make("label", {}, "Making the loop, frame by frame", progress),
    cancel,
  );
  root.querySelector(".frame")?.append(dialog);
  dialog.showModal();
  engine.call("leave");
  display.isSuspended = true;
  try {
    display.hold(true);
    const revision = engine.call("revision");
    return await encode(runtime, (fraction) => {
      progress.value = fraction;
      if (engine.call("revision") !== revision) throw new Error("The water changed, so the loop would not join up.");
      return dialog.open && !signal.aborted;
    });
  } finally {
    dialog.close();
    dialog.remove();
    display.release();
  }
}
