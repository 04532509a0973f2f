/** What this browser keeps between visits. It may be set to keep nothing. */
export function localStore(): Storage | undefined {
  try {
    return localStorage;
  } catch {
    return undefined;
  }
}
