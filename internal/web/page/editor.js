import { Board } from "./board.js";
import { attempt, button, element, say } from "./dom.js";

/** Arranges the board or the goal by hand, one swap at a time. */
export class Editor {
  /** @type {Board | undefined} */
  #draft;
  #cursor = 0;
  #picked = -1;

  /**
   * @param {import("./game.js").Game} game
   * @param {import("./tray.js").Tray} tray
   */
  constructor(game, tray) {
    this.game = game;
    this.tray = tray;
    button("arrange").onclick = () => this.#open("board");
    button("draw-goal").onclick = () => this.#open("goal");
    button("editing-cancel").onclick = () => this.#cancel();
    game.listen((change) => change.kind === "load" && this.#show(undefined));
  }

  get active() {
    return this.#draft !== undefined;
  }

  /** @param {"board" | "goal"} part */
  #open(part) {
    const { game } = this;
    game.seek("", game.plan); // which stops the playback
    const draft = part === "goal" ? new Board(game.puzzle.width, game.puzzle.goal_tiles) : game.board.clone();
    element("editing-help").textContent = `Arrange the ${part}: pick two cells to swap, or drag a tile.`;
    button("editing-done").onclick = () =>
      attempt(async () => {
        await game.load({ ...game.position, [part]: String(draft) });
        this.tray.element.focus();
      });
    this.#show(draft);
    this.tray.draw(draft);
    this.tray.element.focus();
    say("Arrow keys choose a cell, and Enter picks it. Escape cancels.");
  }

  #cancel() {
    this.#show(undefined);
    this.tray.draw(this.game.board);
    this.tray.element.focus();
  }

  /** @param {Board | undefined} draft */
  #show(draft) {
    this.#draft = draft;
    [this.#cursor, this.#picked] = [0, -1];
    element("editing").hidden = !draft;
    element("side").inert = element("below").inert = this.tray.element.classList.toggle("editing", this.active);
    this.#mark();
  }

  #mark() {
    this.tray.mark("picked", this.#picked < 0 ? [] : [this.#picked]);
    this.tray.mark("cursor", this.active ? [this.#cursor] : []);
  }

  /** @param {number} cell */
  #name(cell) {
    return String(this.#draft?.tiles[cell] || "blank");
  }

  /** @param {number} cell */
  #pick(cell) {
    if (!this.#draft) return;
    if (this.#picked < 0) say(`Picked ${this.#name(cell)}`);
    else {
      say(`Swapped ${this.#name(this.#picked)} and ${this.#name(cell)}`);
      this.tray.draw(this.#draft.swap(this.#picked, cell));
    }
    [this.#cursor, this.#picked] = [cell, this.#picked < 0 ? cell : -1];
    this.#mark();
  }

  /**
   * @param {number} from
   * @param {number} to the same cell, for a click
   */
  drag(from, to) {
    if (from !== to) this.#picked = from;
    this.#pick(to);
  }

  /**
   * @param {KeyboardEvent} event
   * @param {string | undefined} direction of an arrow key
   */
  press(event, direction) {
    if (event.key === "Escape") return this.#cancel();
    if (event.target !== this.tray.element || !this.#draft) return;
    if (direction) {
      const cell = this.#draft.beside(direction, this.#cursor);
      if (cell >= 0) this.#cursor = cell;
      const { x, y } = this.#draft.place(this.#cursor);
      say(`${this.#name(this.#cursor)}, row ${y + 1}, column ${x + 1}`);
      this.#mark();
    } else if (event.key === "Enter" || event.key === " ") this.#pick(this.#cursor);
    else return;
    event.preventDefault();
  }
}
