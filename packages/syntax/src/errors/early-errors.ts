import type { SourceFile } from "../source-file.js";
import type { SyntaxNode } from "../tree/node.js";
import type { SyntaxFault } from "./fault.js";

/** What the grammar accepts and the language's own compiler refuses. A new file may be meant for Python 2. */
export function earlyErrors({ root, language }: SourceFile, isNew: boolean): SyntaxFault[] {
  if (!root || root.hasError) return [];
  if (language === "python")
    return [
      ...root.descendantsOfType(["return_statement"]).flatMap(returnOutsideFunction),
      ...root.descendantsOfType(["parameters"]).flatMap(requiredAfterDefault),
      ...root
        .descendantsOfType(["print_statement"])
        .filter(({ text }) => /^print +["'\w]/.test(text))
        .map((node) => ({ ...faultAt(node, "`print` needs parentheses"), certain: !isNew })),
    ];
  return language === "javascript" || language === "typescript" || language === "tsx"
    ? redeclarations(root)
    : [];
}

function returnOutsideFunction(statement: SyntaxNode): SyntaxFault[] {
  for (let node = statement.parent; node; node = node.parent)
    if (node.type === "function_definition") return [];
  return [faultAt(statement, "`return` is outside a function")];
}

function requiredAfterDefault({ namedChildren }: SyntaxNode): SyntaxFault[] {
  let hasDefault = false;
  for (const parameter of namedChildren) {
    if (parameter.text.startsWith("*")) break;
    if (parameter.type.endsWith("default_parameter")) hasDefault = true;
    else if (hasDefault && ["identifier", "typed_parameter"].includes(parameter.type))
      return [faultAt(parameter, "a parameter without a default follows one with a default")];
  }
  return [];
}

/** A `const` or `let` that its block has declared already. */
function redeclarations(root: SyntaxNode): SyntaxFault[] {
  const declared = new Set<string>();
  const faults: SyntaxFault[] = [];
  for (const declaration of root.descendantsOfType(["lexical_declaration"])) {
    const { parent } = declaration;
    const block = parent?.type === "export_statement" ? parent.parent : parent;
    for (const declarator of declaration.namedChildren) {
      const name = declarator.childForFieldName("name");
      if (name?.type !== "identifier") continue;
      const key = `${block?.startIndex} ${block?.type} ${name.text}`;
      if (declared.has(key)) faults.push(faultAt(name, `\`${name.text}\` is declared twice`));
      declared.add(key);
    }
  }
  return faults;
}

function faultAt({ startPosition: { row } }: SyntaxNode, message: string): SyntaxFault {
  return { kind: "rule", line: row + 1, endLine: row + 1, message, certain: true };
}
