// Asks for the first cards while the rest of the page is still on its way.

import { askAhead } from "./api.js";
import { firstPageURL } from "./results/requests.js";
import { current, paneOf } from "./state.js";

if (paneOf(current()) === "search") askAhead(firstPageURL(current()));
