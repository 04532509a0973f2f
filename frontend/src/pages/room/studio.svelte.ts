/** One person's seat in a room: what they are looking at, what they may do, and how to do it. */
import { createContext } from "svelte";

import { api, data, patiently, pause } from "../../api/client";
import { roomPath } from "../../api/rooms";
import type { Arrangement, Change, FragmentCards, Kind, Mix, Room, Source } from "../../api/types";
import { attempt, toasts } from "../../ui/toasts.svelte";
import type { BarRange } from "../../views/annotations";
import { between, inOrder, put } from "./changes";
import { Connection } from "./connection.svelte";
import type { Channel, RoomChanges, Section, Track } from "./types";

const NOTHING: Arrangement = { shelf: {}, sections: {}, swing: 0, one_mode: false, mixer: {} };
const NO_SECTION: Section = {
  ...{ name: "", position: 0, repeats: 1, priority: [] },
  ...{ slots: {}, parts: {}, chords: {}, lyrics: {} },
};

const BREATH = 15; // milliseconds between fetches of the room, for each member

export class Studio {
  room: Room;
  connection: Connection;
  cards = $state.raw<Record<string, FragmentCards>>({});
  /** The bars selected on the piano roll, numbered through the song. */
  bars = $state.raw<BarRange>();
  /** The card being dragged from the shelf. */
  dragging = $state.raw<{ kind: Kind; source: Source }>();

  private chosen = $state("");
  private fetching = $state(false);
  private fetches = 0;
  private stale = false;
  private refreshing = false;

  constructor(room: Room) {
    this.room = $state.raw(room);
    this.connection = new Connection(room, () => this.refresh());
    $effect(() => {
      if (this.wanted && !this.fetching && this.connection.status === "online")
        void this.fetchCards(this.wanted);
    });
    $effect(() => {
      if (this.sectionId === this.chosen) return;
      const last = this.state.entries.at(-1);
      const byAnother = this.chosen && !(this.chosen in (this.state.stored?.sections ?? {}));
      if (byAnother && last && last.author !== room.you) toasts.show(`${last.name} ${last.words}.`);
      this.chosen = this.sectionId; // so that the choice stays when sections are reordered
    });
  }

  get state() {
    return this.connection.state;
  }
  get path() {
    return roomPath(this.room.id);
  }
  get hosting() {
    return this.room.standing === "owner";
  }

  arrangement = $derived.by(() => this.state.arrangement ?? NOTHING);
  shelf = $derived(inOrder(this.arrangement.shelf, (position) => position).map(([song]) => song));
  sections = $derived(inOrder(this.arrangement.sections, ({ position }) => position));
  sectionId = $derived(
    this.chosen in this.arrangement.sections ? this.chosen : (this.sections[0]?.[0] ?? ""),
  );
  section = $derived(this.arrangement.sections[this.sectionId] ?? NO_SECTION);
  /** Where the section is first played, once the server has rendered it. */
  span = $derived.by(() => this.state.mix?.spans.find(({ section }) => section === this.sectionId));
  /** The next song whose cards to fetch. They wait for the music, and those in use come first. */
  private wanted = $derived.by(() => {
    const shelf = this.state.mix === undefined ? {} : (this.state.stored?.shelf ?? {});
    const used = Object.values(this.section.slots).map(({ song }) => song);
    return [...used, ...this.shelf].find((song) => song in shelf && !(song in this.cards));
  });
  /** Whether typed chords have taken the harmony slot's place. */
  typed = $derived(Object.keys(this.section.chords).length > 0);
  readonly = $derived.by(
    () => !this.hosting && (this.room.frozen || this.room.standing !== "editor"),
  );

  choose(section: string) {
    this.chosen = section;
    this.connection.touch(`sections/${section}`);
  }

  nameOf(person: number | null | undefined): string {
    return this.room.members.find(({ id }) => id === person)?.name ?? "Someone";
  }

  // Places are paths within the chosen section, such as "slots/bass".

  private whole(place: string): string {
    return `sections/${this.sectionId}/${place}`;
  }

  touch(place: string) {
    this.connection.touch(this.whole(place));
  }

  /** The others who are at a place, or anywhere within it. */
  touching(place: string, section = this.sectionId) {
    const within = `sections/${section}/${place && `${place}/`}`;
    const there = Object.values(this.state.here).filter(({ at }) => `${at}/`.startsWith(within));
    const { members, you } = this.room;
    return members.filter(({ id }) => id !== you && there.some(({ person }) => person === id));
  }

  claimant(place: string): number | undefined {
    return this.room.claims[this.whole(place)];
  }

  locked(place: string): boolean {
    return this.readonly || (this.claimant(place) ?? this.room.you) !== this.room.you;
  }

  claim(place: string, claimed: boolean) {
    const body = { place: this.whole(place), claimed };
    void attempt(() => api.PUT("/api/rooms/{room_id}/claims", { ...this.path, body }));
  }

  /** What is saved late, such as a half-typed line, names the section that it was meant for. */
  at(place: string, to: unknown, section = this.sectionId): Change {
    return put(["sections", section, ...place.split("/")], to);
  }

  edit(...changes: Change[]) {
    if (changes.length) void this.connection.edit(changes);
  }

  shelving(song: string): Change[] {
    const last = this.arrangement.shelf[this.shelf.at(-1) ?? ""];
    return this.shelf.includes(song) ? [] : [put(["shelf", song], between(last))];
  }

  placing(kind: Kind, source: Source | null): Change[] {
    // Typed chords would go on hiding a harmony.
    const untyping = kind === "harmony" ? [this.at("chords", {})] : [];
    const shelving = source ? this.shelving(source.song) : [];
    return [...shelving, ...untyping, this.at(`slots/${kind}`, source)];
  }

  channel({ channel }: Track): Channel {
    return { volume: 100, muted: false, ...this.arrangement.mixer[channel] };
  }

  /** Only the one setting is sent, so that someone else's of the same moment stands. */
  adjust<Name extends keyof Channel>(track: Track, name: Name, value: Channel[Name]) {
    const at = ["mixer", track.channel];
    const whole = put(at, { ...this.channel(track), [name]: value });
    this.edit(track.channel in this.arrangement.mixer ? put([...at, name], value) : whole);
  }

  /** What the song would sound like after some changes. Nobody else hears it. */
  audition(changes: Change[]): Promise<Mix> {
    const call = api.POST("/api/rooms/{room_id}/audition", { ...this.path, body: { changes } });
    return data<Mix>(call);
  }

  async configure(body: RoomChanges) {
    this.fetches++;
    this.room = await data<Room>(api.PATCH("/api/rooms/{room_id}", { ...this.path, body }));
  }

  /** One fetch at a time, and fewer in a crowd, where each arrival would set off everyone's. */
  private async refresh() {
    this.stale = true;
    if (this.refreshing) return;
    for (this.refreshing = true; this.stale; await pause(BREATH * this.room.members.length)) {
      this.stale = false;
      const latest = ++this.fetches;
      // A refusal means that the socket is about to close too, and that says why.
      await patiently(() => data<Room>(api.GET("/api/rooms/{room_id}", this.path))).then(
        (room) => latest === this.fetches && (this.room = room),
        () => {},
      );
    }
    this.refreshing = false;
  }

  private async fetchCards(song: string) {
    const params = { path: { room_id: this.room.id, song } };
    this.fetching = true;
    try {
      const found = await data<FragmentCards>(
        api.GET("/api/rooms/{room_id}/shelf/{song}", { params }),
      );
      this.cards = { ...this.cards, [song]: found };
    } catch {
      await pause(2000); // the line is down, or the song has just left the shelf
    }
    this.fetching = false;
  }
}

export const [getStudio, setStudio] = createContext<Studio>();
