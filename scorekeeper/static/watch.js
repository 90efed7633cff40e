import { follow, update } from "./live.js";

follow(update);
