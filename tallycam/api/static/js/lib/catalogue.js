// What the rules allow. It comes from the server, which alone knows them.

import { api } from "./api.js";

export let catalogue;

export async function loadCatalogue() {
  catalogue ??= await api.get("/games");
}
