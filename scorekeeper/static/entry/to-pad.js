// A correction's plain form gives way to the game page's pad, in a browser that can show that.
import { capable } from "../common/browser.js";

const pad = document.querySelector("[data-pad]")?.getAttribute("data-pad");
if (capable && pad) location.replace(pad);
