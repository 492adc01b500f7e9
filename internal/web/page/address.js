// The address holds the board and the goal, so that a link shares them.

import { attempt, button, copy } from "./dom.js";

/** Returns the position in the address, if there is one. */
export function linkedPosition() {
  const fields = new URLSearchParams(location.hash.slice(1));
  const board = fields.get("board");
  return board ? { board, goal: fields.get("goal") ?? "" } : undefined;
}

/** @param {import("./game.js").Game} game */
export function setUpAddress(game) {
  const write = () => history.replaceState(null, "", `#${new URLSearchParams(game.position)}`.replaceAll("%2F", "/").replaceAll("%2C", ","));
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
    if (position) attempt(() => game.load(position));
  });
  const share = button("share");
  share.onclick = async () => (await copy(location.href, share)) || prompt("Copy this link", location.href);
}
