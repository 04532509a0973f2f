export default {
  library: () => import("./Library.svelte"),
  piece: () => import("./Piece.svelte"),
  print: () => import("./Print.svelte"),
};
