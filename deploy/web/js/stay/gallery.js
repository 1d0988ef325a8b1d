// A stay's photos, in a strip that scrolls sideways.

import { roundButton } from "../controls.js";
import { element } from "../dom.js";
import { say } from "../language.js";
import { cover, photosOf } from "../results/cover.js";

export function gallery(listing) {
  const photos = photosOf(listing);
  const frame = (...content) => element("div", { class: "gallery", "data-key": `gallery ${listing.id}` }, content);
  const picture = (url, index) => cover(listing, url, say("photoOf", { position: index + 1, count: photos.length }));
  if (photos.length < 2) return frame(picture(photos[0], 0));
  const slide = (direction) => ({ currentTarget }) => {
    const strip = currentTarget.parentElement.querySelector(".strip");
    strip.scrollBy({ left: direction * strip.firstElementChild.clientWidth });
  };
  return frame(
    element("div", { class: "strip", tabindex: 0, role: "group", "aria-label": say("photos") }, photos.map(picture)),
    roundButton("left", say("previousPhoto"), slide(-1)),
    roundButton("right", say("nextPhoto"), slide(1)),
  );
}
