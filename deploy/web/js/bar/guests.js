// The party's editor: rooms, their adults, the ages of their children, and pets.

import { button, labelled, menuOptions, stepper } from "../controls.js";
import { byId, element, redraw } from "../dom.js";
import { number } from "../format.js";
import { counted, say } from "../language.js";
import {
  isDivisible, mostChildren, mostRooms, needsAges, oldestChild, partyParameters, petsOf, roomsOf,
} from "../party.js";
import { createSheet, doneButton } from "../sheet.js";
import { current, observe, partyNames, updateTrip } from "../state.js";

const mostAdults = 30;
const mostPets = 5;
const ageOptions = [
  ["", say("chooseAge")],
  ...Array.from({ length: oldestChild + 1 }, (_, age) => [`${age}`, age ? number(age) : say("underOne")]),
];

const sheet = createSheet("guests", say("guests"), (form) => form.reportValidity());
// The address cannot say that only some ages are known.
let rooms;
let shownKey;

const keyOf = (party) => partyNames.map((name) => party[name] || "").join(";");

observe((state) => {
  if (!sheet.dialog.open) return;
  if (keyOf(state) === shownKey) draw();
  else startDraft(state);
});

export function open() {
  startDraft(current());
  sheet.open(byId("guests-button"));
  focusRoom(0);
}

function startDraft(state) {
  rooms = roomsOf(state);
  shownKey = keyOf(state);
  draw();
}

function change(changed) {
  rooms = changed;
  shownKey = keyOf(partyParameters(rooms));
  const wanted = current().rooms;
  updateTrip({ ...partyParameters(rooms), rooms: isDivisible(rooms) && wanted <= rooms[0].adults ? wanted : "" });
  draw();
}

const focusRoom = (index) => sheet.body.querySelectorAll(".room")[index].querySelectorAll(".round")[1].focus();

function addRoom() {
  change([...rooms, { adults: 1, ages: [] }]);
  focusRoom(rooms.length - 1);
}

function removeRoom(index) {
  change(rooms.filter((_, other) => other !== index));
  focusRoom(Math.max(0, index - 1));
}

function roomEditor({ adults, ages }, index) {
  const edit = (values) => change(rooms.with(index, { adults, ages, ...values }));
  const setChildren = (length) => edit({ ages: Array.from({ length }, (_, child) => ages[child] ?? null) });
  const ageField = (age, child) => {
    const onchange = ({ target }) => edit({ ages: ages.with(child, target.value ? Number(target.value) : null) });
    const attributes = { value: `${age ?? ""}`, required: needsAges(rooms), onchange };
    return labelled(counted("ageOfChild", child + 1), element("select", attributes, menuOptions(ageOptions)));
  };
  const title = counted("roomNumber", index + 1);
  const removal = { class: "link", "aria-label": counted("removeRoom", index + 1), onclick: () => removeRoom(index) };
  const header = element("div", { class: "room-title" }, element("h3", {}, title), button(removal, say("remove")));
  return element(
    "div", { class: "room", role: "group", "aria-label": title, "data-key": index },
    rooms.length > 1 && header,
    stepper("adults", adults, [1, mostAdults], (count) => edit({ adults: count })),
    stepper("children", ages.length, [0, mostChildren], setChildren),
    ages.length > 0 && element("div", { class: "pair", "data-key": "ages" }, ages.map(ageField)),
  );
}

function roomCountMenu() {
  const counts = Array.from({ length: Math.min(rooms[0].adults, mostRooms) }, (_, index) => index + 1);
  const options = [["", say("roomsAsNeeded")], ...counts.map((count) => [`${count}`, counted("roomCount", count)])];
  const onchange = ({ target }) => updateTrip({ rooms: target.value });
  const value = Number(current().rooms) ? current().rooms : "";
  return labelled(say("hotelRooms"), element("select", { "data-key": "rooms", value, onchange }, menuOptions(options)));
}

function draw() {
  const pets = stepper("pets", petsOf(current()), [0, mostPets], (count) => updateTrip({ pets: count }));
  redraw(sheet.body, rooms.map(roomEditor), isDivisible(rooms) && roomCountMenu(), pets);
  const add = button({ class: "link", disabled: rooms.length >= mostRooms, onclick: addRoom }, say("addRoom"));
  redraw(sheet.footer, add, doneButton());
}
