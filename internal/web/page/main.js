import { linkedMetric, linkedPosition, setUpAddress } from "./address.js";
import { ask } from "./api.js";
import { attempt, button, element } from "./dom.js";
import { Game } from "./game.js";
import { setUpHints } from "./hints.js";
import { setUpLab } from "./lab.js";
import { setUpMeter } from "./meter.js";
import { setUpPicture } from "./picture.js";
import { setUpPlay } from "./play.js";
import { setUpMending, setUpPasting, setUpShuffling } from "./setup.js";
import { setUpSolving } from "./solve.js";
import { Tray } from "./tray.js";

function setUpTabs() {
  const names = ["solve", "lab"];
  /** @param {string} chosen */
  function choose(chosen) {
    for (const name of names) {
      const tab = button(`${name}-tab`);
      tab.ariaSelected = String(name === chosen);
      tab.tabIndex = name === chosen ? 0 : -1;
      element(`${name}-panel`).hidden = name !== chosen;
    }
    button(`${chosen}-tab`).focus();
  }
  names.forEach((name, i) => {
    const tab = button(`${name}-tab`);
    tab.onclick = () => choose(name);
    tab.onkeydown = ({ key }) => void ((key === "ArrowLeft" || key === "ArrowRight") && choose(names[1 - i]));
  });
}

/** @param {import("./api.js").Puzzle} puzzle */
function start(puzzle) {
  const game = new Game(puzzle);
  game.metric = linkedMetric();
  const tray = new Tray(element("board"));
  setUpPlay(game, tray); // first, since the others mark the tiles that it draws
  setUpMending(game, tray);
  setUpHints(game, tray);
  for (const setUp of [setUpShuffling, setUpPasting, setUpPicture, setUpSolving, setUpMeter, setUpLab, setUpAddress]) setUp(game);
  setUpTabs();
}

attempt(async () => {
  const shuffled = async () => ask("read", { board: (await ask("shuffle", { size: "3x3" })).boards[0] });
  const linked = linkedPosition();
  if (!linked) return start(await shuffled());
  await ask("read", linked).then(start, async (error) => {
    start(await shuffled());
    throw new Error(`the link could not be read, so this is another board: ${error.message}`);
  });
});
