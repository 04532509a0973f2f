export default {
  library: () => import("./Library.svelte"),
  piece: () => import("./Piece.svelte"),
  fragment: () => import("./Fragment.svelte"),
  sharedFragment: () => import("./SharedFragment.svelte"),
  print: () => import("./Print.svelte"),
};
