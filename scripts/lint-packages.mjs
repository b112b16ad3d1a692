// Runs publint in strict mode on what each published package would really hold.
import { publint } from "publint";
import { formatMessage } from "publint/utils";
import { listPackages } from "./lib/workspace.mjs";

const published = listPackages().filter(({ manifest }) => !manifest.private);

await Promise.all(
  published.map(async ({ name, dir }) => {
    const { messages: all, pkg } = await publint({
      pkgDir: dir,
      pack: "pnpm",
      strict: true,
      level: "warning",
    });
    // The CLI carries a copy of playwright-core, whose manifest is not ours to mend.
    const messages = all.filter((message) => !formatMessage(message, pkg)?.includes("dist/playwright/"));
    for (const message of messages) console.error(`packages/${name}: ${formatMessage(message, pkg)}`);
    if (messages.length > 0) process.exitCode = 1;
  }),
);
if (!process.exitCode) console.log(`${published.length} packages are fit to publish.`);
