// The Solve button, and the answer as it improves.

import { Latest, solveLive } from "./api.js";
import { attempt, button, count, element, number, say, select } from "./dom.js";
import { Player } from "./player.js";

const compact = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });

/** @param {number} seconds */
function duration(seconds) {
  if (seconds < 1) return `${(seconds * 1000).toFixed(seconds < 0.01 ? 2 : 0)} ms`;
  if (seconds < 100) return `${seconds.toFixed(1)} s`;
  return seconds < 6000 ? `${Math.round(seconds / 60)} min` : `${number(Math.round(seconds / 3600))} h`;
}

/** @param {import("./api.js").Progress} progress */
function describe({ task, done, seconds_left }) {
  return task + (done > 0 ? `, ${Math.floor(done * 100)}%` : "") + (seconds_left && seconds_left > 1 ? `, ${duration(seconds_left)} left` : "");
}

/** @param {import("./game.js").Game} game */
export function setUpSolving(game) {
  const search = new Latest();
  const player = new Player(game);
  let running = false;
  let length = 0;

  /** @param {boolean} now */
  function setRunning(now) {
    running = now;
    button("solve").textContent = now ? "Cancel" : "Solve";
    if (now) return;
    search.cancel();
    element("task").textContent = "search stopped";
    if (!element("gap").hidden) element("verdict").textContent = "not proved shortest";
  }

  /** @param {import("./api.js").SolveEvent} event */
  function show(event) {
    if (event.event !== "progress") {
      if (event.error) throw new Error(event.error);
      length = event.length;
      player.offer(event);
      element("length").textContent = count(length, game.noun);
      element("verdict").textContent = event.optimal ? "shortest" : "best so far";
      element("verdict").className = `badge ${event.optimal ? "good" : "muted"}`;
      element("gap").hidden = event.optimal;
    }
    if (event.event === "done") say(`${count(length, game.noun)}, ${event.optimal ? "shortest" : "not proved shortest"}`);
    element("task").textContent = event.event === "progress" ? describe(event) : "";
    element("bound").textContent = `At least ${number(event.lower_bound)} are needed`;
    element("gap-fill").style.width = `${(100 * event.lower_bound) / length}%`;
    element("cost").textContent = `${event.nodes ? `${compact.format(event.nodes)} boards in ` : ""}${duration(event.seconds)}`;
  }

  async function solve() {
    const signal = search.next();
    player.clear();
    setRunning(true);
    try {
      for await (const event of solveLive({ ...game.position, metric: game.metric, optimal: true, time: select("time").value }, signal)) show(event);
    } finally {
      if (!signal.aborted) setRunning(false);
    }
  }

  button("solve").onclick = () => (running ? setRunning(false) : attempt(solve));
  // The search is for the board as it was, and a solution must not change while it is followed.
  game.listen(() => running && setRunning(false));
}
