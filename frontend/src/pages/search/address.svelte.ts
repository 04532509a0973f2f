/** Keeps a search in the page's address, so that it survives a reload and Back undoes a step. */
import { untrack } from "svelte";
import { SvelteURLSearchParams } from "svelte/reactivity";

type Fields = Record<string, unknown>;

const FILTERS = "key mode metre slowest fastest collection whose show".split(" ");
const NUMBERS = ["slowest", "fastest", "first", "last"];

/** Without what is blank, so that equal searches look equal. */
export function stated<Query extends Fields>(query: Query): Query {
  const entries = Object.entries(query).filter(([, value]) => (value ?? "") !== "");
  return Object.fromEntries(entries) as Query;
}

export function link(path: string, query: Fields): string {
  const text = String(new SvelteURLSearchParams(stated(query) as Record<string, string>));
  return text ? `${path}?${text}` : path;
}

/** Call it while a component starts. Going on with the `typed` field is not a new step. */
export function followAddress(query: Fields, typed: string, others: string[]) {
  const names = [typed, ...others, ...FILTERS];
  const read = () => {
    const given = new SvelteURLSearchParams(location.search);
    for (const name of names) {
      const value = given.get(name) ?? undefined;
      query[name] = value && NUMBERS.includes(name) ? Number(value) || undefined : value;
    }
  };
  read();

  $effect(() => {
    addEventListener("popstate", read);
    return () => removeEventListener("popstate", read);
  });

  $effect(() => {
    const wanted = names.map((name) => [name, String(query[name] ?? "")] as const);
    untrack(() => {
      const before = Object.fromEntries(new SvelteURLSearchParams(location.search));
      const changed = wanted.filter(([name, value]) => value !== (before[name] ?? ""));
      if (!changed.length) return;
      const typing = before[typed] && changed.every(([name]) => name === typed);
      const address = link(location.pathname, { ...before, ...Object.fromEntries(changed) });
      history[typing ? "replaceState" : "pushState"](history.state, "", address + location.hash);
    });
  });
}
