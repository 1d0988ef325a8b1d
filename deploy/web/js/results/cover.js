// A stay's picture: its photo over a small drawing, which stays if there is no photo or it fails to load.

import { element, svg } from "../dom.js";

const palettes = [
  { sky: "#fbe3cf", sun: "#f6a56f", far: "#e9b99b", near: "#b9765c", wall: "#fff7ee", roof: "#8c4636" },
  { sky: "#d6ebf2", sun: "#fff6d8", far: "#a7cfd3", near: "#5a9c98", wall: "#fffdf7", roof: "#c9604a" },
  { sky: "#e6efd9", sun: "#f7d774", far: "#bcd3a5", near: "#6f9a6b", wall: "#fff9ea", roof: "#475c54" },
  { sky: "#e6def3", sun: "#fcd5c8", far: "#c1b5de", near: "#7d74ad", wall: "#fdf7fa", roof: "#48436f" },
  { sky: "#fcefc9", sun: "#f5b94f", far: "#ecd29a", near: "#c49a56", wall: "#fffdf5", roof: "#2f6b6b" },
  { sky: "#34496b", sun: "#f4efd8", far: "#486289", near: "#24354f", wall: "#dfe5ef", roof: "#d99a45" },
  { sky: "#fadfe0", sun: "#fff4e6", far: "#edb5b6", near: "#b8737f", wall: "#fffaf6", roof: "#5d3f5c" },
  { sky: "#cfe4f7", sun: "#ffffff", far: "#9fc3e4", near: "#5186b5", wall: "#fffdf9", roof: "#27496b" },
];

const buildings = [
  [/cabin|chalet|tent|camp|lodge/i, cabin],
  [/apartment|condo|loft|hotel|hostel|flat|studio|rental/i, terrace],
  [/house|villa|cottage|bungalow/i, house],
];

/** `imageURL` and then `imageURLs`, as far as they are this site's or secure. */
export function photosOf(listing) {
  const isPhoto = (url) => typeof url === "string" && /^(https:\/\/|\/)/i.test(url);
  return [...new Set([listing.imageURL, listing.imageURLs].flat().filter(isPhoto))];
}

export function cover(listing, url = photosOf(listing)[0], description = "") {
  const photo = url && element("img", {
    alt: description,
    loading: "lazy",
    referrerpolicy: "no-referrer",
    onerror: (event) => event.target.remove(),
    src: url,
  });
  return element("div", { class: "cover" }, drawing(listing), photo);
}

function drawing(listing) {
  const pick = picker(listing.id);
  const colors = palettes[pick(0, palettes.length - 1)];
  const building = buildings.find(([kind]) => kind.test(listing.category))?.[1] ?? [terrace, house][pick(0, 1)];
  const x = pick(115, 185);
  const sun = { cx: x > 150 ? pick(45, 80) : pick(205, 240), cy: pick(62, 85), r: pick(16, 26) };
  const hills = `M0 ${pick(95, 135)}Q70 ${pick(60, 120)} 150 ${pick(110, 130)}T300 ${pick(95, 130)}V200H0z`;
  return svg(
    "svg", { viewBox: "0 0 300 200", preserveAspectRatio: "xMidYMid slice", "aria-hidden": true },
    shape("M0 0H300V200H0z", colors.sky),
    svg("circle", { ...sun, fill: colors.sun }),
    shape(hills, colors.far),
    svg("g", { transform: `translate(${x} 168)` },
      tree(-pick(85, 105), pick(34, 50), colors), tree(pick(85, 105), pick(28, 44), colors), ...building(colors, pick)),
    shape("M0 165Q150 160 300 165V200H0z", colors.near),
  );
}

// Buildings stand on the origin, and grow upwards.

function house(colors, pick) {
  const [half, height] = [pick(42, 56), pick(42, 58)];
  return [
    box(half - 32, -height - 41, 10, 26, colors.near),
    box(-half, -height, 2 * half, height, colors.wall),
    shape(`M${-half - 9} ${-height}l${pick(22, 40)} -30H${half - 16}L${half + 9} ${-height}z`, colors.roof),
    box(-8, -30, 16, 30, colors.roof),
    ...[-half + 11, half - 27].map((x) => box(x, -34, 16, 16, colors.far)),
  ];
}

function cabin(colors, pick) {
  const [half, height] = [pick(46, 58), pick(88, 108)];
  return [
    shape(`M${-half} 0L0 ${-height}L${half} 0z`, colors.roof),
    shape(`M${11 - half} 0L0 ${20 - height}L${half - 11} 0z`, colors.wall),
    box(-9, -30, 18, 30, colors.roof),
    svg("circle", { cy: -47, r: 7, fill: colors.far }),
  ];
}

function terrace(colors, pick) {
  return [-66, -22, 22].flatMap((x, index) => {
    const floors = pick(2, 4) + (index === 1 ? 1 : 0);
    const top = -floors * 20 - 12;
    const windows = Array.from({ length: floors * 2 }, (_, n) =>
      box(x + 9 + (n % 2) * 16, top + 9 + (n >> 1) * 20, 9, 12, pick(0, 4) ? colors.far : colors.sun));
    const roof = shape(`M${x} ${top}${pick(0, 1) ? "l21.5 -16l21.5 16z" : "v-5h43v5z"}`, colors.roof);
    return [box(x, top, 43, -top, index === 1 ? colors.roof : colors.wall), roof, ...windows];
  });
}

const tree = (x, height, colors) =>
  shape(`M${x - 13} 0Q${x - 11} ${-height / 2} ${x} ${-height}Q${x + 11} ${-height / 2} ${x + 13} 0z`, colors.near);
const box = (x, y, width, height, fill) => svg("rect", { x, y, width, height, fill });
const shape = (d, fill) => svg("path", { d, fill });

/** Whole numbers in a range that follow from the id alone, so a listing always has the same drawing. */
function picker(id) {
  let state = [...id].reduce((hash, character) => Math.imul(hash ^ character.codePointAt(0), 16777619), 2166136261);
  return (least, most) => {
    state = Math.imul(state ^ (state >>> 15), 2246822507) + 1;
    return least + ((state >>> 12) % (most - least + 1));
  };
}
