// The distance left, and whether each move helped.

import { ask, Latest } from "./api.js";
import { MOVES } from "./board.js";
import { attempt, count, element, input, make } from "./dom.js";

const TRAIL = 24;

/** @param {import("./game.js").Game} game */
export function setUpMeter(game) {
  const [toggle, left, trail] = [input("meter"), element("left"), element("trail")];
  const searches = new Latest();
  let signal = searches.next();
  /** The distance of the board before. Each search waits for it, so that quick moves are judged in order. */
  let latest = Promise.resolve(NaN);

  /** @param {import("./game.js").Change} change */
  function update(change) {
    const { provable, solvable } = game.puzzle;
    toggle.disabled = !provable || !solvable;
    if (change.kind !== "move") {
      [signal, latest] = [searches.next(), Promise.resolve(NaN)];
      left.replaceChildren(make("span", "muted", provable ? "" : "For boards up to 4×4"));
      trail.replaceChildren();
    }
    if (toggle.disabled || !toggle.checked) return;
    const [position, plan, previous, mine] = [{ ...game.position, metric: game.metric }, game.plan, latest, signal];
    const measured = previous.then(async () => {
      // Part of a slide can leave a shortest plan longer than it need be.
      if (plan?.optimal && position.metric === "stm") return plan.moves.length;
      const answer = await ask("solve", position, mine);
      return answer.optimal ? answer.length : NaN;
    });
    latest = measured.catch(() => NaN);
    attempt(async () => {
      const [before, now] = await Promise.all([previous, measured]);
      if (!mine.aborted) show(change, before, now);
    });
  }

  /**
   * @param {import("./game.js").Change} change
   * @param {number} before
   * @param {number} now either of which is NaN if unknown
   */
  function show(change, before, now) {
    left.replaceChildren(make("strong", "", Number.isNaN(now) ? "Not known" : `${count(now, game.noun)} left`));
    if (change.kind !== "move" || Number.isNaN(before + now)) return;
    const [tone, sign, words] = now < before ? ["good", "✓", "That helped."] : now > before ? ["bad", "✗", "That led away."] : ["muted", "=", "No nearer."];
    left.prepend(make("span", tone, words), " ");
    trail.append(make("li", tone, `${change.tile}${MOVES[change.moves[0]].arrow} ${sign}`));
    if (trail.childElementCount > TRAIL) trail.firstElementChild?.remove();
  }

  toggle.onchange = () => update({ kind: "load" });
  game.listen(update);
}
