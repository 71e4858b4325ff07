// Addresses such as `#/play?v=1&puzzle=…`. A browser sends no host what follows the `#`.

export const VIEWS = ["play", "set", "slide", "watch"] as const;
export type View = (typeof VIEWS)[number];

/** Later releases must go on reading links of this version. */
export const LINK_VERSION = "1";

/** What a link carries. `puzzle` is a text in any format that the library reads. */
export interface LinkFields {
  puzzle: string;
  [setting: string]: string;
}

export interface Route {
  view: View;
  version: string;
  fields: LinkFields | undefined;
}

export function readRoute(hash: string): Route {
  const [, name, query] = /^#\/?([^?]*)\??(.*)$/s.exec(hash) ?? [];
  const { v, puzzle, ...settings } = Object.fromEntries(new URLSearchParams(query));
  return {
    view: VIEWS.find((view) => view === name) ?? "play",
    version: v ?? LINK_VERSION,
    fields: puzzle === undefined ? undefined : { puzzle, ...settings },
  };
}

export function hashOf(view: View, fields?: LinkFields): string {
  if (fields === undefined) {
    return `#/${view}`;
  }
  return `#/${view}?${new URLSearchParams({ v: LINK_VERSION, ...fields }).toString()}`;
}

export function showInAddressBar(hash: string): void {
  // A large board's address takes long to set, and no move changes it.
  if (hash === location.hash) {
    return;
  }
  try {
    history.replaceState(null, "", hash);
  } catch {
    // Safari refuses if the address changes very often. The next change will catch up.
  }
}
