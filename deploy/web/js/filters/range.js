// A range with its histogram. The slider's stops are the edges of the bars, and its ends mean no limit.

import { labelled } from "../controls.js";
import { dayBounds } from "../days.js";
import { element, redraw, svg } from "../dom.js";
import { say } from "../language.js";

// Where the thumb under the pointer is, which is not in the address until it is let go.
let dragged;

/**
 * `bars` are `{min, max, height}`, rising. `min` and `max` are text, and empty for no limit. `type` is that of the two
 * fields, `write` gives a value as it is spoken, and `commit` takes the new `{min, max}`.
 */
export function range(options) {
  const attributes = { class: "range", role: "group", "aria-label": options.label, "data-key": options.key };
  return element("div", attributes, parts(options));
}

function parts(options) {
  const { key, type, bars, write, commit } = options;
  const { min, max } = dragged?.key === key ? dragged : options;
  const read = type === "date" ? String : Number;
  const low = min ? Math.max(0, bars.findLastIndex((bar) => bar.min <= read(min))) : 0;
  const lastChosen = max ? bars.findIndex((bar) => bar.max >= read(max)) : -1;
  const high = lastChosen < 0 ? bars.length : Math.max(lastChosen, low) + 1;

  const boundsAt = {
    min(stop) {
      const index = Math.min(stop, high - 1);
      return { min: index > 0 ? `${bars[index].min}` : "", max };
    },
    max(stop) {
      const index = Math.max(stop, low + 1);
      return { min, max: index < bars.length ? `${bars[index - 1].max}` : "" };
    },
  };
  const thumb = (end, stop, bound) => element("input", {
    type: "range",
    min: 0,
    max: bars.length,
    value: stop,
    "aria-label": say(end === "min" ? "lowest" : "highest"),
    "aria-valuetext": bound ? write(read(bound)) : say("noLimit"),
    oninput({ target }) {
      dragged = { key, ...boundsAt[end](target.valueAsNumber) };
      redraw(target.closest(".range"), parts(options));
    },
    onchange() {
      dragged = undefined;
      commit({ min, max });
    },
    // A thumb that is brought back to where it started makes no change event.
    onblur: () => (dragged = undefined),
  });
  const field = (end, bound) => labelled(say(end === "min" ? "minimum" : "maximum"), element("input", {
    type,
    ...(type === "date" ? dayBounds : { step: "any", placeholder: say("noLimit") }),
    value: bound,
    onchange({ target }) {
      if (!target.validity.valid) return;
      const typed = { min, max, [end]: target.value && `${read(target.value)}` };
      const isReversed = typed.min && typed.max && read(typed.min) > read(typed.max);
      // A date is reported at each keystroke, when it is too soon to turn the range round.
      if (isReversed && type === "date") return;
      commit(isReversed ? { min: typed.max, max: typed.min } : typed);
    },
  }));

  return [
    bars.length > 1 && [
      histogram(bars, low, high),
      element("div", { class: "slider", "data-key": "slider" }, thumb("min", low, min), thumb("max", high, max)),
    ],
    element("div", { class: "pair", "data-key": "fields" }, field("min", min), field("max", max)),
  ];
}

function histogram(bars, low, high) {
  const tallest = Math.max(...bars.map((bar) => bar.height));
  const column = (bar, index) => {
    const height = bar.height ? 4 + (96 * bar.height) / tallest : 0;
    const chosen = index >= low && index < high ? "chosen" : undefined;
    return svg("rect", { class: chosen, x: index + 0.06, y: 100 - height, width: 0.88, height });
  };
  const frame = { viewBox: `0 0 ${bars.length} 100`, preserveAspectRatio: "none" };
  return svg("svg", { class: "histogram", ...frame, "aria-hidden": true }, bars.map(column));
}
