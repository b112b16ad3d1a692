// Another tool's pre-push hook, with vetdiff as one of its steps. The hook itself is:
//   exec node own-pre-push.mjs "$@"
import { text } from "node:stream/consumers";
import { formatUpdate, prePush } from "@vetdiff/hook";

// Git gives its input once, so every step gets the same copy.
const input = await text(process.stdin);

if (/ refs\/heads\/wip\//.test(input)) {
  console.error("Branches under wip/ stay on your machine.");
  process.exit(1);
}

const { exit_code, updates, advice } = await prePush({
  input,
  remote: process.argv[2],
  lenses: ["security"],
});
for (const update of updates) console.error(formatUpdate(update));
for (const line of advice) console.error(line);
process.exitCode = exit_code;
