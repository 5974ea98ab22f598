"""The client that all plugins share. The console checks the arguments and does the work."""

from __future__ import annotations

import json
import os
import socket
from collections.abc import Iterable, Mapping
from typing import Any

from ansible.errors import AnsibleActionFail


def plain(value: Any) -> Any:
    """Turns Ansible's own types into JSON's. Taking the text of a vaulted value decrypts it."""
    if value is None or isinstance(value, (bool, int, float)):
        return value
    if isinstance(value, bytes):
        return value.decode(errors="replace")
    if isinstance(value, Mapping):
        return {plain(key): plain(item) for key, item in value.items()}
    # A vaulted value is iterable too, but is no `str`.
    if isinstance(value, Iterable) and not hasattr(value, "splitlines"):
        return [plain(item) for item in value]
    return str(value)


def exchange(request: dict[str, Any]) -> Any:
    line = json.dumps({**request, "token": os.environ["WINDLASS_JOB_TOKEN"]}, ensure_ascii=False, allow_nan=False)
    with socket.socket(socket.AF_UNIX) as console:
        console.connect(os.environ["WINDLASS_JOB_SOCKET"])
        console.sendall(line.encode(errors="replace") + b"\n")
        with console.makefile("rb") as replies:
            return json.loads(replies.readline())


def call(plugin: str, args: Mapping[str, Any], variables: Mapping[str, Any], check: bool = False) -> dict[str, Any]:
    request = {
        "plugin": plugin,
        "args": plain(args),
        "host": variables.get("inventory_hostname"),
        "check": bool(check or variables.get("ansible_check_mode")),
    }
    try:
        reply = exchange(request)
    except (OSError, ValueError) as error:
        raise AnsibleActionFail(f"{plugin}: The call to Windlass failed: {error}") from error
    if "error" in reply:
        raise AnsibleActionFail(f"{plugin}: {reply['error']}")
    return dict(reply["result"])
