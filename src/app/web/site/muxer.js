/** @file The part of Mediabunny that is used. The build bundles it into this file. */
export {
  BufferTarget,
  CanvasSource,
  Mp4OutputFormat,
  Output,
  WebMOutputFormat,
  getFirstEncodableVideoCodec,
} from "mediabunny";
