#!/usr/bin/env python3
"""A fight in a Python game, through `lanista engine`. It needs only the standard library.

Usage: host.py [PATH_TO_LANISTA]
"""

import json
import subprocess
import sys
from typing import Any

Json = dict[str, Any]


class RefusedError(Exception):
    """The engine refused a request, and nothing changed."""


class Engine:
    def __init__(self, program: str) -> None:
        pipe = subprocess.PIPE
        self.process = subprocess.Popen([program, "engine"], stdin=pipe, stdout=pipe, encoding="utf-8")

    def ask(self, kind: str, **fields: object) -> Json:
        assert self.process.stdin and self.process.stdout
        print(json.dumps({"version": 1, "type": kind, **fields}), file=self.process.stdin, flush=True)
        reply: Json = json.loads(self.process.stdout.readline())
        if reply["type"] == "error":
            raise RefusedError(reply["message"])
        return reply


def tell(events: list[Json]) -> None:
    for event in events:
        if event["type"] == "wounded" and event["side"] == "foe":
            print(f"  The ogre roars, and loses {event['damage']}.")  # our own words
        elif event["text"]:
            print(" ", event["text"])  # or the rules' own


def main() -> None:
    engine = Engine(sys.argv[1] if len(sys.argv) > 1 else "lanista")
    hero, ogre = "7/14/12", "8/16/4"
    odds = engine.ask("odds", question={"rules": "arena", "you": hero, "foe": ogre, "opponent": "charger"})
    print(f"An ogre! Played well, you win {odds['win']:.0%} of the time.")

    foe = {"name": "THE OGRE", "fighter": ogre, "driver": "charger"}
    setup = {"game": "duel", "rules": "arena", "you": {"fighter": hero}, "foe": foe, "single": True}
    state = engine.ask("start", setup=setup, seed="7")
    while state["view"]["phase"] == "playing":
        # Your game would ask its player. This one takes the coach's advice.
        move = engine.ask("hint", game=state["game"], step="move")["best"]
        print(f"You {move}.")
        tell(engine.ask("play", game=state["game"], command={"type": "turn", "you": move})["events"])

        # A record is plain JSON: keep it in your own save, and load it to go on.
        record = engine.ask("save", game=state["game"])["record"]
        engine.ask("close", game=state["game"])
        state = engine.ask("load", record=record)

    view = state["view"]
    print(f"Outcome: {view['outcome']}, with constitution {view['you']['fighter']['constitution']} left.")


if __name__ == "__main__":
    main()
