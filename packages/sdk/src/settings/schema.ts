import * as z from "zod/mini";
import { SETTINGS, settingsSchema } from "./table.js";

/** The JSON Schema of `config.json`, as the text of its file. */
export function configSchema(): string {
  const metadata = z.registry<Record<string, unknown>>();
  for (const [, { schema, description, personal }] of SETTINGS) {
    const note = personal ? " Read from your own config folder, and ignored in a project's." : "";
    metadata.add(schema, { description: description + note });
  }
  const file = z.strictObject({ $schema: z.optional(z.string()), ...settingsSchema.shape });
  metadata.add(file, { title: "vetdiff settings" });
  const text = JSON.stringify(z.toJSONSchema(file, { target: "draft-7", io: "input", metadata }), null, 2);
  // Lists of words go on one line, where formatters would put them.
  return `${text.replace(/\[\n[\s\w",]+\]/g, (list) => list.replace(/\n */g, "").replaceAll(",", ", "))}\n`;
}
