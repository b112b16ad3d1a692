import type { Forge, ForgeOptions } from "../forge.js";
export declare function createAzure(options: ForgeOptions): Forge;
