/** What every page needs of the library: its starters, and a way to upload. Search lists the rest. */
import { api, data, patiently, pause } from "./client";
import type { LibraryListing } from "./types";
import { type Destination, Upload, type UploadView } from "./upload.svelte";

export class Library {
  listing = $state.raw<LibraryListing>();
  /** The latest first. */
  uploads = $state.raw<Upload[]>([]);
  /** Rises whenever songs have arrived, for lists to be fetched again. */
  arrivals = $state(0);

  /** Fetch the list, and go on doing so until the starter pieces are all there. */
  async load() {
    await this.refresh();
    while (this.listing?.preparing) {
      await pause(300);
      await this.refresh();
      this.arrivals += 1;
    }
  }

  /** Show the uploads of earlier visits too. */
  async recall() {
    const views = await data<UploadView[]>(api.GET("/api/uploads"));
    const known = this.uploads.map(({ view }) => view.id);
    const earlier = views.filter(({ id }) => !known.includes(id));
    this.uploads = [...this.uploads, ...earlier.map((view) => new Upload(view, this.arrived))];
  }

  /** Resolves when the files have all been sent and read. */
  async upload(files: File[], destination: Destination = {}): Promise<Upload> {
    const upload = Upload.of(files, this.arrived);
    this.uploads = [upload, ...this.uploads];
    await upload.send(files, this.listing?.most_bytes ?? Infinity, destination);
    return upload;
  }

  /** Stop showing an upload on this page. */
  forget(upload: Upload) {
    this.uploads = this.uploads.filter((other) => other !== upload);
  }

  private async refresh() {
    this.listing = await patiently(() => data<LibraryListing>(api.GET("/api/library")));
  }

  private arrived = () => void (this.arrivals += 1);
}
