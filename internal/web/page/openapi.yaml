openapi: 3.0.3
info:
  title: Taquin
  version: "1"
  description: >
    Solve sliding-tile puzzles. Boards, goals and moves are text, in any form that the command line
    reads; no text ever names a file. The limits are in docs/web.md.
paths:
  /api/solve:
    post:
      operationId: solve
      summary: Solve one board
      requestBody: { $ref: "#/components/requestBodies/Solve" }
      responses:
        "200":
          description: The object of taquin solve --json. A search that a limit cuts short gives its best solution.
          content: { application/json: { schema: { $ref: "#/components/schemas/Answer" } } }
        "4XX": { $ref: "#/components/responses/Refused" }
        "503": { $ref: "#/components/responses/Busy" }
  /api/solve/stream:
    post:
      operationId: solveStream
      summary: Solve one board, and follow the search
      requestBody: { $ref: "#/components/requestBodies/Solve" }
      responses:
        "200":
          description: >
            One object a line: a "solution" for each shorter one, "progress" about ten times a second,
            and last "done". Closing the connection stops the search.
          content:
            application/x-ndjson:
              schema:
                oneOf: [{ $ref: "#/components/schemas/Answer" }, { $ref: "#/components/schemas/Progress" }]
        "4XX": { $ref: "#/components/responses/Refused" }
        "503": { $ref: "#/components/responses/Busy" }
  /api/check:
    post:
      operationId: check
      summary: Replay moves and grade them
      requestBody:
        required: true
        content:
          application/json:
            example: { board: "283104765", goal: snail, moves: LRULDR }
            schema:
              type: object
              additionalProperties: false
              required: [board]
              properties:
                board: { $ref: "#/components/schemas/Board" }
                goal: { $ref: "#/components/schemas/Goal" }
                size: { $ref: "#/components/schemas/Size" }
                moves: { $ref: "#/components/schemas/Moves" }
                notation: { $ref: "#/components/schemas/Notation" }
                metric: { $ref: "#/components/schemas/Metric" }
                optimal: { type: boolean, description: Grade every move }
                time: { $ref: "#/components/schemas/Time" }
      responses:
        "200":
          description: The object of taquin check --json
          content: { application/json: { schema: { $ref: "#/components/schemas/Grade" } } }
        "4XX": { $ref: "#/components/responses/Refused" }
        "503": { $ref: "#/components/responses/Busy" }
  /api/shuffle:
    post:
      operationId: shuffle
      summary: Draw random solvable boards
      requestBody:
        required: true
        content:
          application/json:
            example: { size: 3x3, distance: 31, seed: 1 }
            schema:
              type: object
              additionalProperties: false
              properties:
                goal: { $ref: "#/components/schemas/Goal" }
                size: { $ref: "#/components/schemas/Size" }
                metric: { $ref: "#/components/schemas/Metric" }
                count: { type: integer, minimum: 1, default: 1 }
                seed: { type: integer, format: int64, description: The same seed gives the same boards }
                distance: { type: integer, minimum: 0, description: "The length of a shortest solution, for up to 16 cells" }
                time: { $ref: "#/components/schemas/Time" }
      responses:
        "200":
          description: The boards, which are 4x4 unless the size or the goal says otherwise
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [boards, goal]
                properties:
                  boards: { type: array, items: { type: string } }
                  goal: { type: string }
        "4XX": { $ref: "#/components/responses/Refused" }
        "503": { $ref: "#/components/responses/Busy" }
  /api/lab:
    post:
      operationId: lab
      summary: Run one textbook search, and record it
      requestBody:
        required: true
        content:
          application/json:
            example: { board: "283104765", goal: snail, method: astar, frames: true, tree: 10 }
            schema:
              type: object
              additionalProperties: false
              required: [board]
              properties:
                board: { $ref: "#/components/schemas/Board" }
                goal: { $ref: "#/components/schemas/Goal" }
                size: { $ref: "#/components/schemas/Size" }
                method: { type: string, default: astar, enum: [bfs, bibfs, astar, idastar, iddfs, wastar, greedy, beam] }
                store: { type: string, enum: [tree, hash, cantor, decimal] }
                heuristic:
                  type: string
                  default: manhattan
                  enum: [misplaced, half-manhattan, manhattan, linear-conflict, walking-distance, pattern]
                weight: { type: number, minimum: 1, default: 2, description: For wastar }
                width: { type: integer, minimum: 1, default: 100, description: For beam }
                time: { $ref: "#/components/schemas/Time" }
                limit: { type: integer, minimum: 0, description: Stop after this many expansions }
                frames: { type: boolean, description: Record the expansions by depth as they grow }
                tree: { type: integer, minimum: 0, maximum: 500, description: Record this many expansions in full }
      responses:
        "200":
          description: The object of taquin lab --json, with what was recorded. A limit, frames or a tree slow the search.
          content: { application/json: { schema: { $ref: "#/components/schemas/Answer" } } }
        "4XX": { $ref: "#/components/responses/Refused" }
        "503": { $ref: "#/components/responses/Busy" }
  /api/read:
    post:
      operationId: read
      summary: Read a board, and say whether it can be solved
      requestBody:
        required: true
        content:
          application/json:
            example: { board: "[[8, 1, 2], [0, 4, 3], [7, 6, 5]]" }
            schema:
              type: object
              additionalProperties: false
              required: [board]
              properties:
                board: { $ref: "#/components/schemas/Board" }
                goal: { $ref: "#/components/schemas/Goal" }
                size: { $ref: "#/components/schemas/Size" }
      responses:
        "200":
          description: The board and its goal
          content: { application/json: { schema: { $ref: "#/components/schemas/Puzzle" } } }
        "4XX": { $ref: "#/components/responses/Refused" }
        "503": { $ref: "#/components/responses/Busy" }
  /api/convert:
    post:
      operationId: convert
      summary: Write moves in another notation
      requestBody:
        required: true
        content:
          application/json:
            example: { board: "283104765", moves: ULDR, notation: blank, to: numbers }
            schema:
              type: object
              additionalProperties: false
              required: [board, to]
              properties:
                board: { $ref: "#/components/schemas/Board" }
                goal: { $ref: "#/components/schemas/Goal" }
                size: { $ref: "#/components/schemas/Size" }
                moves: { $ref: "#/components/schemas/Moves" }
                notation: { $ref: "#/components/schemas/Notation" }
                to: { $ref: "#/components/schemas/Notation" }
      responses:
        "200":
          description: The same moves
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [notation, solution]
                properties:
                  notation: { $ref: "#/components/schemas/Notation" }
                  solution: { type: string }
        "4XX": { $ref: "#/components/responses/Refused" }
        "503": { $ref: "#/components/responses/Busy" }

components:
  requestBodies:
    Solve:
      required: true
      content:
        application/json:
          example: { board: "283104765", goal: snail }
          schema:
            type: object
            additionalProperties: false
            required: [board]
            properties:
              board: { $ref: "#/components/schemas/Board" }
              goal: { $ref: "#/components/schemas/Goal" }
              size: { $ref: "#/components/schemas/Size" }
              metric: { $ref: "#/components/schemas/Metric" }
              optimal: { type: boolean, description: "Search until the answer is proved shortest, or the time is up" }
              time: { $ref: "#/components/schemas/Time" }
              notation: { $ref: "#/components/schemas/Notation" }

  responses:
    Refused:
      description: "400: bad input. 403: another site or host name. 413: too large a body. 422: past another limit."
      content: { application/json: { schema: { $ref: "#/components/schemas/Error" } } }
    Busy:
      description: Too many requests of this kind are running, or the server is stopping
      headers:
        Retry-After: { required: true, schema: { type: integer } }
      content: { application/json: { schema: { $ref: "#/components/schemas/Error" } } }

  schemas:
    Board: { type: string, description: One board, example: 8 6 7/2 5 4/3 0 1 }
    Goal: { type: string, description: "A board, which may repeat tiles or have ?, or else ordered (the default), blank-first, snail, rows, columns, fringe or checkerboard" }
    Size: { type: string, description: "The shape, where the text does not show it", example: 4x3 }
    Time: { type: string, description: The most time to take, example: 200ms }
    Moves: { type: string, description: "Without a notation, directions are tried as the blank's and as the tiles'" }
    Metric: { type: string, enum: [stm, mtm], description: "stm counts each tile moved; mtm counts a slide along a row or column once" }
    Notation: { type: string, enum: [blank, tile, runs, arrows, numbers] }
    Tiles: { type: array, items: { type: integer }, description: "Row by row, with 0 for the blank, and in a goal -1 for any tile" }
    Counts: { type: array, items: { type: integer }, description: Expansions at each depth; the entry for 255 includes all deeper }
    Pair: { type: array, items: { type: integer }, minItems: 2, maxItems: 2 }

    Error:
      type: object
      additionalProperties: false
      required: [error]
      properties:
        error: { type: string }

    Reaches:
      type: array
      description: The named goals that an unsolvable board does reach
      items:
        type: object
        additionalProperties: false
        required: [goal]
        properties:
          goal: { type: string }
          length: { type: integer }

    Answer:
      type: object
      additionalProperties: false
      required: [index, width, height, board, goal]
      properties:
        index: { type: integer }
        id: { type: string, description: "The board's name in the text, if any" }
        width: { type: integer }
        height: { type: integer }
        board: { type: string }
        goal: { type: string }
        solvable: { type: boolean }
        metric: { $ref: "#/components/schemas/Metric" }
        length: { type: integer }
        optimal: { type: boolean, description: The solution is proved shortest }
        lower_bound: { type: integer }
        moves: { type: string, pattern: "^[UDLR]*$", description: The directions of the blank }
        nodes: { type: integer }
        seconds: { type: number }
        notation: { $ref: "#/components/schemas/Notation" }
        solution: { type: string, description: The moves in that notation }
        lengths:
          type: array
          description: The lengths that were searched with pattern tables
          items:
            type: object
            additionalProperties: false
            required: [length, method, nodes, ruled_out]
            properties:
              length: { type: integer }
              method: { type: string }
              nodes: { type: integer }
              ruled_out: { type: boolean }
        reason: { type: string, description: Why the board is unsolvable }
        swap: { $ref: "#/components/schemas/Pair" }
        reaches: { $ref: "#/components/schemas/Reaches" }
        error: { type: string, description: Why a stream or a lab search ended without a solution }
        event: { type: string, enum: [solution, done], description: Only in a stream }
        # The rest is only from the lab.
        method: { type: string }
        store: { type: string }
        heuristic: { type: string }
        guaranteed: { type: boolean, description: The method always finds a shortest path }
        expanded: { type: integer }
        generated: { type: integer }
        stored: { type: integer }
        bytes: { type: integer }
        branching_factor: { type: number }
        stopped: { type: string, description: The limit that ended the search }
        suggestion: { type: string }
        frames: { type: array, items: { $ref: "#/components/schemas/Frame" } }
        tree: { type: array, items: { $ref: "#/components/schemas/Expansion" } }

    Progress:
      type: object
      additionalProperties: false
      required: [event, lower_bound, nodes, seconds, task, done]
      properties:
        event: { type: string, enum: [progress] }
        lower_bound: { type: integer }
        nodes: { type: integer }
        seconds: { type: number }
        task: { type: string }
        done: { type: number, minimum: 0, maximum: 1, description: The share of the task that is finished }
        seconds_left: { type: number, description: An estimate for the task }

    Frame:
      type: object
      description: Taken after each of the first expansions, then each time their count has grown by 3%, and at the end
      additionalProperties: false
      required: [expanded, forward, backward, f]
      properties:
        expanded: { type: integer }
        forward: { $ref: "#/components/schemas/Counts" }
        backward: { $ref: "#/components/schemas/Counts" }
        f: { type: integer, description: The highest g + h so far }

    Expansion:
      type: object
      additionalProperties: false
      required: [tiles, g, h, parent, side, children]
      properties:
        tiles: { $ref: "#/components/schemas/Tiles" }
        g: { type: integer }
        h: { type: integer }
        parent: { type: integer, description: "Its index in the tree, or -1 for a root" }
        side: { type: string, enum: [forward, backward] }
        children:
          type: array
          items:
            type: object
            additionalProperties: false
            required: [tiles, h]
            properties:
              tiles: { $ref: "#/components/schemas/Tiles" }
              h: { type: integer }

    Grade:
      type: object
      additionalProperties: false
      required: [board, goal, end, solvable, solved, notation, metric, length, moves, optimal, lower_bound, graded, losses]
      properties:
        board: { type: string }
        goal: { type: string }
        end: { type: string, description: Where the moves lead }
        solvable: { type: boolean }
        solved: { type: boolean }
        notation: { $ref: "#/components/schemas/Notation" }
        metric: { $ref: "#/components/schemas/Metric" }
        length: { type: integer }
        moves: { type: string }
        optimal: { type: boolean }
        lower_bound: { type: integer }
        graded: { type: integer, description: How many of the last moves were graded }
        left: { type: integer, description: "The fewest moves from the end to the goal, if proved" }
        illegal_move: { type: integer, description: "The first that cannot be made, counting from 1" }
        error: { type: string, description: Why it cannot }
        reason: { type: string, description: Why the board is unsolvable }
        losses:
          type: array
          description: The stretches of moves that led away from the goal
          items:
            type: object
            additionalProperties: false
            required: [first, last, distance, cost]
            properties:
              first: { type: integer }
              last: { type: integer }
              distance: { type: integer }
              cost: { type: integer }

    Puzzle:
      type: object
      additionalProperties: false
      required: [width, height, board, tiles, goal, goal_tiles, labels, goal_names, provable, solvable]
      properties:
        width: { type: integer }
        height: { type: integer }
        board: { type: string }
        tiles: { $ref: "#/components/schemas/Tiles" }
        goal: { type: string }
        goal_name: { type: string }
        goal_tiles: { $ref: "#/components/schemas/Tiles" }
        labels: { type: array, items: { type: integer }, description: "The tiles as the goal sees them, such as the number of each one's row" }
        goal_names: { type: array, items: { type: string }, description: Every name that a goal can have }
        provable: { type: boolean, description: Boards of this size are proved unless a time is given }
        solvable: { type: boolean }
        reason: { type: string }
        swap_cells: { $ref: "#/components/schemas/Pair" }
        reaches: { $ref: "#/components/schemas/Reaches" }
