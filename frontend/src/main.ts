/** Every page's entry: the styles, the theme switch, and the Svelte page that Django names. */
import { type Component, mount } from "svelte";

import { player } from "./sound/player.svelte";
import "./styles/index.css";
import Toasts from "./ui/Toasts.svelte";

type Pages = Record<string, () => Promise<{ default: Component<Boot["props"]> }>>;

// Each folder lists its pages, and each page is fetched only when it is opened.
const folders = import.meta.glob<Pages>("./pages/*/pages.ts", { eager: true, import: "default" });
const pages: Pages = Object.assign({}, ...Object.values(folders));

interface Boot {
  page: string;
  props: Record<string, unknown>;
  soundfont: string;
}

async function start(target: HTMLElement, boot: Boot) {
  const page = await pages[boot.page]?.();
  if (!page) throw new Error(`No pages.ts lists “${boot.page}”.`);
  player.soundfont = boot.soundfont;
  mount(page.default, { target, props: boot.props });
  mount(Toasts, { target: document.body });
}

/** A link to share, on a page that Django draws. */
async function offerLink(target: HTMLElement) {
  const { link: path = "", label = "" } = target.dataset;
  const CopyLink = await import("./ui/CopyLink.svelte");
  mount(CopyLink.default, { target, props: { path, label } });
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
document.querySelectorAll<HTMLElement>("[data-link]").forEach(offerLink);

const target = document.getElementById("app");
const boot = document.getElementById("boot")?.textContent;
if (target && boot) void start(target, JSON.parse(boot));
