"""Puts the question of a `pause` to the operator. Without a terminal, Ansible would let it pass unanswered."""

from __future__ import annotations

import json
import os
import socket
from datetime import datetime
from functools import partial
from typing import Any

from ansible.errors import AnsibleActionFail
from ansible.module_utils.parsing.convert_bool import boolean
from ansible.plugins.action import ActionBase
from ansible.plugins.callback import CallbackBase

DOCUMENTATION = """
name: windlass_pause
type: aggregate
short_description: Lets the operator answer a pause
description: Windlass enables this plugin for the jobs that it starts.
"""

PAUSE_MODULES = {"ansible.plugins.action.pause", "ansible_collections.ansible.builtin.plugins.action.pause"}


def ask(path: str | None, question: dict[str, Any]) -> str:
    if path is None:
        raise AnsibleActionFail("This pause waits for an answer, and nobody can give one here.")
    try:
        with socket.socket(socket.AF_UNIX) as console:
            console.connect(path)
            console.sendall(json.dumps(question).encode() + b"\n")
            with console.makefile("rb") as replies:
                return str(json.loads(replies.readline()))
    except (OSError, ValueError) as error:
        raise AnsibleActionFail(f"This pause got no answer from Windlass: {error}") from error


def run_pause(path: str | None, task: Any, run: Any, *args: Any, **kwargs: Any) -> Any:
    if task.args.get("seconds") is not None or task.args.get("minutes") is not None:
        return run(*args, **kwargs)
    echo, start = boolean(task.args.get("echo", True)), datetime.now()
    prompt = str(task.args.get("prompt") or "")
    answer = ask(path, {"task": task.get_name().strip(), "prompt": prompt, "hidden": not echo})
    stop = datetime.now()
    seconds = (stop - start).total_seconds()
    return {
        "changed": False,
        "rc": 0,
        "stdout": f"Paused for {round(seconds / 60, 2)} minutes",
        "stderr": "",
        "start": str(start),
        "stop": str(stop),
        "delta": int(seconds),
        "echo": echo,
        "user_input": answer,
    }


def intercept_pauses(path: str | None) -> None:
    """Goes by the plugin's class, so neither an alias nor a redirect gets past. Workers inherit the wrapper."""
    initialise = ActionBase.__init__

    def initialise_and_intercept(action: Any, *args: Any, **kwargs: Any) -> None:
        initialise(action, *args, **kwargs)
        if any(ancestor.__module__ in PAUSE_MODULES for ancestor in type(action).__mro__):
            action.run = partial(run_pause, path, action._task, action.run)

    ActionBase.__init__ = initialise_and_intercept


class CallbackModule(CallbackBase):
    CALLBACK_VERSION = 2.0
    CALLBACK_TYPE = "aggregate"
    CALLBACK_NAME = "windlass_pause"
    CALLBACK_NEEDS_ENABLED = False

    def __init__(self) -> None:
        super().__init__()
        intercept_pauses(os.environ.pop("WINDLASS_PAUSE_SOCKET", None))
