// The switch for free cancellation, in a catalog that has any.

import { catalog } from "../catalog.js";
import { chip } from "../controls.js";
import { say } from "../language.js";
import { update } from "../state.js";

export const freeCancellationChip = (state) => (catalog.hasFreeCancellation || state.freeCancellation === "true") &&
  chip(say("freeCancellation"), undefined, {
    "data-key": "freeCancellation",
    "aria-pressed": state.freeCancellation === "true",
    onclick: () => update({ freeCancellation: state.freeCancellation === "true" ? "" : "true" }),
  });
