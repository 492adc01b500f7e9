// The race. The server records each search, and the page replays them on one clock, which counts expansions.

import { ask, Latest } from "./api.js";
import { Chart } from "./chart.js";
import { Clock } from "./clock.js";
import { attempt, button, count, element, input, number, reducedMotion, select } from "./dom.js";
import { Tree } from "./tree.js";

const RUNNERS = [
  { method: "bfs", name: "BFS", idea: "Tries every board, nearest first" },
  { method: "bibfs", name: "Bidirectional BFS", idea: "Grows from both ends until they meet" },
  { method: "astar", name: "A*", idea: "Takes the board of lowest f = g + h" },
  { method: "idastar", name: "IDA*", idea: "Goes depth first, under a rising limit on f" },
];
const LIMIT = 500_000;
const TREE = 100;
const RACE_SECONDS = 10;
const INTRODUCTION = "Four searches race on this board, one expansion each at a time. Bars count the boards expanded at each depth.";

/**
 * @param {import("./api.js").Run[]} runs
 * @returns {import("./chart.js").Scale}
 */
function scaleOf(runs) {
  const ends = runs.map(({ frames }) => frames[frames.length - 1]);
  const length = runs.find((run) => run.length !== undefined)?.length;
  const most = Math.max(10, ...ends.flatMap(({ forward, backward }) => [...forward, ...backward]));
  const deepest = Math.max(...ends.map(({ forward, backward }) => forward.length + backward.length));
  return { depths: length ?? deepest + 4, known: length !== undefined, decades: Math.ceil(Math.log10(most)) };
}

/** @param {import("./game.js").Game} game */
export function setUpLab(game) {
  const search = new Latest();
  const charts = RUNNERS.map(({ name, idea }) => new Chart(name, idea));
  const [note, drawn, tree] = [element("lab-note"), select("tree-method"), new Tree()];
  /** @type {{runs: import("./api.js").Run[], times: number[], scale: import("./chart.js").Scale, start: import("./board.js").Board} | undefined} */
  let race;
  const speed = () => Math.max(2, clock.last / RACE_SECONDS);
  /** @type {Clock} */
  const clock = new Clock(button("race-playback"), input("race-scrub"), speed, show);

  /** @param {number} position */
  function show(position) {
    if (!race) return;
    const { runs, times, scale } = race;
    charts.forEach((chart, i) => chart.show(runs[i], times[position], scale));
    tree.show(times[position]);
    element("race-clock").textContent = count(times[position], "expansion");
  }

  function drawTree() {
    if (!race) return;
    tree.build(race.runs[drawn.selectedIndex], race.start);
    show(clock.position);
  }

  function clear() {
    search.cancel();
    clock.pause();
    if (race || note.textContent !== INTRODUCTION) for (const chart of charts) chart.clear();
    race = undefined;
    note.textContent = INTRODUCTION;
    element("race-controls").hidden = element("tree-card").hidden = true;
  }

  async function run() {
    game.seek("", game.plan); // which stops the playback, and clears the last race
    const signal = search.next();
    const request = { ...game.position, heuristic: select("heuristic").value, limit: LIMIT, tree: TREE, frames: true };
    note.textContent = "Searching…";
    const runs = await Promise.all(RUNNERS.map(({ method }) => ask("lab", { ...request, method }, signal))).catch((error) => {
      if (!signal.aborted) clear();
      throw error;
    });
    const times = [...new Set(runs.flatMap(({ frames }) => frames.map(({ expanded }) => expanded)))].sort((a, b) => a - b);
    race = { runs, times, scale: scaleOf(runs), start: game.board.clone() };
    const gaveUp = runs.some(({ stopped }) => stopped);
    note.textContent = gaveUp ? `Each search may expand ${number(LIMIT)} boards. To see them all finish, shuffle to a distance of 14.` : INTRODUCTION;
    for (const chart of charts) chart.clear(race.scale);
    element("race-controls").hidden = element("tree-card").hidden = false;
    clock.reset(times.length - 1);
    drawTree();
    if (reducedMotion()) clock.jump(clock.last);
    else clock.play();
  }

  drawn.append(...RUNNERS.map(({ name, method }) => new Option(name, method)));
  drawn.value = "astar";
  drawn.onchange = drawTree;
  input("tree-step").oninput = () => {
    clock.pause();
    tree.show(input("tree-step").valueAsNumber);
  };
  button("race").onclick = () => attempt(run);
  game.listen(clear);
}
