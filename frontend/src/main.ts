/** Every page's entry: the styles, the theme switch, and the Svelte page that Django names. */
import { type Component, mount } from "svelte";

import { player } from "./sound/player.svelte";
import "./styles/index.css";
import Toasts from "./ui/Toasts.svelte";

const pages = {
  home: () => import("./pages/home/Home.svelte"),
  library: () => import("./pages/library/Library.svelte"),
  piece: () => import("./pages/library/Piece.svelte"),
  listen: () => import("./pages/listen/Survey.svelte"),
  rankings: () => import("./pages/rankings/Rankings.svelte"),
  ranking: () => import("./pages/rankings/Ranking.svelte"),
  styles: () => import("./pages/rules/Styles.svelte"),
  style: () => import("./pages/rules/Style.svelte"),
  curriculum: () => import("./pages/rules/Curriculum.svelte"),
  rooms: () => import("./pages/rooms/Rooms.svelte"),
  room: () => import("./pages/room/Room.svelte"),
};

interface Boot {
  page: keyof typeof pages;
  props: Record<string, unknown>;
  soundfont: string;
}

async function start(target: HTMLElement, boot: Boot) {
  const page = (await pages[boot.page]()).default as unknown as Component<Boot["props"]>;
  player.soundfont = boot.soundfont;
  mount(page, { target, props: boot.props });
  mount(Toasts, { target: document.body });
}

function switchTheme() {
  const root = document.documentElement;
  const dark = root.dataset.theme
    ? root.dataset.theme === "dark"
    : matchMedia("(prefers-color-scheme: dark)").matches;
  root.dataset.theme = dark ? "light" : "dark";
  // A cookie lets the server send the next page in the right colours, with no flash.
  document.cookie = `motet_theme=${root.dataset.theme}; path=/; max-age=31536000; samesite=lax`;
}

document.getElementById("theme")?.addEventListener("click", switchTheme);

const target = document.getElementById("app");
const boot = document.getElementById("boot")?.textContent;
if (target && boot) void start(target, JSON.parse(boot));
