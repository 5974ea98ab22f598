"""Sends the archive that the module of the same name unpacks."""

from __future__ import annotations

from typing import Any

from ansible.plugins.action import ActionBase


class ActionModule(ActionBase):
    def run(self, tmp: None = None, task_vars: dict[str, Any] | None = None) -> dict[str, Any]:
        result: dict[str, Any] = super().run(tmp, task_vars)
        arguments = dict(self._task.args)
        try:
            if arguments.get("archive"):
                folder = self._make_tmp_path()
                arguments["archive"] = self._transfer_file(arguments["archive"], f"{folder}files.tar")
                self._fixup_perms2((folder, arguments["archive"]))
            return {**result, **self._execute_module("fuel_files", module_args=arguments, task_vars=task_vars)}
        finally:
            self._remove_tmp_path(self._connection._shell.tmpdir)
