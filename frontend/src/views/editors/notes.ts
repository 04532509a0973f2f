export type Note = [onset: number, duration: number, pitch: number, velocity: number];
