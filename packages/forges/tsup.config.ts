import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { defineConfig } from "tsup";
import preset from "../../presets/tsup.js";

// Octokit is carried along, at the lockfile's versions. Whatever is pinned here, npm would give its inner packages
// the newest @octokit/request, whose content-type needs Node 22.
export default defineConfig({
  ...preset,
  noExternal: [/^@octokit\//],
  esbuildPlugins: [
    {
      name: "licenses",
      setup(build) {
        build.initialOptions.metafile = true;
        build.onEnd(({ metafile }) => writeLicenses(Object.keys(metafile?.inputs ?? {})));
      },
    },
  ],
});

function writeLicenses(inputs: string[]): void {
  const folders = inputs.flatMap((path) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path) ?? []);
  const texts = [...new Set(folders)].sort().flatMap((folder) =>
    readdirSync(folder)
      .filter((name) => /^licen[cs]e/i.test(name))
      .map(
        (name) => `${folder.split("node_modules/").at(-1)}\n\n${readFileSync(`${folder}/${name}`, "utf8")}`,
      ),
  );
  mkdirSync("dist", { recursive: true });
  writeFileSync("dist/LICENSES.txt", texts.join("\n\n"));
}
