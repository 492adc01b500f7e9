import { ask } from "./api.js";
import { inverse, MOVES } from "./board.js";
import { Clock } from "./clock.js";
import { attempt, button, copy, element, find, input, make, number, say, select } from "./dom.js";

/** How many moves are listed at a time. */
const PAGE = 54;

/** Plays a solution on the game's board, and keeps its place while the user follows it by hand. */
export class Player {
  /** @type {{moves: string, optimal: boolean, from: import("./api.js").Position} | undefined} */
  #solution;
  /** How many of its moves the board has made. */
  #made = 0;
  #seeking = false;
  #speed = () => Number(select("speed").value);
  #clock = new Clock(button("playback"), input("scrub"), this.#speed, (position) => this.#seek(position));

  /** @param {import("./game.js").Game} game */
  constructor(game) {
    this.game = game;
    button("back").onclick = () => this.#step(-1);
    button("forward").onclick = () => this.#step(1);
    button("copy").onclick = () => attempt(() => this.#copy());
    select("speed").onchange = () => element("board").classList.toggle("fast", this.#speed() > 20);
    game.listen((change) => {
      if (change.kind === "load") this.clear();
      else if (change.kind === "move") this.#follow(change.moves);
      else if (!this.#seeking) this.#clock.pause();
    });
  }

  clear() {
    this.#solution = undefined;
    this.#clock.pause();
    element("answer").hidden = element("copy-text").hidden = true;
    element("no-answer").hidden = false;
  }

  /** @param {{moves: string, optimal: boolean}} answer for the present board */
  offer({ moves, optimal }) {
    this.#solution = { moves, optimal, from: this.game.position };
    this.#made = 0;
    this.#clock.reset(moves.length);
    this.game.adopt({ moves, optimal });
    element("answer").hidden = false;
    element("no-answer").hidden = true;
    this.#list();
  }

  /** @param {1 | -1} by */
  #step(by) {
    const before = this.game.board.blank;
    this.#clock.jump(this.#made + by);
    const tile = this.game.board.tiles[before];
    if (tile) say(`${tile} ${MOVES[inverse(this.game.board.movesTo(before))].word}`);
  }

  /** @param {number} position */
  #seek(position) {
    if (!this.#solution) return;
    const { moves, optimal } = this.#solution;
    const way = position >= this.#made ? moves.slice(this.#made, position) : inverse(moves.slice(position, this.#made));
    this.#made = position;
    this.#seeking = true;
    this.game.seek(way, { moves: moves.slice(position), optimal });
    this.#seeking = false;
    this.#list();
  }

  /** @param {string} moves that the user has made */
  #follow(moves) {
    if (!this.#solution) return;
    const all = this.#solution.moves;
    if (all.startsWith(moves, this.#made)) this.#made += moves.length;
    else if (all.endsWith(inverse(moves), this.#made)) this.#made -= moves.length;
    else return this.clear();
    this.#clock.jump(this.#made);
  }

  #list() {
    const moves = this.#solution?.moves ?? "";
    const next = Math.max(0, Math.min(this.#made, moves.length - 1));
    const start = next - (next % PAGE);
    const board = this.game.board.clone();
    board.slide(inverse(moves.slice(start, this.#made)));
    const items = Array.from(moves.slice(start, start + PAGE), (move, i) => {
      const item = make("li", start + i < this.#made ? "past" : "", `${board.slide(move)}${MOVES[move].arrow}`);
      if (start + i === this.#made) item.ariaCurrent = "step";
      item.onclick = () => this.#clock.jump(start + i + 1);
      return item;
    });
    if (start + PAGE < moves.length) items.push(make("li", "past", "…"));
    element("steps").replaceChildren(...items);
    element("position").textContent = `${number(this.#made)} / ${number(moves.length)}`;
  }

  async #copy() {
    if (!this.#solution) return;
    const { from, moves } = this.#solution;
    const { solution } = await ask("convert", { ...from, moves, notation: "blank", to: select("notation").value });
    // Browsers keep the clipboard from pages that another machine serves over plain HTTP.
    const text = find("copy-text", HTMLTextAreaElement);
    text.value = solution;
    text.hidden = await copy(solution, button("copy"));
    if (!text.hidden) text.select();
  }
}
