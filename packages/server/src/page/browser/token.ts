const KEY = "vetdiff-token";

/** Moves a token from the address to this tab's storage, so that no bookmark or copied link holds it. */
export function takeToken(): void {
  const token = new URLSearchParams(location.hash.slice(1)).get("token");
  if (token === null) return;
  setToken(token);
  history.replaceState(null, "", `${location.pathname}#/`);
}

export function getToken(): string {
  return sessionStorage.getItem(KEY) ?? "";
}

/** Takes a token, or the whole address that holds one. */
export function setToken(text: string): void {
  const token = new URLSearchParams(text.split("#")[1]).get("token") ?? text;
  // Anything else would make `fetch` throw, which would look like a server that is down.
  sessionStorage.setItem(KEY, token.replace(/[^!-~]/g, ""));
}

/** Lets a link work in a new tab: that tab asks those that are open. */
export function shareToken(onReceived: () => void): void {
  const channel = new BroadcastChannel(KEY);
  channel.onmessage = ({ data }: MessageEvent<unknown>) => {
    if (data === null && getToken()) channel.postMessage(getToken());
    if (typeof data !== "string" || getToken()) return;
    setToken(data);
    onReceived();
  };
  if (!getToken()) channel.postMessage(null);
}
