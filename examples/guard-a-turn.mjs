// Runs a command as an agent's turn, rejects the hunks that have blocking issues, and accepts the rest.
//   node guard-a-turn.mjs <program> [arguments...]
import { spawnSync } from "node:child_process";
import { accept, changes, feedback, reject, review, snapshot } from "@vetdiff/sdk";

const [program = "", ...args] = process.argv.slice(2);

await snapshot();
spawnSync(program, args, { stdio: "inherit" });

const { verdict } = await review({ change: { kind: "turn" } });
if (verdict === "incomplete") throw new Error("Some files went unread, so every hunk stays pending.");

for (const file of (await changes()).files) {
  for (const hunk of file.hunks) {
    const blocking = hunk.issues.filter(({ severity }) => severity === "blocker" || severity === "high");
    const reason = blocking.map(({ title }) => title).join("; ");
    await (reason ? reject({ targets: [hunk.id], reason }) : accept({ targets: [hunk.id] }));
  }
}
console.log((await feedback()).prompt);
