// Compares each package's built declarations with its api.md. With --write, brings the reports up to date.
import { spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { CompilerState, Extractor, ExtractorConfig, ExtractorLogLevel } from "@microsoft/api-extractor";
import { listPackages, root } from "./lib/workspace.mjs";

const write = process.argv.includes("--write");
const scratch = mkdtempSync(join(tmpdir(), "vetdiff-api-"));
const libraries = listPackages().flatMap(({ name, dir, manifest }) => {
  const types = manifest.exports?.["."]?.types;
  return types && !manifest.private ? [{ name, dir, entry: join(dir, types) }] : [];
});

try {
  // One compiler serves all packages, since starting it is most of the cost.
  /** @type {CompilerState | undefined} */
  let compilerState;
  for (const library of libraries) {
    const config = configFor(library);
    compilerState ??= CompilerState.create(config, {
      additionalEntryPoints: libraries.map(({ entry }) => entry),
    });
    settle(library, extract(config, compilerState, library.name));
  }
  if (!process.exitCode) console.log(`${libraries.length} API reports are up to date.`);
} finally {
  rmSync(scratch, { recursive: true, force: true });
}

/** @param {{ name: string, dir: string, entry: string }} library */
function configFor({ name, dir, entry }) {
  const compilerOptions = {
    target: "ES2023",
    module: "NodeNext",
    strict: true,
    skipLibCheck: true,
    types: ["node"],
  };
  const silent = { default: { logLevel: ExtractorLogLevel.None } };
  return ExtractorConfig.prepare({
    configObjectFullPath: undefined,
    packageJsonFullPath: join(dir, "package.json"),
    configObject: {
      projectFolder: dir,
      mainEntryPointFilePath: entry,
      newlineKind: "lf",
      // Without the source condition, other packages resolve to their declarations, as they do for users.
      compiler: { overrideTsconfig: { compilerOptions, files: [entry] } },
      apiReport: {
        enabled: true,
        reportFileName: name,
        reportFolder: scratch,
        reportTempFolder: join(scratch, "new"),
        // A type that an export mentions is part of the API even when it is not exported itself.
        includeForgottenExports: true,
      },
      messages: { extractorMessageReporting: silent, tsdocMessageReporting: silent },
    },
  });
}

/**
 * @param {ExtractorConfig} config
 * @param {CompilerState} compilerState
 * @param {string} name
 */
function extract(config, compilerState, name) {
  const { succeeded } = Extractor.invoke(config, {
    compilerState,
    localBuild: true,
    messageCallback(message) {
      message.handled = message.logLevel !== ExtractorLogLevel.Error;
    },
  });
  if (!succeeded) throw new Error(`Could not read the API of packages/${name}.`);
  // Whether something has a comment is no change to the API.
  return readFileSync(join(scratch, `${name}.api.md`), "utf8")
    .replace(/ \(undocumented\)$/gm, "")
    .replace(/^ *\/\/( @public)?\n/gm, "");
}

/**
 * @param {{ name: string, dir: string }} library
 * @param {string} report
 */
function settle({ name, dir }, report) {
  const path = join(dir, "api.md");
  const saved = existsSync(path) ? readFileSync(path, "utf8").replaceAll("\r\n", "\n") : undefined;
  if (saved === report) return;
  if (write) {
    writeFileSync(path, report);
    console.log(`Wrote packages/${name}/api.md`);
    return;
  }
  const problem = saved === undefined ? "is missing" : "does not match the code";
  console.error(`packages/${name}/api.md ${problem}. If the change is meant, run: npm run fix`);
  process.exitCode = 1;
  if (saved === undefined) return;
  const current = join(scratch, "api.md");
  writeFileSync(current, report);
  spawnSync("git", ["--no-pager", "diff", "--no-index", path, current], { cwd: root, stdio: "inherit" });
}
