import type { Definition } from "../outline/model.js";

/** How a language finds what a name means. */
export interface NameRules {
  /**
   * Where a top-level name can be used without an import.
   * - `module`: only in its own file.
   * - `folder`: in the files of its folder.
   * - `package`: in the files that declare the same package. Others import it by its full name.
   * - `namespace`: in the same namespace and those inside it. Others import the whole namespace.
   * - `headers`: wherever a header declares it. Its definition may be in another file.
   * - `global`: everywhere, and any file may reopen a class or a module.
   */
  scope?: "module" | "folder" | "package" | "namespace" | "headers" | "global";
  /** Names are followed for code context, but not surely enough for the checks of references and imports. */
  contextOnly?: true;
  /** What a bare name still means when the project does not define it. */
  builtIns?: string;
  /** Tells the built-in names that are too many to list. */
  isGlobal?(name: string): boolean;
  /** What joins the parts of a module's or a package's path, where code can write that path. */
  separator?: string;
  /** Code may write a module's path without importing it. */
  pathsNeedNoImport?: true;
  /** A changed line that may be part of an import of a file. Without it, new imports are not checked. */
  importLine?: RegExp;
  /** An import names a package, which is usually a folder, and never one file. */
  importsPackages?: true;
  /** An import may name a type's member, and fails to compile even when nothing uses it. */
  importsMembers?: true;
  /** `import *` makes a module's names usable bare. */
  wildcardImports?: true;
  /** `from a import b` may import the file of the module `a.b`. */
  importsSubmodules?: true;
  /** An indented import is in a function or an inline module, and binds nothing for the file. */
  inlineModules?: true;
  /** A macro may define any name that it is given. The group of `exportedAs` is a name that an attribute exports. */
  macros?: { keyword: string; exportedAs: RegExp };
  /** Removing an import is not checked: the name may still come from a prelude, a macro or an inner import. */
  skipRemovedImports?: true;
  /** Assigning to a bare name declares it: in a module, as a class's field, or as a function's local. */
  assignmentDeclares?: true;
  /** Text that keeps a file out of the build, so that it shares no names with its folder. */
  unbuiltFile?: RegExp;
  /** A line that makes names at run time, so that the file may have any. */
  dynamicNames?: RegExp;
  /** Without this, the language is not checked for names that nothing defines. */
  undefinedNames?: {
    /** A line that binds its names in a way that an outline does not list, or says that they may be absent. */
    alsoBinds: RegExp;
    /** The standard modules whose import is most often forgotten. */
    commonImports: string;
    /** The paths of files that can declare a global, such as a linter's settings. */
    declaringFiles: RegExp;
  };
  /** An imported file may also be found on a search path that the build sets. */
  searchPath?: true;
  /** A class is loaded by its name at run time, so its import need not lead to a file. */
  autoloads?: true;
  /** A function or a constant that its package lacks is looked for among the global ones. */
  globalFallback?: true;
  /** Only types stand at the top level, and a bare name means a method only when it is called. */
  methodsOnly?: true;
  /** A bare name may mean a member of the enclosing type. */
  implicitThis?: true;
  /** `a.b` is a call. */
  callsWithoutBrackets?: true;
  /** Every member is declared, and none is added at run time. */
  staticTypes?: true;
  /** A type's members may be defined in several files. */
  openTypes?: true;
  /** A class declares its methods, and another file may hold their bodies. */
  separateBodies?: true;
  /** A library can add methods to the project's types. */
  extensionMethods?: true;
  /** No outer class, extension or assignment elsewhere can supply a type's member. */
  ownMembersOnly?: true;
  /** Where a variable's type is written: `a: T`, `T a` or `a T`. */
  typePosition?: "colon" | "before" | "after";
  /** By custom, a function is named for the type that it creates, after this. */
  constructorPrefix?: RegExp;
  /** Whether a member is private, where it can be so without the keyword. `header` is its text up to its body. */
  isPrivate?(member: Definition, header: string): boolean;
  /** The types from which a type gets members, as they are written. Null when they cannot be known. */
  bases?(declaration: TypeDeclaration): string[] | null;
}

export interface TypeDeclaration {
  type: Definition;
  /** Its text up to its body. */
  header: string;
  /** The part of the header after the name, without type arguments. */
  afterName: string;
  /** The comma-separated items in the pattern's first group, matched against `afterName`. */
  listAfterName(pattern: RegExp): string[];
  /** The same, matched against each line of the type. */
  listInBody(pattern: RegExp): string[];
}

/** The `bases` of `class A : public B, C`. A generator may write another part of a partial class. */
export function basesAfterColon({ header, listAfterName }: TypeDeclaration): string[] | null {
  if (/\bpartial\b/.test(header)) return null;
  return listAfterName(/:(.*?)(?:\bwhere\b|$)/s).map((base) =>
    base.replace(/\b(?:public|protected|private|virtual)\b/g, ""),
  );
}

/** For an `importLine`: a line of names alone, from a list of imports that spans lines. */
export const NAME_LIST = "^[\\w$, \\t]+$";
