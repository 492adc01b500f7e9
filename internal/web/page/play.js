// The board on the screen, and the mouse, touch and keys that move its tiles.

import { Board, MOVES, tileText } from "./board.js";
import { button, count, element, say } from "./dom.js";
import { Editor } from "./editor.js";
import { Tray } from "./tray.js";

/** @type {Record<string, string | undefined>} */
const ARROWS = { ArrowUp: "U", ArrowDown: "D", ArrowLeft: "L", ArrowRight: "R" };
const SWIPE_PIXELS = 16;

/** @param {Board} board */
function inWords(board) {
  if (board.tiles.length > 400) return `${board.width} by ${board.height} cells`;
  return board.rows().map((row, y) => `Row ${y + 1}: ${row.map((tile) => (tile ? tileText(tile) : "blank")).join(", ")}.`).join(" ");
}

/**
 * @param {import("./game.js").Game} game
 * @param {Tray} tray
 */
export function setUpPlay(game, tray) {
  const goalTray = new Tray(element("goal-board"));
  const editor = new Editor(game, tray);

  game.listen((change) => {
    const { width, height, goal_tiles, goal_name } = game.puzzle;
    if (change.kind === "load") {
      const goal = new Board(width, goal_tiles);
      tray.build(game.board, goal_tiles, game.labels);
      goalTray.build(goal, goal_tiles);
      goalTray.element.ariaLabel = `Goal. ${inWords(goal)}`;
      goalTray.element.classList.toggle("dense", Math.max(width, height) > 6);
      element("goal-caption").textContent = `Goal: ${goal_name ?? "your own"}`;
      tray.element.scrollIntoView({ block: "nearest" }); // on a phone, the controls are far below
    }
    tray.draw(game.board);
    tray.element.classList.toggle("solved", game.solved);
    const played = count(game.length(game.played), game.noun);
    element("count").textContent = game.solved ? `Solved${change.kind === "move" ? ` in ${played}` : ""}` : game.played ? `${played} played` : "Slide a tile";
    element("count").classList.toggle("good", game.solved);
    element("board-words").textContent = inWords(game.board);
    if (change.kind === "move") say(`${change.tile} ${MOVES[change.moves[0]].word}${game.solved ? ". Solved!" : ""}`);
  });
  button("restart").onclick = () => game.restart();

  /** @param {string} direction of the tile */
  function push(direction) {
    const move = MOVES[direction].opposite;
    if (game.board.beside(move) >= 0) game.move(move);
  }

  document.addEventListener("keydown", (event) => {
    const direction = ARROWS[event.key];
    const hasOwnKeys = event.target instanceof Element && event.target.closest("input:not([type=checkbox]), select, textarea, dialog, #tabs, #tree");
    if (hasOwnKeys || event.altKey || event.ctrlKey || event.metaKey) return;
    if (editor.active) return editor.press(event, direction);
    if (!direction) return;
    event.preventDefault();
    push(direction);
  });

  /** @type {PointerEvent | undefined} */
  let down;
  tray.element.onpointerdown = (event) => {
    down = event.button === 0 ? event : undefined;
    tray.element.setPointerCapture(event.pointerId);
  };
  tray.element.onpointerup = (up) => {
    if (down?.pointerId !== up.pointerId) return;
    const [from, x, y] = [tray.cellAt(down), up.clientX - down.clientX, up.clientY - down.clientY];
    down = undefined;
    if (editor.active) return editor.drag(from, tray.cellAt(up));
    const moves = game.board.movesTo(from);
    const swipe = Math.abs(x) > Math.abs(y) ? (x < 0 ? "L" : "R") : y < 0 ? "U" : "D";
    if (Math.hypot(x, y) > SWIPE_PIXELS && moves[0] !== MOVES[swipe].opposite) push(swipe);
    else if (moves) game.move(moves);
  };
}
