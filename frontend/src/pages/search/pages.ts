export default {
  musicSearch: () => import("./MusicSearch.svelte"),
};
