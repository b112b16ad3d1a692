/** A WebAssembly file, compressed with Brotli and written in base64 by `pack-grammars.mjs`. */
declare const packed: string;
export default packed;
