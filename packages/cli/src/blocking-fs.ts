// Stands in for `node:fs/promises` in the bundle of the short commands. Nothing else waits on such a process,
// and loading that module and waking its threads costs more than the few small reads that they make.
import * as fs from "node:fs";

function promised<A extends unknown[], R>(work: (...args: A) => R): (...args: A) => Promise<R> {
  return async (...args) => work(...args);
}

export const { constants } = fs;
export const access = promised(fs.accessSync);
export const appendFile = promised(fs.appendFileSync);
export const chmod = promised(fs.chmodSync);
export const lstat = promised(fs.lstatSync);
export const mkdir = promised(fs.mkdirSync);
export const mkdtemp = promised(fs.mkdtempSync);
export const readdir = promised(fs.readdirSync);
export const readFile = promised(fs.readFileSync);
export const realpath = promised(fs.realpathSync.native);
export const rename = promised(fs.renameSync);
export const rm = promised(fs.rmSync);
export const stat = promised(fs.statSync);
export const unlink = promised(fs.unlinkSync);
export const writeFile = promised(fs.writeFileSync);

/** The part of a `FileHandle` that writes a file. */
export const open = promised((path: fs.PathLike, flags: string, mode?: number) => {
  const handle = fs.openSync(path, flags, mode);
  return {
    chown: promised((uid: number, gid: number) => fs.fchownSync(handle, uid, gid)),
    chmod: promised((bits: number) => fs.fchmodSync(handle, bits)),
    writeFile: promised((data: string | Uint8Array) => fs.writeFileSync(handle, data)),
    datasync: promised(() => fs.fdatasyncSync(handle)),
    close: promised(() => fs.closeSync(handle)),
  };
});
