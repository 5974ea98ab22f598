from __future__ import annotations

from base64 import b64decode
from typing import Any

from ansible.errors import AnsibleActionFail
from ansible_collections.windlass.adcm.plugins.plugin_utils.action import ConsoleAction


class ActionModule(ConsoleAction):
    plugin = "adcm_custom_log"

    def arguments(self, task_vars: dict[str, Any]) -> dict[str, Any]:
        args = super().arguments(task_vars)
        if args.get("path") and not args.get("content"):
            args["content"] = self.read_from_host(str(args.pop("path")), task_vars)
        return args

    def read_from_host(self, path: str, task_vars: dict[str, Any]) -> bytes:
        result = self._execute_module("ansible.legacy.slurp", {"src": path}, task_vars=task_vars)
        if result.get("failed"):
            raise AnsibleActionFail(f"{self.plugin}: {result['msg']}")
        return b64decode(result["content"])
