// Tiles on a board. A move is the letter for the way that the blank goes, as in the API.

/** @type {Record<string, {x: number, y: number, opposite: string, word: string, arrow: string}>} */
export const MOVES = {
  // The word and the arrow are for the tile, which goes the other way.
  U: { x: 0, y: -1, opposite: "D", word: "down", arrow: "↓" },
  D: { x: 0, y: 1, opposite: "U", word: "up", arrow: "↑" },
  L: { x: -1, y: 0, opposite: "R", word: "right", arrow: "→" },
  R: { x: 1, y: 0, opposite: "L", word: "left", arrow: "←" },
};

/**
 * Returns the moves that undo these.
 * @param {string} moves
 */
export const inverse = (moves) => Array.from(moves, (move) => MOVES[move].opposite).reverse().join("");

/** A cell of a goal whose tile does not matter. */
export const ANY = -1;

/** @param {number} tile */
export const tileText = (tile) => (tile === ANY ? "?" : String(tile));

export class Board {
  /**
   * @param {number} width
   * @param {number[]} tiles row by row, with 0 for the blank
   */
  constructor(width, tiles) {
    this.width = width;
    this.height = tiles.length / width;
    this.tiles = [...tiles];
    this.blank = tiles.indexOf(0);
  }

  clone() {
    return new Board(this.width, this.tiles);
  }

  /** @param {number} cell */
  place(cell) {
    return { x: cell % this.width, y: Math.floor(cell / this.width) };
  }

  /**
   * Returns the cell one move away, or -1 past the edge.
   * @param {string} move
   */
  beside(move, cell = this.blank) {
    const x = (cell % this.width) + MOVES[move].x;
    const y = Math.floor(cell / this.width) + MOVES[move].y;
    return x >= 0 && x < this.width && y >= 0 && y < this.height ? y * this.width + x : -1;
  }

  /**
   * Returns the moves that push a cell's tile toward the blank: none unless they share a row or column.
   * @param {number} cell
   */
  movesTo(cell) {
    const from = this.place(this.blank);
    const to = this.place(cell);
    if (to.y === from.y) return (to.x < from.x ? "L" : "R").repeat(Math.abs(to.x - from.x));
    if (to.x === from.x) return (to.y < from.y ? "U" : "D").repeat(Math.abs(to.y - from.y));
    return "";
  }

  /**
   * @param {number} a
   * @param {number} b
   */
  swap(a, b) {
    [this.tiles[a], this.tiles[b]] = [this.tiles[b], this.tiles[a]];
    if (this.blank === a || this.blank === b) this.blank = a + b - this.blank;
    return this;
  }

  /**
   * Makes legal moves, and returns the last tile that slid.
   * @param {string} moves
   */
  slide(moves) {
    let tile = 0;
    for (const move of moves) {
      const cell = this.beside(move);
      tile = this.tiles[cell];
      this.swap(this.blank, cell);
    }
    return tile;
  }

  rows() {
    return Array.from({ length: this.height }, (_, y) => this.tiles.slice(y * this.width, (y + 1) * this.width));
  }

  toString() {
    return this.rows().map((row) => row.map(tileText)).join("/");
  }
}
