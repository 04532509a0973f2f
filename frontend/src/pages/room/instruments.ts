/** The General MIDI instruments that a part can be given, by program number. */
// prettier-ignore
export const INSTRUMENTS: Record<string, Record<number, string>> = {
  "Keys": { 0: "Piano", 4: "Electric piano", 6: "Harpsichord", 7: "Clavinet", 16: "Organ", 19: "Church organ", 21: "Accordion" },
  "Bells and mallets": { 9: "Glockenspiel", 10: "Music box", 11: "Vibraphone", 12: "Marimba", 108: "Kalimba", 114: "Steel pans" },
  "Guitars": { 24: "Nylon guitar", 25: "Steel guitar", 27: "Clean guitar", 28: "Muted guitar", 30: "Distorted guitar", 104: "Sitar", 105: "Banjo" },
  "Basses": { 32: "Double bass", 33: "Electric bass", 36: "Slap bass", 38: "Synth bass" },
  "Strings and voices": { 40: "Violin", 42: "Cello", 45: "Plucked strings", 46: "Harp", 48: "Strings", 52: "Choir" },
  "Wind and brass": { 56: "Trumpet", 57: "Trombone", 61: "Brass section", 65: "Saxophone", 68: "Oboe", 71: "Clarinet", 73: "Flute" },
  "Synths": { 80: "Square lead", 81: "Saw lead", 62: "Synth brass", 89: "Warm pad", 90: "Polysynth" },
};
