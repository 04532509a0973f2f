export default {
  rankings: () => import("./Rankings.svelte"),
  ranking: () => import("./Ranking.svelte"),
};
