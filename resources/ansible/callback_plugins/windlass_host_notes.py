"""Keeps the speed defaults safe, with notes on hosts that a cluster's jobs share.

A host whose sudo demands a terminal cannot take modules through a pipe: the refused module is sent again as a file.
The Python that discovery found on a host is offered to the next jobs as that same fact, which Ansible consults only
where nobody has named an interpreter.
"""

from __future__ import annotations

import contextlib
import os
import re
import time
from pathlib import Path
from typing import Any
from urllib.parse import quote, unquote

from ansible.plugins.action import ActionBase
from ansible.plugins.callback import CallbackBase
from ansible.release import __version__ as ansible_version

DOCUMENTATION = """
name: windlass_host_notes
type: aggregate
short_description: Remembers which hosts cannot pipeline, and where their Python is
description: Windlass enables this plugin for the jobs that it starts.
"""

NEEDS_TERMINAL = re.compile(r"sudo: sorry, you must have a tty|doas: a tty is required")
PYTHON_FACT = "discovered_interpreter_python"
PYTHON_TRUSTED_SECONDS = 300


def write_note(note: Path, text: str) -> None:
    # Notes only save time, and the console removes their folder whenever credentials change.
    with contextlib.suppress(OSError):
        note.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        note.write_text(text, encoding="utf-8")


def fall_back_from_pipelining(notes: Path) -> None:
    """Ansible has no hook for retrying a module, so this wraps the two methods concerned. Workers inherit them."""
    execute_module, can_pipeline = ActionBase._execute_module, ActionBase._is_pipelining_enabled

    def note_of(action: Any) -> Path:
        context = action._play_context
        return notes / quote(f"{context.remote_addr}:{context.port}", safe="")

    def is_pipelining_enabled(action: Any, *args: Any, **kwargs: Any) -> bool:
        return not (action._connection.become and note_of(action).exists()) and bool(
            can_pipeline(action, *args, **kwargs)
        )

    def execute_or_resend(action: Any, *args: Any, **kwargs: Any) -> Any:
        piped = action._connection.become and is_pipelining_enabled(action, "new")
        result = execute_module(action, *args, **kwargs)
        if not (piped and NEEDS_TERMINAL.search(str(result.get("module_stderr", "")))):
            return result
        write_note(note_of(action), "")
        return execute_module(action, *args, **kwargs)

    ActionBase._is_pipelining_enabled = is_pipelining_enabled
    ActionBase._execute_module = execute_or_resend


class CallbackModule(CallbackBase):
    CALLBACK_VERSION = 2.0
    CALLBACK_TYPE = "aggregate"
    CALLBACK_NAME = "windlass_host_notes"
    CALLBACK_NEEDS_ENABLED = False

    def __init__(self) -> None:
        super().__init__()
        notes = os.environ.pop("WINDLASS_HOST_NOTES", None)
        self.disabled = notes is None
        self.offered = False
        if notes is not None:
            self.pythons = Path(notes, f"python-{ansible_version}")
            fall_back_from_pipelining(Path(notes, "needs-terminal"))

    def python_note(self, result: Any) -> Path:
        return self.pythons / quote(result._host.get_name(), safe="")

    def v2_playbook_on_play_start(self, play: Any) -> None:
        if self.offered:
            return
        self.offered = True
        with contextlib.suppress(OSError):
            for note in self.pythons.iterdir():
                python = note.read_text(encoding="utf-8")
                if python and time.time() - note.stat().st_mtime < PYTHON_TRUSTED_SECONDS:
                    play.get_variable_manager().set_host_facts(unquote(note.name), {PYTHON_FACT: python})

    def v2_runner_on_ok(self, result: Any) -> None:
        python = result._result.get("ansible_facts", {}).get(PYTHON_FACT)
        if python and not result._task.delegate_to and result._task.connection != "local":
            write_note(self.python_note(result), python)

    def v2_runner_on_failed(self, result: Any, ignore_errors: bool = False) -> None:
        self.python_note(result).unlink(missing_ok=True)

    def v2_runner_on_unreachable(self, result: Any) -> None:
        self.python_note(result).unlink(missing_ok=True)
