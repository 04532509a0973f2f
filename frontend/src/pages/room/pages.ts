export default {
  room: () => import("./Room.svelte"),
};
