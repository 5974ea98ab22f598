"""Reads a JSON list of YAML texts, and prints what PyYAML makes of each."""

import datetime
import json
import sys
from typing import Any

import yaml


def described(value: Any) -> Any:
    if isinstance(value, dict):
        return ["mapping", [[described(key), described(item)] for key, item in value.items()]]
    if isinstance(value, (list, tuple)):
        return ["list", [described(item) for item in value]]
    if isinstance(value, datetime.date):
        return ["date", value.isoformat()]
    if isinstance(value, float):
        return ["float", repr(value)]
    if isinstance(value, int) and not isinstance(value, bool):
        return ["integer", str(value)]
    return value


def outcome(text: str) -> Any:
    try:
        return described(yaml.safe_load(text))
    except (yaml.YAMLError, ValueError):
        return ["refused"]


json.dump([outcome(text) for text in json.load(sys.stdin)], sys.stdout)
