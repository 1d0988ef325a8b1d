// The field for a promo code.

import { button, labelled } from "../controls.js";
import { element } from "../dom.js";
import { say } from "../language.js";
import { update } from "../state.js";

export function promoField(state) {
  const apply = ({ target }) => update({ promoCode: target.closest(".promo").querySelector("input").value.trim() });
  const attributes = { type: "text", autocomplete: "off", spellcheck: "false", maxlength: 64, value: state.promoCode };
  return element(
    "div", { class: "promo", "data-key": "promo" },
    labelled(say("promoCode"), element("input", { ...attributes, onchange: apply })),
    button({ class: "chip", onclick: apply }, say("apply")),
  );
}
