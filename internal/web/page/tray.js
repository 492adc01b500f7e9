import { Board, tileText } from "./board.js";
import { make, style } from "./dom.js";

/** Draws a board. A tile keeps its element from one drawing to the next, so that it slides. */
export class Tray {
  #board = new Board(1, [0]);
  /** @type {(HTMLElement | undefined)[]} by cell */
  #pieces = [];
  /** @type {Map<string, HTMLElement[]>} by kind */
  #markers = new Map();
  #key = "";

  /** @param {HTMLElement} element */
  constructor(element) {
    this.element = element;
  }

  /**
   * Draws a board whose tiles take their colours from their rows in the goal, or from their groups if it has any.
   * @param {Board} board
   * @param {number[]} goal
   * @param {Map<number, number>} [labels] each tile as the goal sees it
   */
  build(board, goal, labels) {
    const key = `${board.width}:${goal}:${board.tiles.toSorted()}`;
    if (key === this.#key) return this.draw(board);
    const wanted = goal.filter((tile) => tile > 0);
    const groups = [...new Set(wanted)].sort((a, b) => a - b);
    const grouped = groups.length < wanted.length;
    const homes = new Map(grouped ? [] : goal.map((tile, cell) => [tile, cell]));
    const shades = new Map(groups.map((tile, rank) => [tile, grouped ? rank : board.place(homes.get(tile) ?? 0).y]));
    const colours = Math.max(grouped ? groups.length : board.height, 2);
    const digits = String(Math.max(...board.tiles)).length;
    style(this.element, { columns: board.width, rows: board.height, type: [0.46, 0.42, 0.4, 0.32][digits - 1] ?? 0.26 });
    this.#key = key;
    this.#board = board.clone();
    this.#pieces = board.tiles.map((tile, cell) => {
      if (tile === 0) return undefined;
      const shade = shades.get(labels?.get(tile) ?? tile);
      const piece = make("div", shade === undefined ? "tile free" : "tile", tileText(tile));
      const home = board.place(homes.get(tile) ?? tile - 1);
      const hue = 35 + ((shade ?? 0) * (colours > 5 ? 290 : 215)) / (colours - 1);
      piece.ariaHidden = "true";
      style(piece, { ...board.place(cell), "home-x": home.x, "home-y": home.y, hue });
      return piece;
    });
    this.element.replaceChildren(...this.#pieces.filter((piece) => piece !== undefined));
  }

  /** @param {Board} board another arrangement of the same tiles */
  draw(board) {
    const changed = [...board.tiles.keys()].filter((cell) => board.tiles[cell] !== this.#board.tiles[cell]);
    /** @type {Record<number, (HTMLElement | undefined)[]>} */
    const lifted = {};
    for (const cell of changed) (lifted[this.#board.tiles[cell]] ??= []).push(this.#pieces[cell]);
    for (const cell of changed) {
      const piece = (this.#pieces[cell] = lifted[board.tiles[cell]].shift());
      if (piece) style(piece, board.place(cell));
    }
    this.#board = board.clone();
  }

  /**
   * Marks these cells, in place of those that had this kind of mark.
   * @param {"hint" | "arrow" | "swap" | "picked" | "cursor"} kind
   * @param {number[]} cells
   */
  mark(kind, cells, text = "") {
    for (const marker of this.#markers.get(kind) ?? []) marker.remove();
    const markers = cells.map((cell) => {
      const marker = make("div", `marker ${kind}`, text);
      marker.ariaHidden = "true";
      style(marker, this.#board.place(cell));
      return marker;
    });
    this.#markers.set(kind, markers);
    this.element.append(...markers);
  }

  /**
   * Returns the cell under a pointer, or the nearest.
   * @param {PointerEvent} event
   */
  cellAt(event) {
    const { left, top } = this.element.getBoundingClientRect();
    const { clientLeft: rim, clientWidth } = this.element;
    const { width, height } = this.#board;
    /** @type {(offset: number, cells: number) => number} */
    const index = (offset, cells) => Math.max(0, Math.min(Math.floor(((offset - rim) * width) / clientWidth), cells - 1));
    return index(event.clientY - top, height) * width + index(event.clientX - left, width);
  }
}
