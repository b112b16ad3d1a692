// The files of a small shop, and a faulty change to them.
export const BUG = "const total = price * 100; // 💶";
export const GUARD = "if (!user.isAdmin) throw new Error('no');";
export const lines = (...rows: string[]) => `${rows.join("\n")}\n`;

export const START = {
  "price.js": lines("const price = read();", "show(price);"),
  "admin.js": lines("const user = current();", GUARD, "wipe(user);"),
};
export const BUGGY = { "price.js": lines("const price = read();", BUG, "charge(total);", "show(price);") };
