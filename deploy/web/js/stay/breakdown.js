// A quote, line by line.

import { element } from "../dom.js";
import { money } from "../format.js";
import { counted, say } from "../language.js";

export function breakdown(quote, currency) {
  const { promotions = [], fees = [], taxes = [] } = quote;
  const lines = [
    [counted("nightCount", quote.nights), quote.accommodation],
    [say("discount"), -quote.discount],
    ...promotions.map(({ name, amount }) => [name, -amount]),
    [say("extraGuestFee"), quote.extraGuestFee],
    [say("petFee"), quote.petFee],
    [say("cleaningFee"), quote.cleaningFee],
    ...fees.map(({ name, amount }) => [name, amount]),
    [say("serviceFee"), quote.serviceFee],
    ...taxes.filter(({ included }) => !included).map(({ name, amount }) => [name, amount]),
    [say("total"), quote.total],
  ];
  const line = ([name, amount]) => element(
    "div", { class: amount < 0 ? "saving" : undefined },
    element("dt", {}, name), element("dd", {}, money(amount, currency, { exact: true })),
  );
  return element("dl", { class: "breakdown" }, lines.filter(([, amount]) => amount).map(line));
}
