/** Files that were chosen together: sending them a few at a time, and following their reading. */
import { customAlphabet } from "nanoid";

import { reason } from "../ui/toasts.svelte";
import { count } from "../words";
import { api, data, patiently, pause } from "./client";
import type { components } from "./schema";
import type { Piece } from "./types";

export type UploadView = components["schemas"]["UploadView"];
export type FileResult = components["schemas"]["FileResult"];

export interface Destination {
  collection?: string;
  /** Called with each of the first few songs, for a page that wants to use them at once. */
  onread?: (piece: Piece) => void;
}

const MOST_FILES = 5000;
const AT_ONCE = { files: 50, bytes: 2 << 20 };
const MOST_USED = 12;

// `crypto.randomUUID` is missing over plain HTTP.
const hex = customAlphabet("0123456789abcdef");
const uuid = () => [8, 4, 4, 4, 12].map(hex).join("-");

export class Upload {
  view: UploadView;
  sending = $state(false);
  problem = $state("");
  onread?: Destination["onread"];

  private following?: Promise<void>;
  private used: string[] = [];
  private cancelled = false;
  private changes = 0;

  constructor(
    view: UploadView,
    private onarrival: () => void,
  ) {
    this.view = $state.raw(view);
    if (view.reading) void this.follow();
  }

  static of(files: File[], onarrival: () => void): Upload {
    const view = {
      id: uuid(),
      title: titleOf(files),
      created: "",
      collection: null,
      unsent: files.length,
      reading: false,
      cancelled: false,
      files: { waiting: 0, added: 0, duplicate: 0, refused: 0 },
      songs: 0,
    };
    return new Upload(view, onarrival);
  }

  get busy() {
    return this.sending || this.view.reading;
  }

  get path() {
    return { path: { upload_id: this.view.id } };
  }

  /** Every request can be repeated, so a connection that drops loses and doubles nothing. */
  async send(files: File[], mostBytes: number, { collection, onread }: Destination) {
    [this.sending, this.onread] = [true, onread];
    const params = this.path;
    const warn = (event: Event) => event.preventDefault();
    addEventListener("beforeunload", warn);
    try {
      if (files.length > MOST_FILES) {
        throw new Error(`Choose up to ${count(MOST_FILES, "file")} at a time.`);
      }
      const body = { title: this.view.title, files: files.length, collection };
      await this.change(() => api.PUT("/api/uploads/{upload_id}", { params, body }));
      for (let first = 0; first < files.length && !this.cancelled;) {
        const some = firstFew(files.slice(first));
        const body = (await formOf(some, first, mostBytes)) as never;
        await this.change(() => api.POST("/api/uploads/{upload_id}/files", { params, body }));
        first += some.length;
      }
    } catch (error) {
      this.problem = reason(error);
    }
    removeEventListener("beforeunload", warn);
    this.sending = false;
    await this.follow();
  }

  /** Cancel, or carry on with the files that the server has. */
  async setReading(reading: boolean) {
    this.cancelled ||= !reading;
    const request = { params: this.path, body: { reading } };
    await this.change(() => api.PATCH("/api/uploads/{upload_id}", request));
  }

  /** Add the duplicates in one file, or in all. */
  async keepBoth(file?: FileResult) {
    const request = { params: this.path, body: { files: file && [file.id] } };
    await this.change(() => api.POST("/api/uploads/{upload_id}/keep", request));
  }

  async clear() {
    if (this.view.created) await api.DELETE("/api/uploads/{upload_id}", { params: this.path });
  }

  use(piece: Piece) {
    if (this.used.includes(piece.id)) return;
    this.used.push(piece.id);
    this.onread?.(piece);
  }

  private async change(call: () => Parameters<typeof data<UploadView>>[0]) {
    const view = await patiently(() => data<UploadView>(call()));
    this.changes += 1;
    this.show(view);
    void this.follow();
  }

  private show(view: UploadView) {
    const settled = ({ files }: UploadView) => files.added + files.duplicate;
    const news = view.songs !== this.view.songs || settled(view) !== settled(this.view);
    this.view = view;
    if (news) this.onarrival();
  }

  private follow() {
    return (this.following ??= this.poll()
      .catch((error) => void (this.problem = reason(error)))
      .finally(() => (this.following = undefined)));
  }

  private async poll() {
    const params = this.path;
    for (let wait = 60; this.busy; wait = Math.min(wait * 1.4, 1000)) {
      await pause(wait);
      const asked = this.changes;
      const view = await patiently(() =>
        data<UploadView>(api.GET("/api/uploads/{upload_id}", { params })),
      );
      if (asked === this.changes) this.show(view);
    }
    if (!this.onread || !this.view.created) return;
    const request = { params: { ...params, query: { limit: MOST_USED } } };
    const files = await data<FileResult[]>(api.GET("/api/uploads/{upload_id}/files", request));
    // Another file with the same notes may still differ, so the person chooses between those.
    for (const { piece, likeness } of files) {
      if (piece && (!likeness || likeness === "same file")) this.use(piece);
    }
  }
}

/** One file's name, a folder's, or else how many there are. */
function titleOf(files: File[]): string {
  const [top, ...others] = new Set(files.map(({ name }) => name.split("/")[0]));
  return (top?.trim() && !others.length ? top : count(files.length, "file")).slice(-120);
}

function firstFew(files: File[]): File[] {
  let bytes = 0;
  const fits = ({ size }: File, index: number) => (bytes += size) <= AT_ONCE.bytes || !index;
  return files.slice(0, AT_ONCE.files).filter(fits);
}

/** A file that cannot be sent goes empty, so that it is still listed among the results. */
async function formOf(files: File[], first: number, mostBytes: number): Promise<FormData> {
  const form = new FormData();
  form.set("first", String(first));
  for (const file of files) {
    const large = file.size > mostBytes;
    const content = large ? undefined : await file.arrayBuffer().catch(() => undefined);
    const problem = large
      ? `This file is over the limit of ${mostBytes >> 20} MB.`
      : "The browser could not open this file. It may have been moved.";
    form.append("files", new Blob(content ? [content] : []), "file");
    form.append("paths", file.name);
    form.append("problems", content ? "" : problem);
  }
  return form;
}
