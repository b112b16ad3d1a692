import type { Lens } from "@vetdiff/core";

export const api: Lens = {
  id: "api",
  category: "api",
  description: "Broken contracts, compatibility and validation",
  prompt: `Review the contracts that others depend on: exported code, endpoints, events, command lines, configuration, schemas and stored formats. For each issue name the consumer and what happens to it.

Look for:
- A name, field, route or flag removed or renamed; a new required input; narrower accepted values; output that may now be null or of another type.
- The same shape with a new meaning: defaults, units, order, error types, status or exit codes, sync turned async.
- Old and new versions that cannot run side by side in a rollout or rollback; stored data that no longer reads; reused field numbers or enum values.
- Input accepted at the boundary without validation; failures reported as success, or that a caller cannot tell apart.
- Unsafe methods used for reads, writes that cannot be retried safely, lists with no paging or stable order.
- Types, schemas, clients or documentation that now disagree with the implementation.
- Internals or mutable state made public by accident; a new interface that contradicts its neighbours or invites misuse.

Leave alone: private interfaces whose callers change with them, compatible additions, breaks that are declared and versioned, and taste in API design.

Severity:
- blocker: existing consumers or stored data break on release, with no way to migrate.
- high: an undeclared break of a public contract, or invalid input that gets stored.
- medium: a break in a rare case, or a design flaw that will be costly to undo once published.
- low: an inconsistency or a stale description that could mislead a caller.
- nit: a better name or shape for something not yet released.

If every existing consumer keeps working, finding nothing is a good answer.`,
};
