// Hints, which show the next move of the game's plan.

import { ask, Latest } from "./api.js";
import { MOVES } from "./board.js";
import { attempt, button, count, element, make } from "./dom.js";

/** How long the server may think about a board that it cannot be sure to prove. */
const THINKING = "500ms";

/**
 * @param {import("./game.js").Game} game
 * @param {import("./tray.js").Tray} tray
 */
export function setUpHints(game, tray) {
  const search = new Latest();
  const [toggle, advice] = [button("hint"), element("advice")];
  const wanted = () => toggle.ariaPressed === "true" && game.puzzle.solvable;
  /** A plan that only undoes wrong moves is shown once the server has found no better. */
  const sure = () => game.plan && !game.plan.strayed;

  function show() {
    const move = wanted() && sure() && !game.solved ? game.plan?.moves[0] : undefined;
    // Where a slide counts once, the hint is its far end.
    let cell = game.board.blank;
    for (const step of (move && game.metric === "mtm" ? game.plan?.moves.match(/^(.)\1*/)?.[0] : move) ?? "") cell = game.board.beside(step, cell);
    tray.mark("hint", move ? [cell] : []);
    tray.mark("arrow", move ? [game.board.blank] : [], move && MOVES[move].arrow);
    if (move && game.plan) {
      const action = make("strong", "", `Slide ${game.board.tiles[cell]} ${MOVES[move].word}.`);
      advice.replaceChildren(action, " ", make("span", "muted", `${count(game.length(game.plan.moves), game.noun)} to go.`));
    } else {
      const idle = wanted() ? (game.solved ? "Solved." : "Thinking…") : "Stuck? Get one move at a time.";
      advice.replaceChildren(make("span", "muted", idle));
    }
  }

  function update() {
    const signal = search.next();
    show();
    if (!wanted() || sure() || game.solved) return;
    attempt(async () => game.adopt(await ask("solve", { ...game.position, metric: game.metric, time: game.puzzle.provable ? "" : THINKING }, signal)));
  }

  toggle.onclick = () => {
    toggle.ariaPressed = String(toggle.ariaPressed !== "true");
    update();
  };
  game.onplan = show;
  game.listen(update);
}
