/** The code of `browser/` as one script, which `pack-page.mjs` writes. */
declare const script: string;
export default script;
