// Who is coming: adults, children and pets.

import { byId, element } from "./dom.js";
import { plural } from "./format.js";
import { current, update } from "./state.js";

const menu = byId("party");
const steppers = [stepper("adults", "Adults", 1), stepper("children", "Children", 0), stepper("pets", "Pets", 0)];

export function startParty() {
  byId("steppers").append(...steppers.map(({ row }) => row));
  for (const type of ["pointerdown", "focusin"]) {
    document.addEventListener(type, (event) => {
      if (!menu.contains(event.target)) menu.open = false;
    });
  }
  menu.addEventListener("keydown", (event) => {
    if (event.key !== "Escape") return;
    menu.open = false;
    menu.querySelector("summary").focus();
  });
}

export function showParty(state) {
  const party = partyOf(state);
  const pets = party.pets ? `, ${plural(party.pets, "pet")}` : "";
  byId("party-summary").textContent = plural(party.adults + party.children, "guest") + pets;
  for (const { show } of steppers) show(party);
}

function partyOf(state) {
  const children = Number(state.children) || 0;
  return { adults: (Number(state.minGuests) || 1) - children, children, pets: Number(state.pets) || 0 };
}

function stepper(kind, label, least) {
  const step = (by) => () => {
    const party = partyOf(current());
    party[kind] = Math.max(least, party[kind] + by);
    const guests = party.adults + party.children;
    update({ minGuests: guests > 1 ? guests : "", children: party.children, pets: party.pets });
  };
  const fewer = element("button", { type: "button", "aria-label": `Fewer ${kind}`, onclick: step(-1) }, "−");
  const more = element("button", { type: "button", "aria-label": `More ${kind}`, onclick: step(1) }, "+");
  const count = element("output");
  return {
    row: element("div", { class: "stepper", role: "group", "aria-label": label }, label, fewer, count, more),
    show(party) {
      count.textContent = party[kind];
      // Not `disabled`, which would take the focus from whoever has just stepped down to the least.
      fewer.setAttribute("aria-disabled", party[kind] <= least);
    },
  };
}
