// The address holds the board and the goal, so that a link shares them.

import { attempt, button, copy } from "./dom.js";

/** @param {string} name */
const field = (name) => new URLSearchParams(location.hash.slice(1)).get(name) ?? "";

/** Returns the position in the address, if there is one. */
export const linkedPosition = () => (field("board") ? { board: field("board"), goal: field("goal") } : undefined);

export const linkedMetric = () => (field("metric") === "mtm" ? "mtm" : "stm");

/** @param {import("./game.js").Game} game */
export function setUpAddress(game) {
  function write() {
    const fields = new URLSearchParams(game.position);
    if (game.metric !== "stm") fields.set("metric", game.metric);
    history.replaceState(null, "", `#${fields}`.replaceAll("%2F", "/").replaceAll("%2C", ","));
  }
  let timer = 0;
  // Playback leaves the address alone, so that a link still holds the puzzle afterwards.
  game.listen(({ kind }) => {
    if (kind === "seek") return;
    clearTimeout(timer);
    if (kind === "load") write();
    else timer = setTimeout(write, 350); // browsers limit how often it may change
  });
  addEventListener("hashchange", () => {
    clearTimeout(timer);
    const position = linkedPosition();
    if (!position) return;
    game.metric = linkedMetric();
    attempt(() => game.load(position));
  });
  const share = button("share");
  share.onclick = async () => (await copy(location.href, share)) || prompt("Copy this link", location.href);
}
