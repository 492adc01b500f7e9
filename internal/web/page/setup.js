// Ways to get a board: by size and goal, by shuffling, by pasting, and by mending an unsolvable one.

import { attempt, button, count, element, find, input, make, say, select, sentence } from "./dom.js";

/** @param {import("./game.js").Game} game */
export function setUpShuffling(game) {
  const [width, height, distance, goal, metric] = [input("width"), input("height"), input("distance"), select("goal"), select("metric")];
  const size = () => `${game.puzzle.width}x${game.puzzle.height}`;
  const showPuzzle = () => {
    const { puzzle } = game;
    width.valueAsNumber = puzzle.width;
    height.valueAsNumber = puzzle.height;
    goal.replaceChildren(...puzzle.goal_names.map((name) => new Option(name)), ...(puzzle.goal_name ? [] : [new Option("your own", game.goal)]));
    goal.value = game.goal;
    metric.value = game.metric;
    distance.disabled = puzzle.tiles.length > 16;
    distance.title = distance.disabled ? "For boards of up to 16 cells" : "The length of the shortest solution";
    if (distance.disabled) distance.value = "";
  };
  game.listen((change) => change.kind === "load" && showPuzzle());

  const resize = () => attempt(() => game.shuffle({ size: `${width.value}x${height.value}`, goal: game.puzzle.goal_name ?? "" }));
  for (const side of [width, height]) side.onchange = () => side.reportValidity() && resize();
  goal.onchange = () =>
    attempt(() => {
      // Only the usual set of tiles suits every named goal.
      const usual = game.board.tiles.toSorted((a, b) => a - b).every((tile, rank) => tile === rank);
      return usual ? game.load({ ...game.position, goal: goal.value }) : game.shuffle({ size: size(), goal: goal.value });
    });
  metric.onchange = () => {
    game.metric = metric.value;
    attempt(() => game.load(game.position));
  };

  element("shuffling").onsubmit = async (event) => {
    event.preventDefault();
    const slow = setTimeout(() => (button("shuffle").textContent = "Looking…"), 300);
    await attempt(async () => {
      await game.shuffle({ size: size(), goal: game.goal, distance: distance.value ? distance.valueAsNumber : undefined });
      say("Shuffled");
    });
    clearTimeout(slow);
    button("shuffle").textContent = "Shuffle";
  };
}

/** @param {import("./game.js").Game} game */
export function setUpPasting(game) {
  const dialog = find("paste-dialog", HTMLDialogElement);
  const [board, goal] = [find("paste-board", HTMLTextAreaElement), find("paste-goal", HTMLTextAreaElement)];
  /** @param {string} text */
  function open(text) {
    board.value = text;
    // The default is left unsaid, so that a goal in the pasted text counts.
    goal.value = game.goal === game.puzzle.goal_names[0] ? "" : game.goal;
    element("paste-fault").hidden = true;
    dialog.showModal();
    board.select();
  }
  button("paste").onclick = () => open(game.board.rows().map((row) => row.join(" ")).join("\n"));
  button("paste-cancel").onclick = () => dialog.close();
  document.addEventListener("paste", (event) => {
    if (dialog.open || event.target instanceof HTMLInputElement) return;
    event.preventDefault();
    open(event.clipboardData?.getData("text") ?? "");
  });
  element("paste-form").onsubmit = (event) => {
    event.preventDefault();
    attempt(async () => {
      await game.load({ board: board.value, goal: goal.value.trim(), size: input("paste-size").value.trim() });
      dialog.close();
      element("board").focus();
    }, element("paste-fault"));
  };
}

/**
 * @param {import("./game.js").Game} game
 * @param {import("./tray.js").Tray} tray
 */
export function setUpMending(game, tray) {
  /** @type {(label: string, request: () => import("./api.js").Position) => HTMLButtonElement} */
  const remedy = (label, request) => {
    const made = make("button", "", label);
    made.onclick = () => attempt(() => game.load(request())).then(() => tray.element.focus());
    return made;
  };
  /** @type {number[]} the cells of the two tiles, which follow them as the player moves */
  let cells = [];
  let blank = 0;

  game.listen((change) => {
    const { solvable, swap_cells = [], reason = "", reaches = [], tiles } = game.puzzle;
    if (change.kind === "load") [cells, blank] = [swap_cells, game.board.blank];
    for (const move of change.kind === "move" ? change.moves : "") {
      const next = game.board.beside(move, blank);
      [cells, blank] = [cells.map((cell) => (cell === next ? blank : cell)), next];
    }
    tray.mark("swap", cells);
    element("unsolvable").hidden = solvable;
    for (const id of ["solve", "hint", "race"]) button(id).disabled = !solvable;
    if (solvable || change.kind !== "load") return;

    element("reason").textContent = sentence(reason);
    say(`This board cannot be solved. ${sentence(reason)}`);
    const swap = remedy(`Swap ${cells.map((cell) => tiles[cell]).join(" and ")}`, () => ({
      ...game.position,
      board: String(game.board.clone().swap(cells[0], cells[1])),
    }));
    swap.className = "primary";
    const others = reaches.map(({ goal, length }) =>
      remedy(`Use the ${goal} goal${length === undefined ? "" : ` (${count(length, "move")})`}`, () => ({ ...game.position, goal })),
    );
    element("remedies").replaceChildren(swap, ...others);
  });
}
