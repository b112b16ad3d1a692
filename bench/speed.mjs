// Times whole reviews against a scripted model. With PEER naming the `ocr` program of
// @alibaba-group/open-code-review, installed anywhere else, it times that on the same changes.
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { cleanUp, scratchDir, startModel } from "@vetdiff/testkit";
import { sampleChange } from "./sample-change.mjs";
import { forPeer, oneFinding, peerEnv } from "./scripted-answers.mjs";
import { BIN, timeInTurns } from "./timing.mjs";

const { PEER } = process.env;

const vetdiff = (/** @type {string[]} */ ...args) => [process.execPath, BIN, ...args];

/**
 * @param {string} what
 * @param {number} value
 * @param {number} limit
 * @param {string} unit
 */
function report(what, value, limit, unit) {
  console.log(`${what}: ${value.toFixed(2)} ${unit} (aim: at most ${limit})`);
  if (!(value <= limit)) process.exitCode = 1;
}

try {
  const [few, hundred, thousand] = [
    sampleChange({ changed: 3 }),
    sampleChange({ changed: 100 }),
    sampleChange({ changed: 1000 }),
  ];
  const [instant, slow, peerModel] = await Promise.all([
    startModel(oneFinding),
    startModel(async (request, index) => sleep(1000).then(() => oneFinding(request, index))),
    startModel(forPeer),
  ]);

  const env = { ...few.env, ...instant.env, ...peerEnv(peerModel.url) };
  const review = vetdiff("--format", "json");
  const emptyCache = (/** @type {{ dir: string }} */ { dir }) => ({
    cwd: dir,
    after: () => rmSync(join(dir, ".git/vetdiff/cache"), { recursive: true }),
  });
  const peer = PEER ? [PEER, "review", "--format", "json"] : [process.execPath, "-e", "0"];

  const ms = await timeInTurns(
    {
      node: { argv: [process.execPath, "-e", "0"] },
      help: { argv: vetdiff("--help") },
      few: { argv: review, ...emptyCache(few) },
      peerFew: { argv: peer, cwd: few.dir },
      hundred: { argv: review, cwd: hundred.dir },
      again: { argv: review, ...emptyCache(hundred) },
      peerHundred: { argv: peer, cwd: hundred.dir },
    },
    env,
    15,
  );
  console.log(`node -e 0: ${ms.node.toFixed(0)} ms. In times that:`);
  console.log(
    Object.entries(ms)
      .filter(([name]) => PEER || !name.startsWith("peer"))
      .map(([name, time]) => `${name} ${(time / ms.node).toFixed(1)}`)
      .join(", "),
  );
  report("--help", ms.help / ms.node, 1.7, "times node -e 0");
  if (PEER) {
    report("3 files", ms.few / ms.peerFew, 1, "of the peer's time");
    report("100 files", ms.hundred / ms.peerHundred, 1, "of the peer's time");
    report("100 files again", ms.again / ms.peerHundred, 0.7, "of the peer's time");
  } else {
    console.log("PEER is not set, so nothing is compared with it.");
  }
  const once = { again: { argv: review, cwd: hundred.dir } };
  await timeInTurns(once, env, 1);
  const asked = instant.requests.length;
  await timeInTurns(once, env, 1);
  report("100 files again", instant.requests.length - asked, 0, "requests");

  const fresh = [...review, "--no-cache"];

  const strict = { strict: { argv: [...fresh, "--profile", "strict", "--fail-on", "high"], cwd: few.dir } };
  const [atOnce, late] = [
    await timeInTurns(strict, env, 5),
    await timeInTurns(strict, { ...env, ...slow.env }, 5),
  ];
  report("Seven lenses, with a model that takes 1 s", (late.strict - atOnce.strict) / 1000, 1.5, "s more");

  const [probe, peak] = [join(scratchDir(), "peak.cjs"), join(scratchDir(), "peak")];
  writeFileSync(
    probe,
    `process.on("exit", () => require("fs").writeFileSync(${JSON.stringify(peak)}, String(process.resourceUsage().maxRSS)));`,
  );
  const large = await timeInTurns(
    {
      hundred: { argv: fresh, cwd: hundred.dir },
      thousand: { argv: [process.execPath, "-r", probe, ...fresh.slice(1)], cwd: thousand.dir },
    },
    env,
    3,
  );
  report("1,000 files", large.thousand / large.hundred, 10, "times 100");
  report("1,000 files", Number(readFileSync(peak, "utf8")) / 1024, 400, "MB at the peak");
} finally {
  await cleanUp();
}
