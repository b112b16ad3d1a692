import { makeVisible, type Preview } from "@vetdiff/core";
import { formatBytes, plural } from "@vetdiff/utils";
import { oneLine } from "../wording.js";
import { createStyle, joinBlocks, noteLines, type TextOptions } from "./style.js";

/** The messages that a review would send, neither wrapped nor indented. */
export function formatPreview({ requests, notices, hint }: Preview, options: TextOptions = {}): string {
  const style = createStyle(options);
  const { bold, cyan, dim } = style.colors;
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
    requests.length > 0
      ? `${plural(requests.length, "request")}, ${formatBytes(total)}`
      : `no requests${hint ? ` (${oneLine(hint)})` : ""}`;
  return joinBlocks([...blocks, noteLines(notices, style), [dim(`Preview: ${size}. Nothing was sent.`)]]);
}
