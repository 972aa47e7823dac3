import { Workshop } from "./workshop.js";

await new Workshop().start();
