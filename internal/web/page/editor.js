import { ANY, Board, tileText } from "./board.js";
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
    button("editing-any").onclick = () => this.#loosen();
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
        // A goal of groups, once changed, is no longer one that knows the tiles by their numbers.
        const labelled = new Board(draft.width, game.board.tiles.map((tile) => game.labels.get(tile) ?? tile));
        const changed = String(draft.tiles) !== String(game.puzzle.goal_tiles);
        await game.load(part === "board" ? { ...game.position, board: String(draft) } : changed ? { board: String(labelled), goal: String(draft) } : game.position);
        this.tray.element.focus();
      });
    button("editing-any").hidden = part !== "goal";
    this.tray.build(draft, game.puzzle.goal_tiles, part === "board" ? game.labels : undefined);
    this.#show(draft);
    this.tray.element.focus();
    say("Arrow keys choose a cell, and Enter picks it. Escape cancels.");
  }

  #cancel() {
    this.#show(undefined);
    this.tray.build(this.game.board, this.game.puzzle.goal_tiles, this.game.labels);
    this.game.seek("", this.game.plan); // which brings back the marks
    this.tray.element.focus();
  }

  /** Lets the picked cell of the goal hold any tile. */
  #loosen() {
    if (!this.#draft) return;
    this.#draft.tiles[this.#picked] = ANY;
    this.#picked = -1;
    this.tray.build(this.#draft, this.game.puzzle.goal_tiles);
    this.#mark();
    this.tray.element.focus();
  }

  /** @param {Board | undefined} draft */
  #show(draft) {
    this.#draft = draft;
    [this.#cursor, this.#picked] = [0, -1];
    element("editing").hidden = !draft;
    element("tools").inert = element("below").inert = this.tray.element.classList.toggle("editing", this.active);
    this.#mark();
  }

  #mark() {
    button("editing-any").disabled = this.#picked < 0;
    this.tray.mark("picked", this.#picked < 0 ? [] : [this.#picked]);
    this.tray.mark("cursor", this.active ? [this.#cursor] : []);
  }

  /** @param {number} cell */
  #name(cell) {
    const tile = this.#draft?.tiles[cell];
    return tile ? tileText(tile) : "blank";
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
