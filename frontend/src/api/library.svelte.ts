/** The library as one person sees it, kept fresh while songs are being read. */
import { reason } from "../ui/toasts.svelte";
import { api, data, patiently, pause } from "./client";
import type { Job, LibraryListing, Piece } from "./types";

export interface Upload {
  name: string;
  job?: string;
  problem?: string;
}

export class Library {
  listing = $state.raw<LibraryListing>();
  uploads = $state<Upload[]>([]);

  /** Fetch the list, and go on doing so until the starter pieces are all there. */
  async load() {
    const { uploading } = await this.refresh();
    for (const job of uploading) {
      if (!this.uploads.some((upload) => upload.job === job.id)) {
        void this.track(job.label, async () => job);
      }
    }
    while (this.listing?.preparing) {
      await pause(300);
      await this.refresh();
    }
  }

  /** Resolves to the new piece, or to nothing if the upload failed or was cancelled. */
  upload(file: File): Promise<Piece | undefined> {
    return this.track(file.name, () => {
      const most = this.listing?.most_bytes ?? Infinity;
      if (file.size > most) throw new Error(`This file is over the limit of ${most >> 20} MB.`);
      const form = new FormData();
      form.set("file", file);
      return data(api.POST("/api/library", { body: form as never }));
    });
  }

  async dismiss(upload: Upload) {
    this.forget(upload);
    if (upload.job) await api.DELETE("/api/jobs/{job_id}", jobPath(upload.job)).catch(() => {});
  }

  async refresh() {
    return (this.listing = await patiently(() => data<LibraryListing>(api.GET("/api/library"))));
  }

  private forget(upload: Upload) {
    this.uploads = this.uploads.filter((other) => other !== upload);
  }

  private async track(name: string, start: () => Promise<Job>): Promise<Piece | undefined> {
    const upload: Upload = $state({ name });
    this.uploads.push(upload);
    try {
      let job = await start();
      upload.job = job.id;
      for (let wait = 60; job.state === "waiting"; wait = Math.min(wait * 1.5, 1000)) {
        await pause(wait);
        if (!this.uploads.includes(upload)) return void this.dismiss(upload);
        job = await patiently(() => data<Job>(api.GET("/api/jobs/{job_id}", jobPath(job.id))));
      }
      if (job.state === "failed") throw new Error(job.result);
      const { pieces } = await this.refresh();
      this.forget(upload);
      return pieces.find((piece) => piece.id === job.result);
    } catch (error) {
      upload.problem = reason(error);
    }
  }
}

function jobPath(id: string) {
  return { params: { path: { job_id: id } } };
}
