// highlight.js's own types would bring the DOM's into every package, so the root tsconfig.json points here.
declare const core: { newInstance(): import("../src/text/languages.js").Engine };
export default core;
