"""Walks Gymnasium's CliffWalking with Turnout's reflex.

    pip install gymnasium
    export TURNOUT_TOKEN=any-long-secret
    turnout serve &
    python cliff.py [127.0.0.1:7420]

Code says what each step would lead to and marks the cliff unsafe. The model picks among the rest.
"""

import json
import math
import os
import sys
from http.client import HTTPConnection
from typing import NotRequired, TypedDict

import gymnasium

COLUMNS, ROWS = 12, 4
START, GOAL = (3, 0), (3, 11)
MOVES = {"up": (-1, 0), "right": (0, 1), "down": (1, 0), "left": (0, -1)}  # in the order of Gymnasium's actions


class Option(TypedDict):
    id: str
    verdict: str
    unsafe: bool


class Pick(TypedDict):
    option: str
    by: str


class Answer(TypedDict):
    picks: list[Pick]
    fault: NotRequired[str]


def describe(row: int, column: int) -> dict[str, object]:
    """Returns the walker as an agent: what it sees, what it may do, and what code would do."""
    options: list[Option] = []
    distances: dict[str, float] = {}
    for move, (down, right) in MOVES.items():
        to = row + down, column + right
        if not (0 <= to[0] < ROWS and 0 <= to[1] < COLUMNS):
            continue
        falls = to[0] == ROWS - 1 and to not in (START, GOAL)
        nearer = to != START and math.dist(to, GOAL) < math.dist((row, column), GOAL)
        verdict = "falls off the cliff" if falls else "leads nearer the goal" if nearer else "loses ground"
        options.append({"id": move, "verdict": verdict, "unsafe": falls})
        if not falls:
            distances[move] = math.dist(to, GOAL)
    return {
        "id": "walker",
        "observation": "The goal is to the right, past a cliff." if column < GOAL[1] else "The goal is below.",
        "options": options,
        "fallback": min(distances, key=distances.__getitem__),
    }


def ask(server: HTTPConnection, agent: dict[str, object]) -> Answer:
    body = {"mission": "Walk to the goal in few steps.", "agents": [agent], "deadline_ms": 2000}
    headers = {"Authorization": f"Bearer {os.environ.get('TURNOUT_TOKEN', '')}", "Content-Type": "application/json"}
    server.request("POST", "/api/reflex", json.dumps(body), headers)
    response = server.getresponse()
    if response.status != 200:
        sys.exit(f"Turnout answered {response.status}: {json.load(response)['detail']}")
    answer: Answer = json.load(response)
    return answer


def main() -> None:
    server = HTTPConnection(sys.argv[1] if len(sys.argv) > 1 else "127.0.0.1:7420", timeout=10)
    env: gymnasium.Env[int, int] = gymnasium.make("CliffWalking-v1", max_episode_steps=60)
    cell, _ = env.reset(seed=0)
    total, arrived, out_of_time, fault = 0.0, False, False, None
    while not (arrived or out_of_time):
        answer = ask(server, describe(*divmod(int(cell), COLUMNS)))
        pick, fault = answer["picks"][0], answer.get("fault", fault)
        print(f"{pick['option']:5} by {pick['by']}")
        cell, reward, arrived, out_of_time, _ = env.step(list(MOVES).index(pick["option"]))
        total += float(reward)
    print("arrived" if arrived else "ran out of time", f"with a return of {total:.0f}")
    if fault:
        print(fault)


if __name__ == "__main__":
    main()
