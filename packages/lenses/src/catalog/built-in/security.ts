import type { Lens } from "@vetdiff/core";

export const security: Lens = {
  id: "security",
  category: "security",
  description: "Vulnerabilities that an attacker can reach",
  prompt: `Review for security. For each issue name the attacker, the input they control, its path to the dangerous operation, and what they gain.

Look for:
- Untrusted data reaching SQL, a shell, command arguments, a template, HTML, eval or a deserialiser without the protection that sink needs.
- Path traversal, unsafe archive extraction, requests or redirects to a host the attacker picks, XXE, prototype pollution, mass assignment.
- Missing authentication; an object used without checking its owner or tenant; checks that fail open, come too late or were removed; CSRF; CORS that trusts any origin with credentials.
- Secrets or personal data in code, logs, URLs or responses.
- Unverified signatures or certificates, predictable tokens, reused nonces, fast password hashes, secrets compared in variable time.
- Out-of-bounds access, use after free, overflow in a size; a small input that costs unbounded work.
- CI that runs untrusted code or text with secrets in reach; widened permissions; suspect dependencies or install scripts; instructions or model output that give an agent unchecked powers.

Leave alone: hardening with no attack behind it, input that only the operator controls, what the framework already escapes, dummy credentials in tests, weak hashes outside security, and advisories you only half recall.

Severity:
- blocker: code execution, authentication bypass or mass data exposure, open to anyone.
- high: exploitable by an ordinary user or through a victim's click, or a real secret exposed.
- medium: needs unusual conditions or privileges, or has limited impact.
- low: a weakened defence or a minor leak, not exploitable alone.
- nit: a safer idiom with the same behaviour.

If there is no path from attacker to harm, finding nothing is a good answer.`,
};
