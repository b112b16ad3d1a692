/** Whether a URL names this machine. Such a server needs no key and is never reached through a proxy. */
export function isLoopback(url: string): boolean {
  if (!URL.canParse(url)) return false;
  // The parser has already turned forms such as 127.1 and [0:0:0:0:0:0:0:1] into the usual ones.
  const host = new URL(url).hostname;
  return /^(localhost\.?|127(\.\d+){3}|0\.0\.0\.0|\[::1?\]|\[::ffff:7f[\da-f]{2}:[\da-f]+\])$/.test(host);
}
