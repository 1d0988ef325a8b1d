// A hotel's offers, room by room.

import { attributeLabel, attributeValue, catalog } from "../catalog.js";
import { button, hint } from "../controls.js";
import { element } from "../dom.js";
import { dotted, shortDay } from "../format.js";
import { counted, say } from "../language.js";
import { together } from "../party.js";
import { photosOf } from "../results/cover.js";
import { describeObstacle, totalPrice } from "../results/summary.js";
import { update } from "../state.js";
import { describeRoom } from "../trip-words.js";
import { isLeftFor, offerKey } from "./offer-choice.js";

const atFirst = 4;
const fewLeft = 3;

const expanded = new Set();

export const collapseOffers = () => expanded.clear();

export const offerTitle = ({ roomType, ratePlan }) => dotted(roomType?.title, ratePlan?.title) || say("room");

/** `draw` draws the stay again. */
export function offerLists(stay, draw) {
  const { state, rooms, party } = stay;
  if (!state.checkIn) return [hint(say("offersNeedDates")), roomTypes(rooms)];
  // A home with rate plans takes everyone as one party.
  const parties = party.length === rooms.length ? party : [together(party)];
  return rooms.map(({ offers }, index) => {
    const legend = dotted(rooms.length > 1 && counted("roomNumber", index + 1), describeRoom(parties[index]));
    const rows = offerRows(stay, index, offers, draw);
    return element("fieldset", { class: "offers", "data-key": index }, element("legend", {}, legend), rows);
  });
}

function offerRows(stay, index, offers, draw) {
  const isChosen = (offer) => index in stay.offers && offerKey(offer) === offerKey(stay.offers[index]);
  const onSale = offers.filter(({ quote }) => quote);
  const all = [...onSale, ...offers.filter(({ quote }) => !quote)];
  const first = (onSale.length ? onSale : all).filter((offer, position) => position < atFirst || isChosen(offer));
  const isExpanded = expanded.has(index);
  const onclick = () => {
    if (!expanded.delete(index)) expanded.add(index);
    draw();
  };
  const toggleLabel = isExpanded ? say("showFewer") : counted("showMoreOf", all.length - first.length);
  return [
    (isExpanded ? all : first).map((offer) => offerRow(stay, index, offer, isChosen(offer))),
    first.length < all.length && button({ class: "link", "aria-expanded": isExpanded, onclick }, toggleLabel),
  ];
}

function roomTypes(rooms) {
  const types = new Map(rooms.flatMap(({ offers }) => offers).map((offer) => [offer.roomType?.id, offer]));
  const row = ({ roomType, guests }) => roomType &&
    element(
      "li", { class: "offer" },
      photo(roomType),
      about(offerTitle({ roomType }), note(sleeps(guests), roomType.amenities), description(roomType)),
    );
  return element("ul", { class: "offers" }, [...types.values()].map(row));
}

const about = (title, ...lines) => element("span", { class: "about" }, element("b", {}, title), lines);
const sleeps = (guests) => guests > 0 && counted("sleeps", guests);
const note = (...facts) => element("span", { class: "detail" }, dotted(...facts));

// An attribute of this name is among its facts already.
function description(roomType) {
  const isStandard = !catalog.attributes.some(({ name }) => name === "description");
  return isStandard && typeof roomType?.description === "string" && note(roomType.description);
}

function photo(roomType) {
  const [src] = photosOf(roomType ?? {});
  const onerror = (event) => event.target.remove();
  return src && element("img", { alt: "", loading: "lazy", referrerpolicy: "no-referrer", onerror, src });
}

function offerRow({ listing, offers: chosen }, roomIndex, offer, isChosen) {
  const { roomType, ratePlan, quote } = offer;
  const isTaken = quote && !isLeftFor(roomIndex, offer, chosen);
  const radio = element("input", {
    type: "radio",
    name: `room-${roomIndex}`,
    checked: isChosen,
    disabled: !quote || isTaken || chosen.length === 0,
    onchange: () => update({ offer: chosen.with(roomIndex, offer).map(offerKey) }),
  });
  const deadline = quote?.freeCancellationUntil;
  const amenities = [roomType, ratePlan].flatMap((layer) => layer?.amenities ?? []);
  const status = isTaken ? say("takenByOtherRoom") : availabilityOf(offer);
  return element(
    "label", { class: "offer", "data-key": offerKey(offer) },
    radio,
    photo(roomType),
    about(
      offerTitle(offer),
      note(sleeps(offer.guests), ownFacts({ ...roomType, ...ratePlan }), amenities, status),
      description(roomType),
      deadline && element("span", { class: "perk" }, say("freeCancellationUntil", { day: shortDay(deadline) })),
    ),
    quote && totalPrice(quote, listing.currency),
  );
}

function availabilityOf({ quote, roomType, roomsLeft, unavailable = [] }) {
  if (!quote) return describeObstacle(unavailable[0]);
  return roomType && roomsLeft <= fewLeft && counted("roomsLeft", roomsLeft);
}

function ownFacts(fields) {
  return catalog.attributes.filter(({ name }) => fields[name]).map(({ name, type }) => {
    if (type === "boolean") return attributeLabel(name);
    const value = attributeValue(type, fields[name]);
    return type === "number" || type === "date" ? `${attributeLabel(name)}: ${value}` : value;
  });
}
