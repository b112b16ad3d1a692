/** What the page shows. It is kept after the `#`, so that the server needs no route for it. */
export interface Address {
  repository?: string;
  review?: string;
  issue?: string;
}

export function readAddress(hash: string): Address {
  const [, review, issue] = /^#\/reviews\/([\w.-]+)(?:\/([\w.-]+))?/.exec(hash) ?? [];
  return {
    repository: new URLSearchParams(hash.split("?")[1]).get("repository") ?? undefined,
    review,
    issue,
  };
}

export function hashOf({ repository, review, issue }: Address): string {
  const path = review ? `reviews/${review}${issue ? `/${issue}` : ""}` : "";
  return `#/${path}${queryOf(repository)}`;
}

export function queryOf(repository: string | undefined): string {
  return repository ? `?${new URLSearchParams({ repository })}` : "";
}
