/** A ranking as its page knows it, kept fresh while scores arrive. */
import { toasts } from "../ui/toasts.svelte";
import { api, data, patiently, pause } from "./client";
import type { components } from "./schema";
import type { Pair, Ranking, Row } from "./types";

type Schemas = components["schemas"];
type Call = Parameters<typeof data<Ranking>>[0];

const FILES_A_REQUEST = 20;

/** Start a ranking for a song's lead, or for another of its parts, and go there. */
export async function startRanking(song: string, part: number | null = null) {
  const { ref } = await data<Ranking>(api.POST("/api/rankings", { body: { song, part } }));
  location.assign(`/rankings/${ref}/`);
}

export class LiveRanking {
  view: Ranking;
  /** Files that have yet to reach the server. */
  unsent = $state.raw<File[]>([]);
  readonly path: { params: { path: { ref: string } } };

  private turn: Promise<unknown> = Promise.resolve();
  private following = false;

  constructor(initial: Ranking) {
    this.view = $state.raw(initial);
    this.path = { params: { path: { ref: initial.ref } } };
    void this.follow();
  }

  change(changes: Partial<Schemas["RankingChanges"]>) {
    const body = { title: null, shared: null, bars: null, scoring: null, ...changes };
    return this.ask(() => api.PATCH("/api/rankings/{ref}", { ...this.path, body }));
  }

  cancel() {
    this.unsent = [];
    return this.change({ scoring: false });
  }

  addSong(song: string, take: Schemas["SongCandidate"]["take"]) {
    const body = { song, take };
    return this.ask(() => api.POST("/api/rankings/{ref}/songs", { ...this.path, body }));
  }

  addChords(body: Schemas["ChordsCandidate"]) {
    return this.ask(() => api.POST("/api/rankings/{ref}/chords", { ...this.path, body }));
  }

  /** Sends a few at a time, so that the first are scored while the rest are on their way. */
  async addFiles(files: File[], mostBytes: number) {
    for (const { name } of files.filter(({ size }) => size > mostBytes)) {
      toasts.show(`${name} is over the limit of ${mostBytes >> 20} MB.`);
    }
    const mine = files.filter(({ size }) => size <= mostBytes);
    const left = () => mine.filter((file) => this.unsent.includes(file));
    this.unsent = [...this.unsent, ...mine];
    try {
      while (left().length) {
        let bytes = 0;
        const batch = left()
          .slice(0, FILES_A_REQUEST)
          .filter(({ size }) => (bytes += size) <= mostBytes);
        const form = new FormData();
        for (const file of batch) form.append("files", file);
        const request = { ...this.path, body: form as never };
        await this.ask(() => api.POST("/api/rankings/{ref}/files", request));
        this.unsent = this.unsent.filter((file) => !batch.includes(file));
      }
    } finally {
      this.unsent = this.unsent.filter((file) => !mine.includes(file));
    }
  }

  remove(row: Row) {
    const path = "/api/rankings/{ref}/candidates/{candidate_id}";
    return this.ask(() => api.DELETE(path, this.rowPath(row)));
  }

  correct(row: Row) {
    const path = "/api/rankings/{ref}/candidates/{candidate_id}/corrections";
    return this.ask(() => api.POST(path, this.rowPath(row)));
  }

  undoCorrections(row: Row) {
    const path = "/api/rankings/{ref}/candidates/{candidate_id}/corrections";
    return this.ask(() => api.DELETE(path, this.rowPath(row)));
  }

  pair(row: Pick<Row, "id">) {
    return data<Pair>(api.GET("/api/rankings/{ref}/candidates/{candidate_id}", this.rowPath(row)));
  }

  rowPath({ id }: Pick<Row, "id">) {
    return { params: { path: { ...this.path.params.path, candidate_id: id } } };
  }

  /** One request at a time, so that an older answer never replaces a newer one. */
  private ask(call: () => Call): Promise<void> {
    const answered = this.turn.then(async () => {
      this.view = await data<Ranking>(call());
      void this.follow();
    });
    this.turn = answered.catch(() => {});
    return answered;
  }

  private async follow() {
    if (this.following) return;
    this.following = true;
    try {
      for (let wait = 80; this.view.busy; wait = Math.min(wait * 1.4, 500)) {
        await pause(wait);
        await patiently(() => this.ask(() => api.GET("/api/rankings/{ref}", this.path)));
      }
    } catch {
      toasts.show("This ranking is no longer open to you.");
    }
    this.following = false;
  }
}
