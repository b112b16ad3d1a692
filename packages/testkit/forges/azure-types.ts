import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { need } from "./hosted.js";

const { resolve } = createRequire(import.meta.url);
const declarations = ["GitInterfaces", "GraphInterfaces", "common/VSSInterfaces"]
  .map((name) => readFileSync(resolve(`azure-devops-node-api/interfaces/${name}.d.ts`), "utf8"))
  .join("\n")
  .replace(/\/\*[\s\S]*?\*\//g, "");

/** Throws unless the value fits the type of that name in Microsoft's own client, with no field that it lacks. */
export function checkType(value: unknown, type: string, at = type): void {
  if (type.endsWith("[]")) {
    need(Array.isArray(value), `${at} is no array`);
    for (const item of value as unknown[]) checkType(item, type.slice(0, -2), at);
    return;
  }
  if (["string", "number", "boolean"].includes(type))
    return void need(typeof value === type, `${at} is no ${type}`);
  const members = new RegExp(`enum ${type} \\{([^}]*)`).exec(declarations)?.[1];
  if (members) return void need(new RegExp(`\\s${value} =`, "i").test(members), `${at} cannot be ${value}`);
  const fields = fieldsOf(type);
  for (const [key, inner] of Object.entries(need(value, `${at} is empty`)))
    checkType(inner, need(fields.get(key), `${at} has no ${key}`), `${at}.${key}`);
}

function fieldsOf(type: string): Map<string, string> {
  const pattern = new RegExp(`interface ${type}(?: extends (?:\\w+\\.)?(\\w+))? \\{([\\s\\S]*?)\\n\\}`);
  const [, parent, body = ""] = need(pattern.exec(declarations), `There is no type ${type}`);
  const own = [...body.matchAll(/(\w+)\??: (?:\w+\.)?([\w[\]]+);/g)].map(
    ([, name = "", inner = ""]) => [name, inner] as const,
  );
  return new Map([...(parent ? fieldsOf(parent) : []), ...own]);
}
