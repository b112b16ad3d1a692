import { SETTINGS } from "./table.js";

/** The JSON Schema of `config.json`, as the text of its file. */
export function configSchema(): string {
  const properties = SETTINGS.map(([key, entry]) => {
    const note = entry.personal ? " Read from your own config folder, and ignored in a project's." : "";
    return [key, { description: entry.description + note, ...entry.kind.schema, default: entry.default }];
  });
  const schema = {
    $schema: "http://json-schema.org/draft-07/schema#",
    title: "vetdiff settings",
    type: "object",
    properties: { $schema: { type: "string" }, ...Object.fromEntries(properties) },
    additionalProperties: false,
  };
  // Lists of words go on one line, where formatters would put them.
  const text = JSON.stringify(schema, null, 2);
  return `${text.replace(/\[\n[\s\w",]+\]/g, (list) => list.replace(/\n */g, "").replaceAll(",", ", "))}\n`;
}
