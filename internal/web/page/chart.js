import { count, element, make, number, svg } from "./dom.js";

const [WIDTH, HEIGHT, LEFT, TOP, BOTTOM] = [300, 112, 30, 6, 96];
const DECADES = ["1", "10", "100", "1k", "10k", "100k", "1M", "10M"];

/**
 * The axes that all charts of a race share.
 * @typedef {object} Scale
 * @property {number} depths the moves from the start to the right edge, where the goal is if its distance is known
 * @property {boolean} known
 * @property {number} decades
 */

/** One search in the race: how many boards it has expanded at each depth. */
export class Chart {
  #total = make("strong", "end");
  #note = make("p", "muted");
  #plot = svg("svg", { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img" });
  #bars = svg("g", {});

  /**
   * @param {string} name
   * @param {string} idea
   */
  constructor(name, idea) {
    this.idea = idea;
    const heading = make("div", "row", make("h3", "", name), this.#total);
    element("lanes").append(make("section", "lane", heading, this.#note, this.#plot));
    this.#plot.ariaLabel = `${name}: boards expanded at each depth`;
  }

  /** @param {Scale} scale */
  clear({ depths, known, decades } = { depths: 0, known: false, decades: 4 }) {
    this.#total.textContent = "";
    this.#note.textContent = this.idea;
    this.#note.className = "muted";
    this.#bars.replaceChildren();
    const rules = DECADES.slice(0, decades + 1).flatMap((label, power) => {
      const y = heightOf(10 ** power, decades);
      return [svg("line", { x1: LEFT, x2: WIDTH, y1: y, y2: y }), svg("text", { x: LEFT - 4, y: y + 3, "text-anchor": "end" }, label)];
    });
    const y = HEIGHT - 3;
    const labels = [svg("text", { x: LEFT, y }, "start"), svg("text", { x: WIDTH, y, "text-anchor": "end" }, known ? "goal" : "")];
    const middle = svg("text", { x: (LEFT + WIDTH) / 2, y, "text-anchor": "middle" }, known ? `depth 0 to ${depths}` : "depth");
    this.#plot.replaceChildren(...rules, ...labels, middle, this.#bars);
  }

  /**
   * @param {import("./api.js").Run} run
   * @param {number} time in expansions
   * @param {Scale} scale
   */
  show(run, time, { depths, decades }) {
    const frame = run.frames.findLast(({ expanded }) => expanded <= time) ?? run.frames[0];
    const slot = (WIDTH - LEFT) / (depths + 1);
    /** @type {(side: string, boards: number, depth: number, column: number) => SVGElement} */
    const bar = (side, boards, depth, column) => {
      const y = heightOf(boards, decades);
      const title = svg("title", {}, `${count(boards, "board")} at depth ${depth}`);
      return svg("rect", { class: side, x: LEFT + (column + 0.1) * slot, y, width: slot * 0.8, height: BOTTOM - y, rx: 1 }, title);
    };
    this.#bars.replaceChildren(
      ...frame.forward.map((boards, depth) => bar("forward", boards, depth, depth)),
      ...frame.backward.map((boards, depth) => bar("backward", boards, depth, depths - depth)),
    );
    const finished = time >= run.expanded;
    const found = finished && run.length !== undefined;
    if (found && run.method === "bibfs") {
      const x = LEFT + (frame.forward.length + 0.5) * slot;
      this.#bars.append(svg("line", { class: "meeting", x1: x, x2: x, y1: 0, y2: BOTTOM }));
    }
    this.#total.textContent = number(frame.expanded);
    this.#note.className = found ? "good" : "muted";
    this.#note.textContent = finished ? outcome(run) : progress(run, frame);
  }
}

/**
 * A logarithmic scale, on which one board still shows.
 * @param {number} boards
 * @param {number} decades
 */
const heightOf = (boards, decades) => BOTTOM - ((BOTTOM - TOP) * (Math.log10(boards) + 0.3)) / (decades + 0.3);

/** @param {import("./api.js").Run} run */
function outcome({ method, length, stored, stopped }) {
  if (length === undefined) return `Gave up: ${stopped}`;
  return `${method === "bibfs" ? "Met" : "Found"}: ${count(length, "move")}, ${count(stored, "board")} kept`;
}

/**
 * @param {import("./api.js").Run} run
 * @param {import("./api.js").Frame} frame
 */
function progress({ method }, { forward, backward, f }) {
  if (method === "bibfs") return `Depth ${forward.length} from the start, ${backward.length} from the goal`;
  return method === "bfs" ? `Depth ${forward.length}` : `Trying f = g + h up to ${f}`;
}
