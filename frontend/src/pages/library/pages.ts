export default {
  library: () => import("./Library.svelte"),
  deleted: () => import("./Deleted.svelte"),
  piece: () => import("./Piece.svelte"),
  fragment: () => import("./Fragment.svelte"),
  sharedFragment: () => import("./SharedFragment.svelte"),
  print: () => import("./Print.svelte"),
};
