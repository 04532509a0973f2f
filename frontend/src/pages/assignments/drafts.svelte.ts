/**
 * A pupil's answers, saved as they are typed.
 *
 * Each save names the version that it replaces, so it cannot overwrite words that this tab has not
 * seen: the pupil is shown both instead. Until a save is confirmed, its words are also kept in the
 * browser, where the next visit finds them.
 */
import { ApiError, pause } from "../../api/client";
import type { Draft, Prompt, SavedDraft } from "./types";

const BLANK: Draft = { known: "", new: "", version: 0 };
const TYPING = 500; // milliseconds from a keystroke to its save
const RETRY = 1500;

const same = (a: Draft, b: Draft) => a.known === b.known && a.new === b.new;

export class Drafts {
  /** What the server last had, by item. */
  saved = $state<Record<number, Draft>>({});
  /** What has been typed since, with the version that it was typed over. */
  typed = $state<Record<number, Draft>>({});
  /** Why saving is held up, if it is. */
  trouble = $state("");

  private saving?: Promise<void>;
  private sending?: number;
  private readonly tab = Math.random().toString(36).slice(2);

  constructor(
    /** Names this person's assignment in `storage`. */
    private name: string,
    private storage: Storage | undefined,
    private send: (item: number, draft: Draft) => Promise<SavedDraft>,
    /** The work has been handed in elsewhere, or its time is up. */
    private onclosed: () => void,
  ) {}

  of(item: number): Draft {
    return this.typed[item] ?? this.saved[item] ?? BLANK;
  }

  /** The newer answer from elsewhere that stands in the way of what was typed here. */
  rival(item: number): Draft | undefined {
    const [typed, saved] = [this.typed[item], this.saved[item]];
    return typed && saved && typed.version < saved.version ? saved : undefined;
  }

  get unsaved(): number[] {
    return Object.keys(this.typed).map(Number);
  }

  get versions(): Record<number, number> {
    return Object.fromEntries(Object.entries(this.saved).map(([id, d]) => [id, d.version]));
  }

  /** Take in the server's drafts, and whatever an earlier visit left unsaved. */
  open(drafts: Record<number, Draft>) {
    for (const [key, left] of Object.entries(this.storage ?? {})) {
      const [name, item] = key.split(" ");
      if (name !== this.name || this.typed[Number(item)]) continue;
      this.storage?.removeItem(key);
      this.keep(Number(item), JSON.parse(left));
    }
    this.adopt(drafts);
  }

  adopt(drafts: Record<number, Draft>) {
    for (const [id, draft] of Object.entries(drafts)) {
      const item = Number(id);
      // What is on its way may be this very draft, and its own answer will say.
      if (item === this.sending || draft.version < (this.saved[item] ?? BLANK).version) continue;
      this.saved[item] = draft;
      if (this.typed[item] && same(this.typed[item], draft)) this.keep(item, undefined);
    }
  }

  type(item: number, prompt: Prompt, text: string) {
    this.keep(item, { ...this.of(item), [prompt]: text });
    void this.save(TYPING);
  }

  /** End a disagreement, by keeping what was typed here or by letting it go. */
  choose(item: number, mine: boolean) {
    const version = (this.saved[item] ?? BLANK).version;
    this.trouble = "";
    this.keep(item, mine ? { ...this.of(item), version } : undefined);
    void this.save();
  }

  /** Resolves once all that can be saved has been. */
  save(delay = 0): Promise<void> {
    return (this.saving ??= this.drain(delay).finally(() => (this.saving = undefined)));
  }

  private async drain(delay: number) {
    const next = () => this.unsaved.find((item) => !this.rival(item));
    for (await pause(delay); (this.sending = next()) !== undefined;) {
      const [item, sent] = [this.sending, { ...this.of(this.sending) }];
      const reply = await this.deliver(item, sent);
      this.sending = undefined;
      if (!reply) return this.onclosed();
      const { saved, version, ...words } = reply;
      this.saved[item] = { ...(saved ? sent : words), version };
      if (saved)
        this.keep(item, same(this.of(item), sent) ? undefined : { ...this.of(item), version });
      // A version that the server never had, as after a restored backup, is a disagreement too.
      else if (version <= sent.version) this.keep(item, { ...this.of(item), version: -1 });
      if (this.typed[item]) await pause(delay);
    }
  }

  /** The same words are sent until they are answered, as a lost answer may have been a yes. */
  private async deliver(item: number, draft: Draft) {
    for (; ; await pause(RETRY)) {
      try {
        const reply = await this.send(item, draft);
        this.trouble = "";
        return reply;
      } catch (error) {
        if (!(error instanceof ApiError)) throw error;
        const signedOut = [401, 403, 404].includes(error.status);
        this.trouble = signedOut ? "You seem to be signed out. Sign in again." : error.message;
        if (error.status === 409) return undefined;
      }
    }
  }

  private keep(item: number, draft: Draft | undefined) {
    const key = `${this.name} ${item} ${this.tab}`;
    if (draft) this.typed[item] = draft;
    else Reflect.deleteProperty(this.typed, item);
    try {
      if (draft) this.storage?.setItem(key, JSON.stringify(draft));
      else this.storage?.removeItem(key);
    } catch {
      // Storage is full. The words are still on the page, and leaving it asks first.
    }
  }
}
