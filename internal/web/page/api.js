// The server's API, as openapi.yaml describes it.

/**
 * @typedef {object} Puzzle
 * @property {number} width
 * @property {number} height
 * @property {string} board
 * @property {number[]} tiles
 * @property {string} goal
 * @property {string} [goal_name]
 * @property {number[]} goal_tiles
 * @property {number[]} labels
 * @property {string[]} goal_names
 * @property {boolean} provable
 * @property {boolean} solvable
 * @property {string} [reason]
 * @property {[number, number]} [swap_cells]
 * @property {{goal: string, length?: number}[]} [reaches]
 */

/** @typedef {{board: string, goal: string}} Position */
/** @typedef {{lower_bound: number, nodes: number, seconds: number}} Work */
/** @typedef {Work & {length: number, moves: string, optimal: boolean, error?: string}} Answer */
/** @typedef {Work & {event: "progress", task: string, done: number, seconds_left?: number}} Progress */
/** @typedef {Progress | Answer & {event: "solution" | "done"}} SolveEvent */

/** @typedef {{expanded: number, forward: number[], backward: number[], f: number}} Frame */
/** @typedef {{tiles: number[], h: number}} Leaf */
/** @typedef {Leaf & {g: number, parent: number, side: "forward" | "backward", children: Leaf[]}} Branch */
/** @typedef {{method: string, expanded: number, stored: number, length?: number, moves?: string, stopped?: string, frames: Frame[], tree: Branch[]}} Run */

/**
 * @typedef {object} Answers
 * @property {Puzzle} read
 * @property {Answer} solve
 * @property {{boards: string[]}} shuffle
 * @property {{solution: string}} convert
 * @property {Run} lab
 */

/**
 * @param {string} endpoint
 * @param {object} request
 * @param {AbortSignal} [signal]
 */
async function post(endpoint, request, signal) {
  const headers = { "Content-Type": "application/json" };
  const response = await fetch(`api/${endpoint}`, { method: "POST", headers, body: JSON.stringify(request), signal }).catch((error) => {
    throw signal?.aborted ? error : new Error("the server does not answer: is taquin serve still running?");
  });
  if (!response.ok) throw new Error((await response.json()).error);
  return response;
}

/**
 * @template {keyof Answers} E
 * @param {E} endpoint
 * @param {object} request
 * @param {AbortSignal} [signal]
 * @returns {Promise<Answers[E]>}
 */
export async function ask(endpoint, request, signal) {
  const answer = await (await post(endpoint, request, signal)).json();
  signal?.throwIfAborted();
  return answer;
}

/**
 * @param {object} request
 * @param {AbortSignal} signal
 * @returns {AsyncGenerator<SolveEvent>}
 */
export async function* solveLive(request, signal) {
  const body = (await post("solve/stream", request, signal)).body ?? new ReadableStream();
  const reader = body.pipeThrough(new TextDecoderStream()).getReader();
  for (let rest = "", chunk; !(chunk = await reader.read()).done; ) {
    const lines = (rest + chunk.value).split("\n");
    rest = lines.pop() ?? "";
    for (const line of lines) {
      signal.throwIfAborted();
      yield JSON.parse(line);
    }
  }
}

/** Runs one request at a time: a new one cancels the one before. */
export class Latest {
  #controller = new AbortController();

  cancel() {
    this.#controller.abort();
  }

  next() {
    this.cancel();
    this.#controller = new AbortController();
    return this.#controller.signal;
  }
}
