import { faultAt, type SyntaxFault } from "../../errors/fault.js";
import type { ErrorRules } from "../../rules/errors.js";
import type { SyntaxNode } from "../../tree/node.js";
import { indentationFault } from "./indentation.js";

export const errors: ErrorRules = {
  foreignKeywords: "const let var function func fn new throw catch public private int",
  gaps: [
    /\b(?:type|def|class) \w+\[(?:.*[=*]|[^\]]*$)/,
    /\{[\w.]+:=|^ ?lazy (?:import|from) |(?:[=,[]|\breturn|\byield|\bin) ?\*[[("']|\bprint ?>>|\bexec ["']|`\w.*`/,
  ],
  isGap: ({ code }, { line, endLine }) =>
    dedentsInBrackets(code.slice(Math.max(0, line - 2), endLine + 1)) ||
    isInTypeParameters(code.slice(0, line)),
  structuralFault: ({ code }) => indentationFault(code),
  earlyErrors: (root, isNewFile) => [
    ...returnsOutsideFunctions(root),
    ...root.descendantsOfType(["parameters"]).flatMap(requiredAfterDefault),
    ...root
      .descendantsOfType(["print_statement"])
      .filter(({ text }) => /^print +["'\w]/.test(text))
      // A new file may be meant for Python 2.
      .map((node) => ({ ...faultAt(node, "`print` needs parentheses"), certain: !isNewFile })),
  ],
};

/** The grammar takes a line that follows an operator for the end of the block, if it is indented less. */
function dedentsInBrackets(code: readonly string[]): boolean {
  return code.some((text, index) => {
    const above = code[index - 1] ?? "";
    return (
      /(?:[-+*/%.|&=<>]|\b(?:and|or|not|in|if|else))$/.test(above.trimEnd().slice(-6)) &&
      text.search(/\S/) < above.search(/\S/)
    );
  });
}

/** Whether the last of these lines is in a list such as `class A[`, whose defaults the grammar lacks. */
function isInTypeParameters(code: readonly string[]): boolean {
  const nearest = code.slice(0, -1).findLast((text) => /^\s*(?:\]|(?:async def|def|class|type) )/.test(text));
  return /\w\[\s*$/.test(nearest?.slice(-400) ?? "");
}

function returnsOutsideFunctions(root: SyntaxNode): SyntaxFault[] {
  let functionEnd = 0;
  return root.descendantsOfType(["function_definition", "return_statement"]).flatMap((node) => {
    if (node.type === "function_definition") functionEnd = Math.max(functionEnd, node.endIndex);
    return node.startIndex < functionEnd ? [] : faultAt(node, "`return` is outside a function");
  });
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
