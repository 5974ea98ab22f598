#!/usr/bin/python
"""Runs a plugin's command until it succeeds, with one time limit for all tries. Needs Python 3.6."""

import os
import signal
import subprocess
import tempfile
import time
from typing import Any

from ansible.module_utils.basic import AnsibleModule

MOST_OUTPUT = 1000000


def attempt(argv: "list[str]", cwd: str, output: Any, seconds: "float | None") -> "int | None":
    """Returns the exit status, or None if time ran out. A pipe would be held open by a daemon that it starts."""
    process = subprocess.Popen(
        argv, cwd=cwd, stdin=subprocess.DEVNULL, stdout=output, stderr=output, start_new_session=True
    )
    try:
        return process.wait(seconds)
    except subprocess.TimeoutExpired:
        os.killpg(process.pid, signal.SIGKILL)
        process.wait()
        return None


def run(order: "dict[str, Any]", cwd: str, output: Any) -> "dict[str, Any]":
    deadline = time.monotonic() + order["timeout"]

    def time_left() -> "float | None":
        return max(0.0, deadline - time.monotonic()) if order["timeout"] else None

    for tries in range(1, order["retries"] + 2):
        status = attempt(order["argv"], cwd, output, time_left())
        if status is None:
            return {"failed": True, "tries": tries, "msg": f"Timed out after {order['timeout']} s."}
        if status in order["success"]:
            return {"failed": False, "tries": tries, "rc": status}
        left = time_left()
        if tries > order["retries"] or (left is not None and left <= order["interval"]):
            break
        time.sleep(order["interval"])
    return {"failed": True, "tries": tries, "rc": status, "msg": f"It exited with status {status} on try {tries}."}


def main() -> None:
    module = AnsibleModule(
        {
            "folder": {"type": "str"},
            "cwd": {"type": "str"},
            "argv": {"type": "list", "elements": "str"},
            "success": {"type": "list", "elements": "int"},
            "timeout": {"type": "int"},
            "retries": {"type": "int"},
            "interval": {"type": "int"},
        }
    )
    folder = os.path.expanduser(module.params["folder"])
    cwd = os.path.join(folder, os.path.expanduser(module.params["cwd"]))
    os.environ["ASTUTE_YAML"] = os.path.join(folder, "astute.yaml")
    os.environ["PATH"] = os.environ.get("PATH", os.defpath) + ":/opt/puppetlabs/bin"
    with tempfile.TemporaryFile() as output:
        try:
            result = run(module.params, cwd, output)
        except OSError as error:
            module.fail_json(msg=f"The command cannot be started: {error}")
        output.seek(max(0, output.tell() - MOST_OUTPUT))
        module.exit_json(changed=True, stdout=output.read().decode(errors="replace").rstrip(), **result)


if __name__ == "__main__":
    main()
