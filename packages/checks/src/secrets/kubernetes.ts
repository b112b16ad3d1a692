import { findAllValues } from "./credential-files.js";
import type { Secret } from "./secret.js";
import { isPlaceholder } from "./values.js";

const IS_SECRET = /^[ \t-]{0,80}"?kind"?: ?["']?Secret\b/m;
/** `data:` and the lines that are indented further. */
const DATA = /^( {0,80})"?(?:data|stringData)"?:(.*(?:\r?\n(?:\1 .*|\r?(?=\n))){0,5000})/dgm;

/** Every value in the data of a Kubernetes Secret, in YAML or JSON. */
export function* findKubernetesSecrets(text: string): Generator<Secret> {
  if (!IS_SECRET.test(text)) return;
  let offset = 0;
  for (const document of text.split(/^(?=---)/m)) {
    for (const data of IS_SECRET.test(document) ? document.matchAll(DATA) : []) {
      const [from, to] = data.indices?.[2] ?? [];
      for (const { start, end, hideElsewhere = [] } of findAllValues(document, from, to)) {
        const value = document.slice(start, end);
        if (value.startsWith("#") || isPlaceholder(value)) continue;
        const confidence = hideElsewhere.length > 0 ? "likely" : "possible";
        yield { start: offset + start, end: offset + end, kind: "credential", confidence, hideElsewhere };
      }
    }
    offset += document.length;
  }
}
