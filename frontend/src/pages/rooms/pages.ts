export default {
  rooms: () => import("./Rooms.svelte"),
};
