import { Board } from "./board.js";
import { count, element, input, number, svg } from "./dom.js";

const MOST_CELLS = 25;
/** How many expansions to draw of a search that was not recorded to its end. */
const OPENING = 30;
const [CELL, PAD, CAPTION, GAP, ROW_GAP, MARGIN] = [17, 6, 28, 12, 26, 30];

/**
 * A board in the tree. Times count expansions.
 * @typedef {object} Node
 * @property {number[]} tiles
 * @property {number} g
 * @property {number} h
 * @property {string} side
 * @property {number} born when its parent was expanded
 * @property {number} expanded when it was itself, or Infinity
 * @property {Node | undefined} parent
 * @property {Node[]} children
 * @property {number} x
 */

/**
 * Returns a root for each side, or each round of deepening.
 * @param {import("./api.js").Branch[]} branches
 */
function grow(branches) {
  const [roots, byExpansion] = /** @type {Node[][]} */ ([[], []]);
  branches.forEach(({ tiles, g, h, side, parent, children }, index) => {
    const time = index + 1;
    const node = byExpansion[parent]?.children.find((child) => String(child.tiles) === String(tiles)) ?? {
      tiles, g, h, side, born: index && time, expanded: time, parent: undefined, children: [], x: 0,
    };
    if (!node.parent) roots.push(node);
    node.expanded = time;
    node.children = children.map((leaf) => ({ ...leaf, g: g + 1, side, born: time, expanded: Infinity, parent: node, children: [], x: 0 }));
    byExpansion.push(node);
  });
  return roots;
}

/**
 * Sets each x relative to the parent's, packing the subtrees as closely as their outlines allow.
 * @param {Node[]} siblings
 * @returns {[number, number][]} the leftmost and rightmost x at each depth
 */
function pack(siblings, gap = 1) {
  /** @type {[number, number][]} */
  const outline = [];
  for (const node of siblings) {
    const own = [[0, 0], ...pack(node.children)];
    node.x = outline.length ? Math.max(...own.slice(0, outline.length).map(([left], depth) => outline[depth][1] - left + gap)) : 0;
    own.forEach(([left, right], depth) => (outline[depth] = [outline[depth]?.[0] ?? left + node.x, right + node.x]));
  }
  const middle = (siblings.at(-1)?.x ?? 0) / 2;
  for (const node of siblings) node.x -= middle;
  return outline.map(([left, right]) => [left - middle, right - middle]);
}

/**
 * Returns the nodes of the solution: those of the last tree of each side that lie on it.
 * @param {Node[]} roots
 * @param {Board} start
 * @param {string} moves
 */
function solutionIn(roots, start, moves) {
  const board = start.clone();
  const boards = [String(board.tiles), ...Array.from(moves, (move) => (board.slide(move), String(board.tiles)))];
  /** @type {Set<Node>} */
  const path = new Set();
  for (const side of ["forward", "backward"]) {
    for (let node = roots.findLast((root) => root.side === side); node; node = node.children.find((child) => String(child.tiles) === boards[child.g])) path.add(node);
    boards.reverse();
  }
  return path;
}

/** The first expansions of a search, drawn as they happen. */
export class Tree {
  /** @type {Map<Node, SVGElement>} */
  #drawn = new Map();
  /** @type {Set<Node>} */
  #path = new Set();
  #end = 0;

  /**
   * @param {import("./api.js").Run} run
   * @param {Board} start
   */
  build(run, start) {
    const view = element("tree");
    const whole = run.tree.length === run.expanded;
    const branches = whole ? run.tree : run.tree.slice(0, OPENING);
    this.#drawn.clear();
    view.hidden = start.tiles.length > MOST_CELLS || run.expanded === 0;
    element("tree-note").textContent = view.hidden
      ? `The tree is drawn for unsolved boards of up to ${MOST_CELLS} cells.`
      : `${whole ? `All ${count(run.expanded, "expansion")}` : `The first ${branches.length} of ${number(run.expanded)} expansions`}, numbered in order. ` +
        "g is the moves made, h the estimate of those left, and f their sum. Dashed boards were seen but not expanded.";
    if (view.hidden) return;

    const roots = grow(branches);
    this.#end = run.expanded;
    input("tree-step").max = String(branches.length);
    this.#path = whole && run.moves ? solutionIn(roots, start, run.moves) : new Set();
    const box = { width: Math.max(start.width * CELL + 2 * PAD, 66), height: start.height * CELL + PAD + CAPTION + 2 };
    const outline = pack(roots, 1.5);
    const [left, right] = [Math.min(...outline.map(([x]) => x)), Math.max(...outline.map(([, x]) => x))];
    const [width, height] = [(right - left) * (box.width + GAP) + box.width + 2 * MARGIN, outline.length * (box.height + ROW_GAP) + MARGIN];
    const picture = svg("svg", { viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": element("tree-note").textContent ?? "" });

    /** @type {(node: Node, parentX: number) => void} */
    const place = (node, parentX) => {
      const x = parentX + node.x * (box.width + GAP);
      const group = drawNode(node, start.width, box);
      group.setAttribute("transform", `translate(${x} ${MARGIN + node.g * (box.height + ROW_GAP)})`);
      if (node.parent) group.prepend(svg("path", { class: "edge", d: `M0 0C0 ${-ROW_GAP / 2} ${parentX - x} ${-ROW_GAP / 2} ${parentX - x} ${-ROW_GAP}` }));
      else group.append(svg("text", { class: "root-label", y: -10 }, node.side === "backward" ? "goal" : run.method === "idastar" ? `round ${roots.indexOf(node) + 1}` : "start"));
      picture.append(group);
      this.#drawn.set(node, group);
      for (const child of node.children) place(child, x);
    };
    const centre = MARGIN + box.width / 2 - left * (box.width + GAP);
    for (const root of roots) place(root, centre);

    const zoom = input("zoom");
    zoom.valueAsNumber = Math.max(0.6, Math.min(1, Math.floor((20 * view.clientWidth) / width) / 20));
    zoom.oninput = () => {
      picture.setAttribute("width", String(width * zoom.valueAsNumber));
      view.scrollLeft = (centre + (roots.length > 2 ? roots[0].x : 0) * (box.width + GAP)) * zoom.valueAsNumber - view.clientWidth / 2;
    };
    view.replaceChildren(picture);
    zoom.dispatchEvent(new Event("input"));
  }

  /** @param {number} time in expansions */
  show(time) {
    input("tree-step").valueAsNumber = time;
    for (const [node, group] of this.#drawn) {
      group.classList.toggle("unborn", time < node.born);
      group.classList.toggle("open", time < node.expanded);
      group.classList.toggle("on-path", time >= this.#end && this.#path.has(node));
    }
  }
}

/**
 * Draws a board with the middle of its top edge at the origin.
 * @param {Node} node
 * @param {number} columns
 * @param {{width: number, height: number}} box
 */
function drawNode({ tiles, g, h, side, expanded, parent }, columns, box) {
  const group = svg("g", { class: side }, svg("rect", { class: "frame", x: -box.width / 2, ...box, rx: 7 }));
  tiles.forEach((tile, cell) => {
    if (tile === 0) return;
    const [x, y] = [((cell % columns) - columns / 2) * CELL, PAD + Math.floor(cell / columns) * CELL];
    group.append(
      svg("rect", { class: parent?.tiles[cell] === 0 ? "moved" : "cell", x: x + 0.5, y: y + 0.5, width: CELL - 1, height: CELL - 1, rx: 3 }),
      svg("text", { x: x + CELL / 2, y: y + CELL - 4.5 }, String(tile)),
    );
  });
  group.append(svg("text", { y: box.height - 18 }, `g ${g} · h ${h}`), svg("text", { class: "f", y: box.height - 5 }, `f ${g + h}`));
  if (expanded < Infinity) {
    const x = -box.width / 2;
    group.append(svg("rect", { class: "order", x: x - 8, y: -9, width: 22, height: 14, rx: 7 }), svg("text", { class: "rank", x: x + 3, y: 1.5 }, String(expanded)));
  }
  return group;
}
