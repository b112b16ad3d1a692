packages:
  - packages/*
  - examples
engineStrict: true
updateNotifier: false
allowBuilds:
  esbuild: false
catalog:
  zod: ^4.6.7
