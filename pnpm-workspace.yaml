packages:
  - packages/*
  - examples
  - bench
engineStrict: true
updateNotifier: false
allowBuilds:
  "@tree-sitter-grammars/tree-sitter-kotlin": false
  esbuild: false
  msgpackr-extract: false
  tree-sitter-c: false
catalog:
  zod: ^4.6.7
packageExtensions:
  # It parses through the compiler's JavaScript API, which TypeScript 7 does not have.
  dependency-cruiser:
    dependencies:
      typescript: 5.9.3
