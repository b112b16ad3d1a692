import type { Forge, ForgeOptions } from "../forge.js";
export declare function createGitLab(options: ForgeOptions): Forge;
