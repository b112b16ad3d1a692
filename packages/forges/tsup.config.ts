import { defineConfig } from "tsup";
import { notices } from "../../presets/notices.js";
import preset from "../../presets/tsup.js";

// Octokit is carried along, at the lockfile's versions. Whatever is pinned here, npm would give its inner packages
// the newest @octokit/request, whose content-type needs Node 22.
export default defineConfig({ ...preset, noExternal: [/^@octokit\//], esbuildPlugins: [notices()] });
