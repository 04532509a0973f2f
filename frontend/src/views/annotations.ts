/** What a page can lay over a song's bars. Times are in quarter notes. */

export interface Section {
  start: number;
  end: number;
  label: string;
}

/** Something said about a bar. */
export interface Pin {
  bar: number;
  kind: "comment" | "concession";
  text: string;
}

/** The numbers of a first and a last bar. */
export type BarRange = [first: number, last: number];

export interface Annotations {
  sections?: Section[];
  pins?: Pin[];
  /** Called with the pins of one kind on the bar that was pressed. */
  onpin?: (pins: Pin[]) => void;
  selected?: BarRange;
  onselect?: (bars: BarRange | undefined) => void;
}
