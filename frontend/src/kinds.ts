/** The kinds of fragment. Their colours and icons are in styles/kinds.css. */
import type { Kind } from "./api/types";

export const KINDS: Record<Kind, { name: string; meaning: string }> = {
  melody: { name: "Melody", meaning: "The notes of the tune" },
  rhythm: {
    name: "Rhythm",
    meaning: "When the tune’s notes fall",
  },
  harmony: { name: "Harmony", meaning: "The chords" },
  bass: { name: "Bass", meaning: "The lowest notes" },
  texture: { name: "Texture", meaning: "How the backing is played" },
};

export const ALL_KINDS = Object.keys(KINDS) as Kind[];
