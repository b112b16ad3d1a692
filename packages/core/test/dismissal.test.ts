import { expect, test } from "vitest";
import { findDismissal } from "../src/index.js";

const dismissal = {
  fingerprint: "0123456789abcdef",
  reason: "The cart is never empty",
  severity: "high",
  title: "Division by zero in averagePrice",
  rationale: "With an empty cart, cart.items.length is zero and totalPrice / cart.items.length is NaN.",
};
const quote = "const averagePrice = totalPrice / cart.items.length;";
const isDismissed = (fields, stored = dismissal) =>
  findDismissal({ ...dismissal, origin: "lens", quote, ...fields }, [stored]) === stored;

test.each([
  ["the same words", {}],
  ["a lower severity", { severity: "low" }],
  ["the same title", { rationale: "Nothing guards the denominator." }],
  [
    "other words",
    { title: "NaN for an empty cart", rationale: "This divides by zero when it has no items." },
  ],
])("an issue stays dismissed with %s", (_, fields) => {
  expect(isDismissed(fields)).toBe(true);
});

test.each([
  ["it is graver", { severity: "blocker" }],
  ["it is on other code", { fingerprint: "fedcba9876543210" }],
  [
    "it shares only the quoted code",
    {
      title: "averagePrice ignores quantities",
      rationale: "totalPrice / cart.items.length counts lines of the cart, not units.",
    },
  ],
  ["it is little but the quoted code", { title: "cart.items may be null", rationale: `See ${quote}` }],
])("an issue is raised when %s", (_, fields) => {
  expect(isDismissed(fields)).toBe(false);
});

test("the same words about another name in the quote are raised", () => {
  const about = (name) => ({ title: "Possibly undefined", rationale: `Nothing sets ${name} for a guest.` });
  const stored = { ...dismissal, ...about("totalPrice") };
  expect(isDismissed(about("totalPrice"), stored)).toBe(true);
  expect(isDismissed(about("cart"), stored)).toBe(false);
});

test("a check's issue, and an entry without words, go by the fingerprint alone", () => {
  const other = { title: "Another thing", rationale: "Wholly unlike it." };
  expect(isDismissed({ ...other, origin: "check" })).toBe(true);
  expect(isDismissed(other, { fingerprint: dismissal.fingerprint, reason: "By hand" })).toBe(true);
});
