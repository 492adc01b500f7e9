import { ask, Latest } from "./api.js";
import { ANY, Board, inverse } from "./board.js";

/**
 * A load brings another board. A move is the player's, and a seek is the playback's.
 * @typedef {{kind: "load"} | {kind: "seek"} | {kind: "move", moves: string, tile: number}} Change
 */

/** The one board that every part of the page works on. */
export class Game {
  /** @type {((change: Change) => void)[]} */
  #listeners = [];
  #loading = new Latest();
  /**
   * A way from the present board to the goal, if one is known. Hints follow it.
   * @type {{moves: string, optimal: boolean, strayed?: boolean} | undefined}
   */
  plan;
  /** The player's moves since the board was loaded. */
  played = "";
  /** How moves are counted: "stm" or "mtm". */
  metric = "stm";
  /** @type {Map<number, number>} each tile as the goal sees it */
  labels = new Map();
  /** Called when the plan changes while the board does not. */
  onplan = () => {};

  /** @param {import("./api.js").Puzzle} puzzle */
  constructor(puzzle) {
    this.puzzle = puzzle;
    this.board = new Board(puzzle.width, puzzle.tiles);
    this.restart();
  }

  /** The goal as the API takes it. */
  get goal() {
    return this.puzzle.goal_name ?? this.puzzle.goal;
  }

  /** @returns {import("./api.js").Position} */
  get position() {
    return { board: String(this.board), goal: this.goal };
  }

  /** What the metric counts. */
  get noun() {
    return this.metric === "mtm" ? "slide" : "move";
  }

  get solved() {
    return this.puzzle.goal_tiles.every((wanted, cell) => wanted === ANY || wanted === this.labels.get(this.board.tiles[cell]));
  }

  /**
   * Counts moves by the metric.
   * @param {string} moves
   */
  length(moves) {
    return this.metric === "mtm" ? (moves.match(/U+|D+|L+|R+/g)?.length ?? 0) : moves.length;
  }

  /** @param {(change: Change) => void} listener which is also told of the present board, as a load */
  listen(listener) {
    this.#listeners.push(listener);
    listener({ kind: "load" });
  }

  /** @param {Change} change */
  #tell(change) {
    for (const listener of this.#listeners) listener(change);
  }

  /** @param {{board: string, goal: string, size?: string}} request */
  async load(request) {
    this.restart(await ask("read", request, this.#loading.next()));
  }

  /** @param {{size: string, goal: string, distance?: number}} request */
  async shuffle(request) {
    const { boards } = await ask("shuffle", { ...request, metric: this.metric }, this.#loading.next());
    await this.load({ board: boards[0], goal: request.goal });
  }

  restart(puzzle = this.puzzle) {
    this.#loading.cancel();
    this.puzzle = puzzle;
    this.board = new Board(puzzle.width, puzzle.tiles);
    this.plan = undefined;
    this.played = "";
    this.labels = new Map(puzzle.tiles.map((tile, cell) => [tile, puzzle.labels[cell]]));
    this.#tell({ kind: "load" });
  }

  /**
   * Changes to a new plan only if it is shorter, so that hints do not waver between equals.
   * @param {{moves: string, optimal: boolean}} found
   */
  adopt({ moves, optimal }) {
    const kept = this.plan && this.length(this.plan.moves) <= this.length(moves) ? this.plan : { moves, optimal };
    this.plan = { moves: kept.moves, optimal: kept.optimal || optimal };
    this.onplan();
  }

  /** @param {string} moves legal moves of the player */
  move(moves) {
    const tile = this.board.slide(moves);
    for (const move of moves) {
      if (this.plan?.moves.startsWith(move)) this.plan = { ...this.plan, moves: this.plan.moves.slice(1) };
      else if (this.plan) this.plan = { moves: inverse(move) + this.plan.moves, optimal: false, strayed: true };
    }
    this.played += moves;
    this.#tell({ kind: "move", moves, tile });
  }

  /**
   * @param {string} moves legal moves of the playback
   * @param {Game["plan"]} plan from where they lead
   */
  seek(moves, plan) {
    this.board.slide(moves);
    this.plan = plan;
    this.#tell({ kind: "seek" });
  }
}
