import type { Document } from "yaml";

export interface YamlFault {
  /** Tells this fault from others, wherever it moves. */
  key: string;
  offset: number;
  message: string;
}

type Yaml = Pick<typeof import("yaml"), "visit" | "isAlias" | "isMap" | "isScalar">;

/** Null when the text is nested too deeply to tell. Aliases are never expanded, so a bomb costs nothing. */
export async function yamlFaults(text: string): Promise<YamlFault[] | null> {
  // The library is CommonJS, and in a bundle only its default export survives `import()`.
  const { default: yaml } = await import("yaml");
  try {
    // The library's own search for duplicates is quadratic.
    const documents = yaml.parseAllDocuments(text, {
      uniqueKeys: false,
      prettyErrors: false,
      schema: "failsafe",
    });
    const errors = documents.flatMap((document) => document.errors).sort((a, b) => a.pos[0] - b.pos[0]);
    if (errors.some(({ code }) => code === "RESOURCE_EXHAUSTION")) return null;
    const error = errors.find(
      ({ code, message }) => !code.startsWith("TAG_") && !/^Comments must/.test(message),
    );
    if (!error) return documents.flatMap((document) => faultsOfMeaning(yaml, document));
    if (isTolerated(text, error.message, error.pos[0])) return [];
    // After the colon the library quotes the file.
    return [
      { key: "syntax", offset: error.pos[0], message: error.message.split(/: |\n/)[0]?.slice(0, 100) ?? "" },
    ];
  } catch (error) {
    if (error instanceof RangeError) return null;
    throw error;
  }
}

/** Most readers let a quoted string or a bracketed list go on at any indentation, though the standard does not. */
function isTolerated(text: string, message: string, offset: number): boolean {
  if (/^Flow .* sufficiently indented/.test(message))
    return text.split(/[[{]/).length === text.split(/[\]}]/).length;
  const quote = /^Missing closing (["'])quote/.exec(message)?.[1];
  if (!quote) return false;
  const rest = text.slice(offset).replace(quote === '"' ? /\\./g : /''/g, "");
  const at = rest.indexOf(quote);
  return at >= 0 && /^[ \t]*(?:\r?\n|$|#)/.test(rest.slice(at + 1));
}

function faultsOfMeaning(yaml: Yaml, document: Document): YamlFault[] {
  const faults: YamlFault[] = [];
  const anchors = new Set<string>();
  const note = (message: string, name: string, offset = 0) =>
    faults.push({ key: `${message} ${name}`, offset, message: `${message} \`${name.slice(0, 60)}\`` });
  yaml.visit(document, {
    Node(_, node) {
      if (yaml.isAlias(node) && !anchors.has(node.source))
        note("no anchor is named", node.source, node.range?.[0]);
      if (node.anchor) anchors.add(node.anchor);
      const seen = new Set<string>();
      for (const { key } of yaml.isMap(node) ? node.items : []) {
        if (!yaml.isScalar(key) || key.tag || !key.source || key.source === "<<") continue;
        if (seen.has(key.source)) note("a mapping repeats the key", key.source, key.range?.[0]);
        seen.add(key.source);
      }
    },
  });
  return faults;
}
