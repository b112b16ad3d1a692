import { faultAt, isNear, type ParseError, type SyntaxFault } from "../../errors/fault.js";
import type { ErrorRules, ParsedText } from "../../rules/errors.js";
import type { SyntaxNode } from "../../tree/node.js";

const MODULES = [
  /@[\w.]+!|= do \{|\|> |\b(?:import[ .](?:defer|source)\b|export type \*|export import |export (?!default|const|let|var)\w+(?: from|,))/,
  /["'] (?:with|assert) ?\{|\baccessor\b|\busing\b/,
  /\bas (?:as|class|function|delete|new|in|for|if|void|catch|switch|case|import|export|enum|null|true|false)\b/,
  /[{,] ?(?:type (?:as\b|[,}])|(?:null|true|false|class|function|delete|new|in|void|catch|enum) as )|^ ?type,?$/,
];
const FLOW = /@(?:no)?flow\b|^import type(?:of)? /m;
const JSX = [/(?<!&)&(?!&)(?!\w+;)|&&\w/, /(?:^| )(?:class|for|in|default)=["'{]/];
const TYPES = [
  /[<,] ?(?:in|out) \w|^ ?(?:in|out) \w/,
  /\bimport\(.*\)(?:\.\w+)*(?:[<>[]|$)|[>\]]`/,
  // A signature that follows another with no semicolon between them.
  /^ ?<(?:$|(?:const )?[A-Z]\w*(?:$|,| extends | = |>\())/,
  /\babstract override\b|\bkeyof readonly\b|\bunique\b(?! symbol)|\bglobal \{|\bexport default (?:async )?function ?[(<]/,
  /(?:^|[[{,;]) ?(?:\.\.\.)?(?:abstract|in|instanceof|symbol|any|string|number|object|boolean|unknown|never)\??:/,
];
// Flow's `function f(a: T)`, `(a): T =>`, `const a: T`, `extends A<T>` and `type T =`.
const TYPE_ANNOTATION =
  /(?:\bfunction\b[^(]*|= (?:async )?)\([\w\s,]*\w\??: |^[^?]*\): [^;]*(?:\{|=>)|\b(?:const|let|var) \w+: |\bextends [\w.]+<|^\s*(?:export )?(?:opaque |declare )?(?:type|interface|enum|declare) \w/;

// Anything that may be a type, so that what lacks all of it is plain JavaScript.
const MAY_BE_TYPED =
  /[:<?]|[\w)\]]!|\b(?:as|satisfies|type|typeof|declare|interface|implements|enum|namespace|module|abstract|private|public|protected|readonly|override|component|hook|match)\b/;
const foreignKeywords = "def func fn lambda raise elif except and or not int";

export const javascriptErrors: ErrorRules = {
  foreignKeywords,
  gaps: MODULES,
  isGap: (source, error) => FLOW.test(source.text.slice(0, 3000)) || isJsxGap(source, error),
  isDialect: ({ code }, declaration) =>
    declaration.some((line) => MAY_BE_TYPED.test(line)) &&
    code.some((line) => TYPE_ANNOTATION.test(line.slice(0, 400))),
  earlyErrors: redeclarations,
};

export const typescriptErrors: ErrorRules = {
  foreignKeywords,
  gaps: [...MODULES, ...TYPES],
  isGap: ({ code }, error) => isNear(code, error, [/^ ?<(?:$|[A-Z])/], 3),
  earlyErrors: redeclarations,
};

export const tsxErrors: ErrorRules = { ...typescriptErrors, isGap: isJsxGap };

function isJsxGap({ text, lines }: ParsedText, error: ParseError): boolean {
  return /<\/|\/>/.test(text) && isNear(lines, error, JSX, 0);
}

/** A `const` or `let` that its block has declared already. */
function redeclarations(root: SyntaxNode): SyntaxFault[] {
  return root
    .descendantsOfType(["program", "statement_block", "switch_case", "switch_default"])
    .flatMap((block) => {
      const declared = new Set<string>();
      return block.namedChildren
        .map((node) => (node.type === "export_statement" ? node.childForFieldName("declaration") : node))
        .flatMap((node) => (node?.type === "lexical_declaration" ? node.namedChildren : []))
        .flatMap((declarator) => {
          const name = declarator.childForFieldName("name");
          if (name?.type !== "identifier") return [];
          const isRepeated = declared.has(name.text);
          declared.add(name.text);
          return isRepeated ? faultAt(name, `\`${name.text}\` is declared twice`) : [];
        });
    });
}
