import { formatBytes, makeVisible, type Preview, plural } from "@vetdiff/core";
import { oneLine } from "../wording.js";
import { createStyle, joinBlocks } from "./style.js";

/** The messages that a review would send, neither wrapped nor indented. */
export function formatPreview({ requests }: Preview, options: { color?: boolean } = {}): string {
  const { bold, cyan, dim } = createStyle(options).colors;
  let total = 0;
  const blocks = requests.flatMap(({ lens, messages }, index) => [
    [bold(`══ Request ${index + 1} of ${requests.length}: ${oneLine(lens)} ══`)],
    ...messages.map(({ role, content }) => {
      const bytes = Buffer.byteLength(content);
      total += bytes;
      return [
        cyan(`── ${oneLine(role)} (${formatBytes(bytes)}) ──`),
        makeVisible(content).replace(/\n$/, ""),
      ];
    }),
  ]);
  const size =
    requests.length > 0 ? `${plural(requests.length, "request")}, ${formatBytes(total)}` : "no requests";
  return joinBlocks([...blocks, [dim(`Preview: ${size}. Nothing was sent.`)]]);
}
