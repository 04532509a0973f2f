/** Downloads by script, since a plain link shows neither a long wait nor the reason for a refusal. */
import { refusal, unreachable } from "./client";
import { outage } from "./outage.svelte";

export async function fetchFile(url: string) {
  const response = await outage.send(new Request(url)).catch(() => Promise.reject(unreachable()));
  if (!response.ok) throw await refusal(response);
  const link = document.createElement("a");
  link.href = URL.createObjectURL(await response.blob());
  link.download = filename(response.headers.get("Content-Disposition") ?? "");
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** Django quotes a name in ASCII, and percent-encodes any other. */
function filename(disposition: string): string {
  const [, quoted, encoded] = /filename(?:="(.*)"|\*=utf-8''(.*))/.exec(disposition) ?? [];
  return quoted?.replace(/\\(.)/g, "$1") ?? decodeURIComponent(encoded ?? "");
}
