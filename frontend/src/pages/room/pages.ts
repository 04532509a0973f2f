export default {
  hear: () => import("./Hear.svelte"),
  room: () => import("./Room.svelte"),
};
