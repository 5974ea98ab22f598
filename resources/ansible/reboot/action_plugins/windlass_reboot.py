"""Ansible's reboot, cut into pieces that the console can store, time and take up again.

The result's `msg` is what the host was seen doing: `up IDENTITY`, `going-down`, `down REASON` or `back IDENTITY`. An
identity is the boot id and the start time of process 1, since a guest that shares a kernel keeps its boot id.
"""

from __future__ import annotations

import re
import shlex
import time
from typing import Any

from ansible.errors import AnsibleActionFail, AnsibleConnectionFailure, AnsibleError
from ansible.plugins.action import ActionBase, reboot

PAUSE_SECONDS = 1
# SSH takes the first value of an option. A shared connection could hang on a host that has gone.
FRESH_CONNECTION = "-o ControlPath=none -o ConnectTimeout=5 -o ServerAliveInterval=3 -o ServerAliveCountMax=3"
# The name of process 1 may hold spaces, so its fields are counted from the bracket that ends it.
READ_IDENTITY = (
    "read -r boot </proc/sys/kernel/random/boot_id && read -r stat </proc/1/stat && "
    'set -- ${stat##*) } && identity="$boot/${20}"'
)
# The brackets tell the answer from whatever a login prints.
ANSWER = re.compile(r"<identity ([0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}/\d+)( told)?>")


def last_line(text: str) -> str:
    return text.strip().rpartition("\n")[2].strip()


class ActionModule(reboot.ActionModule):
    _VALID_ARGS = frozenset(("old", "mark", "send", "while", "patience"))

    def shell(self, script: str) -> dict[str, Any]:
        result: dict[str, Any] = self._low_level_execute_command(script, executable="/bin/sh", sudoable=True)
        return result

    def read(self) -> tuple[str, bool]:
        """The identity, and whether this reboot's command has been given under it."""
        mark = shlex.quote(self._task.args.get("mark", ""))
        result = self.shell(f'{READ_IDENTITY} && echo "<identity $identity$([ -d {mark} ] && echo " told")>"')
        answer = ANSWER.search(result["stdout"])
        if not answer:
            raise AnsibleError(last_line(result["stdout"] + result["stderr"]) or "The host gave no boot id.")
        return answer[1], bool(answer[2])

    def send(self, task_vars: dict[str, Any]) -> None:
        """However often it is sent, the command runs once: the mark stops it before the reboot, the identity after."""
        distribution = self.get_distribution(task_vars)
        command = f"{self.get_shutdown_command(task_vars, distribution)} {self.get_shutdown_command_args(distribution)}"
        # Ansible would otherwise clear up after those modules at the end of the task, when the host has gone.
        self.cleanup()
        old, mark = (shlex.quote(self._task.args[name]) for name in ("old", "mark"))
        result = self.shell(
            f'{READ_IDENTITY} && if [ "$identity" = {old} ] && [ ! -d {mark} ]; then mkdir {mark} && {command}; fi'
        )
        # A shutdown may well end the shell that asked for it, by a signal.
        if 0 < result["rc"] < 128:
            raise AnsibleActionFail(f"The reboot command failed: {last_line(result['stdout'] or result['stderr'])}")

    def look(self, task_vars: dict[str, Any]) -> str:
        try:
            identity, told = self.read()
        except AnsibleError as error:
            return f"down {last_line(str(error))}"
        if identity != self._task.args["old"]:
            return f"back {identity}"
        if not told and self._task.args["send"]:
            try:
                self.send(task_vars)
            except AnsibleConnectionFailure as error:
                return f"down {last_line(str(error))}"
        return "going-down"

    def run(self, tmp: None = None, task_vars: dict[str, Any] | None = None) -> dict[str, Any]:
        ActionBase.run(self, tmp, task_vars)
        connection, args = self._connection, self._task.args
        if connection.transport == "local":
            raise AnsibleActionFail("Its connection is local, so it is the machine that runs Ansible.")
        if connection.transport == "ssh":
            connection.set_option("ssh_args", f"{FRESH_CONNECTION} {connection.get_option('ssh_args') or ''}")
        if "old" not in args:
            return {"msg": f"up {self.read()[0]}"}
        give_up = time.monotonic() + float(args["patience"])
        unchanged = args.get("while", [])
        while (seen := self.look(task_vars or {})).split()[0] in unchanged and time.monotonic() < give_up:
            time.sleep(PAUSE_SECONDS)
        return {"msg": seen}
