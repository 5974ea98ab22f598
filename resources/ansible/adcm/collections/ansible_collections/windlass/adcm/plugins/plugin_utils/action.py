from __future__ import annotations

from typing import Any

from ansible.plugins.action import ActionBase

from .console import call


class ConsoleAction(ActionBase):
    plugin: str

    def arguments(self, task_vars: dict[str, Any]) -> dict[str, Any]:
        return dict(self._task.args)

    def run(self, tmp: str | None = None, task_vars: dict[str, Any] | None = None) -> dict[str, Any]:
        super().run(tmp, task_vars)
        variables = task_vars or {}
        return call(self.plugin, self.arguments(variables), variables, self._task.check_mode)
