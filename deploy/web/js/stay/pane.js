// The pane of one stay, whose view is loaded when a stay is first opened.

import { byId } from "../dom.js";

let view;
let wanted;

export const stayPane = {
  node: byId("stay"),
  content: byId("stay"),
  keyOf: (state) => state.stay,
  cardCount: () => 0,
  async show(state, _, done) {
    wanted = state;
    view ??= await import("./stay.js");
    if (wanted === state) view.show(state, done);
  },
  leave() {
    wanted = undefined;
    view?.leave();
  },
};
