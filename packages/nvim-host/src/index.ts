export { installNeovimPlugin, type NeovimInstallOptions, type NeovimInstallResult } from "./install.js";
