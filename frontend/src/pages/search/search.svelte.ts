/** A search of the library that answers as it is typed, a page at a time. */
import { type Answer, answer } from "../../api/answer.svelte";
import { api, data } from "../../api/client";
import type { Piece } from "../../api/types";
import { followAddress, stated } from "./address.svelte";
import type { Query, Results } from "./types";

const [PAGE, LONGEST_PAGE] = [30, 100];

/** How many results of the present question to show. A new question starts again at one page. */
export class Paging {
  private asked = $state.raw({ question: "", count: PAGE });

  constructor(private question: () => unknown) {}

  get count() {
    return this.asked.question === JSON.stringify(this.question()) ? this.asked.count : PAGE;
  }

  more() {
    this.asked = { question: JSON.stringify(this.question()), count: this.count + PAGE };
  }
}

/** The first `count` results, in as few requests as the server allows. */
export function pagesOf<Page>(count: number, ask: (at: object) => Promise<Page>) {
  const pages = Array.from({ length: Math.ceil(count / LONGEST_PAGE) }, (_, n) => n * LONGEST_PAGE);
  const asked = pages.map((offset) =>
    ask({ offset, limit: Math.min(count - offset, LONGEST_PAGE) }),
  );
  return Promise.all(asked) as Promise<[Page, ...Page[]]>;
}

interface Options {
  inUrl?: boolean;
  /** What the person cannot change. It may be a getter. */
  fixed?: Query;
}

export class Search {
  query = $state<Query>({});
  readonly answer: Answer<Results, { query: Query; count: number; round: number }>;

  private paging = new Paging(() => this.whole);
  private round = $state(0);

  /** Make it while a component starts. */
  constructor(private options: Options = {}) {
    if (options.inUrl) followAddress(this.query, "q", ["sort"]);
    this.answer = answer<Results>()(
      () => ({ query: this.whole, count: this.paging.count, round: this.round }),
      async ({ query, count }) => {
        const pages = await pagesOf(count, (at) =>
          data<Results>(api.GET("/api/search", { params: { query: { ...query, ...at } } })),
        );
        // A song that arrives between two requests pushes another onto both pages.
        const byId = pages.flatMap(({ pieces }) => pieces.map((piece) => [piece.id, piece]));
        return { data: { ...pages[0], pieces: Object.values<Piece>(Object.fromEntries(byId)) } };
      },
    );
  }

  get pieces(): Piece[] {
    return this.answer.value?.pieces ?? [];
  }

  get total() {
    return this.answer.value?.total ?? 0;
  }

  get ready() {
    return Boolean(this.answer.value ?? this.answer.problem);
  }

  /** Whether words or a musical filter leave songs out. Where one is looking does not count. */
  get narrowed() {
    const { q, key, mode, metre, slowest, fastest } = this.query;
    return Boolean(q?.trim() || key || mode || metre || slowest || fastest);
  }

  more() {
    this.paging.more();
  }

  /** Ask again, as after an upload or a deletion. */
  refresh() {
    this.round++;
  }

  clear() {
    for (const name of ["q", "key", "mode", "metre", "slowest", "fastest"] as const) {
      this.query[name] = undefined;
    }
  }

  ids() {
    return data<string[]>(api.GET("/api/search/ids", { params: { query: this.whole } }));
  }

  private get whole(): Query {
    return stated({ ...this.query, ...stated(this.options.fixed ?? {}) });
  }
}
