import { mount } from "./entry.js";

mount();
