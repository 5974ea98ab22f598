"""Packs files on the master, by their paths below its root, and fetches the archive."""

from __future__ import annotations

import shlex
from typing import Any

from ansible.plugins.action import ActionBase


class ActionModule(ActionBase):
    def run(self, tmp: None = None, task_vars: dict[str, Any] | None = None) -> dict[str, Any]:
        result: dict[str, Any] = super().run(tmp, task_vars)
        folder = self._make_tmp_path()
        packed = f"{folder}files.tar"
        command = shlex.join(["tar", "-chf", packed, "-C", "/", "--", *self._task.args["members"]])
        try:
            # The folder is the login user's alone, and that user must be able to read what root packs.
            tar = self._low_level_execute_command(f"umask 022 && {command}")
            if tar["rc"] != 0:
                return {**result, "failed": True, "msg": (tar["stdout"] + tar["stderr"]).strip()}
            self._connection.fetch_file(packed, self._task.args["archive"])
            return result
        finally:
            self._remove_tmp_path(folder)
