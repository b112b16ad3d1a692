// A module of its own, so that a bundle loads the YAML parser only where there is a custom lens or profile.
export { parseLens, parseProfile } from "@vetdiff/lenses";
