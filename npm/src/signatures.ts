// What a file is, by how it starts, whatever its name says.

/** How much of a file `signatureOf` needs. */
export const HEAD_BYTES = 4096;

/** With the bytes read as Latin-1. The first that fits counts. */
const SIGNATURES = {
  picture: /^(\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF.{4}WEBP|.{4}ftyp(.{4}){0,8}avi[fs]|BM.{4}\0{4})/s,
  sound: /^(\0*(ID3[^ -~]|\xff[\xe0-\xfd])|OggS\0|fLaC|R(IFF|F64).{4}WAVE|.{4}ftyp(?!hei|mif1))/s,
  document: /^(%PDF-|\{\\rtf)/,
  "published story": /^<!doctype html>.*<main><lanista-story whole-page>/s,
  page: /^\s*<(!doctype html|html)\b/i,
  svg: /^\s*<(\?xml|!--|!doctype svg|svg)/i,
  "compiled story": /^\s*\{[^{[]*"inkVersion"/,
};

export type Signature = keyof typeof SIGNATURES;

export function signatureOf(bytes: Uint8Array): Signature | undefined {
  const head = bytes.subarray(0, HEAD_BYTES);
  const isUtf16 = head[0] === 0xff && head[1] === 0xfe;
  const text = isUtf16 ? new TextDecoder("utf-16le").decode(head) : String.fromCharCode(...head);
  const names = Object.keys(SIGNATURES) as Signature[];
  return names.find((name) => SIGNATURES[name].test(text.replace(/^\xef\xbb\xbf/, "")));
}
