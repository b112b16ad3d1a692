import type { Language } from "../languages.js";
import { flatten } from "./flatten.js";
import { parserFor } from "./grammars.js";
import type { NodeTable } from "./table.js";

const FILE_MS = 3000;

/** A text's tree, or the reason why it has none. */
export type Parse = (text: string) => NodeTable | string;

export async function loadGrammar(language: Language): Promise<Parse> {
  const { parser, memory, types, fields } = await parserFor(language);
  return (text) => {
    const started = Date.now();
    try {
      const tree = parser.parse(text, null, {
        progressCallback: () => Date.now() - started > FILE_MS,
      });
      if (!tree) {
        parser.reset();
        return "parsing it took too long";
      }
      try {
        return {
          rows: flatten(memory(), Reflect.get(tree, 0), tree.rootNode.descendantCount),
          types,
          fields,
        };
      } finally {
        tree.delete();
      }
    } catch {
      // A grammar's scanner can trap on odd input. That costs this file its tree, and no other.
      parser.reset();
      return "the parser could not read it";
    }
  };
}
