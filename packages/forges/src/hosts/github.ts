import type { Forge, ForgeOptions } from "../forge.js";
export declare function createGitHub(options: ForgeOptions): Forge;
