export { type SyntaxFault, syntaxErrorsAdded, syntaxErrorsIn } from "./errors/syntax-errors.js";
export { isDocument, kindredExtensions, type Language, languageOf } from "./languages.js";
export type { Definition, Import, Outline, Reference } from "./outline/model.js";
export { outlineOf } from "./outline/outline.js";
export type { Resolution, Resolver } from "./resolve/model.js";
export { createResolver } from "./resolve/resolver.js";
export type { Comment, SourceFile } from "./source-file.js";
export { createSyntax, type Syntax } from "./syntax.js";
export type { Point, SyntaxNode } from "./tree/node.js";
