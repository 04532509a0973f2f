/** The kinds of fragment. Their colours and icons are in styles/kinds.css. */
import type { Kind } from "./api/types";

export const KINDS: Record<Kind, { name: string; meaning: string }> = {
  melody: { name: "Melody", meaning: "The notes of the tune" },
  rhythm: { name: "Rhythm", meaning: "When the tune’s notes fall" },
  harmony: { name: "Harmony", meaning: "The chords" },
  bass: { name: "Bass", meaning: "The lowest notes" },
  texture: { name: "Texture", meaning: "How the backing is played" },
  drums: { name: "Drums", meaning: "The beat and its fills" },
  contour: { name: "Contour", meaning: "The tune’s ups and downs" },
  dynamics: { name: "Dynamics", meaning: "Where it is loud and soft" },
  form: { name: "Form", meaning: "Which parts come back" },
};

export const ALL_KINDS = Object.keys(KINDS) as Kind[];
/** Those that most songs are made with. The others shape what these give. */
export const MAIN_KINDS = ALL_KINDS.slice(0, 6);
