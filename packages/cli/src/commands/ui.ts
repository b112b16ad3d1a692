import { getReview } from "@vetdiff/sdk";
import { exitCodeOf, type Host } from "../host.js";
import { printReview } from "../output.js";
import { reviewOptionsOf } from "../review-flags.js";
import { changeOf, reviewCommand } from "./review.js";

type UiFlags = Parameters<typeof reviewCommand>[1] & { resume?: string };

/** Opens the terminal interface. Where nobody could use it, this prints the report and never loads it. */
export async function uiCommand(host: Host, flags: UiFlags): Promise<number> {
  const { resume, files } = flags;
  const options = reviewOptionsOf(host, flags);
  const wanted = flags.format === "text" && !flags.preview;
  if (wanted && host.stdout.isTTY && host.env.TERM !== "dumb" && host.stdin().isTTY) {
    const change = await changeOf(host, flags);
    return (await import("./open-ui.js")).openUi(host, { ...options, change, files, resume });
  }
  if (resume === undefined) return reviewCommand(host, flags);
  const saved = await getReview({ ...host, id: resume });
  printReview(host, saved, flags);
  return exitCodeOf(saved);
}
