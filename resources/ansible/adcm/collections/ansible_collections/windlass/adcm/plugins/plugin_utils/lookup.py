from __future__ import annotations

from typing import Any

from ansible.errors import AnsibleError
from ansible.plugins.lookup import LookupBase

from .console import call


class ConsoleLookup(LookupBase):
    plugin: str
    term_names: tuple[str, ...]

    def run(self, terms: list[Any], variables: dict[str, Any], **options: Any) -> list[Any]:
        if len(terms) < len(self.term_names):
            raise AnsibleError(f"{self.plugin}: Give these terms: {', '.join(self.term_names)}.")
        args = dict(zip(self.term_names, terms))
        args.update(service_name=options.get("service_name"), host_id=variables.get("adcm_hostid"))
        return [call(self.plugin, args, variables)["value"]]
