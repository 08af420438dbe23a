// Small pictures and sounds that a browser can really decode.
import { deflateSync, gzipSync } from "node:zlib";

function chunk(name, data) {
  const body = Buffer.concat([Buffer.from(name), data]);
  // A gzip file ends with the CRC of its content, which is the one that PNG wants, and then its length.
  const check = Buffer.from(gzipSync(body).subarray(-8, -4)).reverse();
  const length = Buffer.alloc(4);
  length.writeUInt32BE(data.length);
  return Buffer.concat([length, body, check]);
}

/** A grey PNG. */
export function picture(width, height) {
  const header = Buffer.alloc(13);
  header.writeUInt32BE(width);
  header.writeUInt32BE(height, 4);
  header[8] = 8;
  const rows = Array.from({ length: height }, () => [0, ...Array(width).fill(110)]);
  const parts = [
    chunk("IHDR", header),
    chunk("IDAT", deflateSync(Buffer.from(rows.flat()))),
    chunk("IEND", Buffer.alloc(0)),
  ];
  return Buffer.concat([Buffer.from("89504e470d0a1a0a", "hex"), ...parts]);
}

/** A silent WAV. */
export function sound(seconds) {
  const RATE = 8000;
  const file = Buffer.alloc(44 + RATE * seconds, 128);
  file.write("RIFF....WAVEfmt ");
  const words = [
    [4, file.length - 8],
    [16, 16],
    [20, 0x10001],
    [24, RATE],
    [28, RATE],
    [32, 0x80001],
    [40, RATE * seconds],
  ];
  for (const [at, value] of words) file.writeUInt32LE(value, at);
  file.write("data", 36);
  return file;
}
