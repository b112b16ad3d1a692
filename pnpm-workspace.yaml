packages:
  - packages/*
  - examples
  - bench
engineStrict: true
updateNotifier: false
allowBuilds:
  esbuild: false
  msgpackr-extract: false
  tree-sitter-c: false
catalog:
  zod: ^4.6.7
