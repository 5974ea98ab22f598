"""Reports a playbook's progress to the console as JSON lines on descriptor 3.

Each report is followed by a marker in the log. Ansible calls its output plugin first, so the marker closes the text
that belongs to the report.
"""

from __future__ import annotations

import os
import re
import sys
import time
from json import dumps
from typing import Any

from ansible.plugins.callback import CallbackBase

DOCUMENTATION = """
name: windlass_events
type: aggregate
short_description: Reports plays, tasks and results to Windlass
description: Windlass enables this plugin for the jobs that it starts.
"""

REPORTS_FD = 3
COLOUR = re.compile(r"\x1b\[[0-9;]*m")
# A template is rendered to a new temporary file for each host, which would make equal diffs differ.
RENDERED_IN = re.compile(r"(?<=^\+\+\+ after: ).*/ansible-local-[^/\n]+/tmp[^/\n]+/?", re.MULTILINE)
HIDDEN = "The output is hidden by no_log."
GATHERING = re.compile(r"(ansible\.(builtin|legacy)\.)?(setup|gather_facts)")
# The environment, the kernel's arguments and facts that a site defines itself may all hold secrets.
UNKEPT_FACTS = re.compile(r"^(_|facter|ohai)|^(env|local|cmdline|proc_cmdline)$|passw|secret|token")


def message_of(result: dict[str, Any], failed: bool) -> str:
    if "censored" in result:
        return HIDDEN if failed else ""
    parts = [result.get("msg")]
    if failed:
        parts += [
            result.get("reason"),
            result.get("stderr") or result.get("module_stderr") or result.get("module_stdout"),
        ]
        parts += [
            message_of(item, failed) for item in items_of(result) if item.get("failed") or item.get("unreachable")
        ]
    texts = (part if isinstance(part, str) else dumps(part, default=str, ensure_ascii=False) for part in parts if part)
    return "\n".join(dict.fromkeys(text.strip() for text in texts))


def items_of(result: dict[str, Any]) -> list[dict[str, Any]]:
    items = result.get("results")
    return [item for item in items if isinstance(item, dict)] if isinstance(items, list) else []


class Course:
    """Works out which hosts get to the end of a playbook, which Ansible's recap does not say."""

    def __init__(self, plays: list[Any]) -> None:
        self.last_play = plays[-1]._uuid if plays else None
        self.play: Any = None
        self.batch: set[str] = set()
        self.earlier_batches: set[str] = set()
        self.halted = False

    def is_open_in_last_play(self) -> bool:
        return not self.halted and self.play is not None and self.play._uuid == self.last_play

    def start_batch(self, play: Any) -> None:
        if self.is_open_in_last_play():
            self.earlier_batches |= self.batch
        self.play, self.batch = play, set()

    def note_failure(self, task: Any) -> None:
        stops_others = task.any_errors_fatal or task.run_once or task.action.endswith(("pause", "add_host"))
        self.halted |= bool(stops_others) or self.play.max_fail_percentage is not None

    def finished(self, totals: dict[str, dict[str, int]]) -> list[str]:
        healthy = {host for host, counts in totals.items() if not counts["failed"] and not counts["unreachable"]}
        # A batch in which every host fails ends the playbook.
        went_on = self.is_open_in_last_play() and (not self.batch or self.batch & healthy)
        return sorted(healthy if went_on else healthy & self.earlier_batches)


def facts_of(result: dict[str, Any]) -> dict[str, str]:
    named = {re.sub("^ansible_", "", name): value for name, value in result["ansible_facts"].items()}
    return {
        name: value if isinstance(value, str) else dumps(value, default=str, ensure_ascii=False, indent=2)
        for name, value in sorted(named.items())
        if not UNKEPT_FACTS.search(name)
    }


def output_of(result: dict[str, Any]) -> str:
    ending = f"Exit status {result['rc']}" if result.get("rc") else ""
    parts = [result.get("stdout"), result.get("stderr"), ending] if "stdout" in result else [message_of(result, True)]
    return "\n".join(part for part in parts if part)


def findings_of(task: Any, result: dict[str, Any], host: str) -> dict[str, object]:
    if task.vars.get("windlass_keeps_output"):
        return {"output": output_of(result)}
    # A delegated or local task describes another machine.
    is_about_host = task.delegate_to in (None, host) and task.connection != "local"
    if GATHERING.fullmatch(task.action) and is_about_host and result.get("ansible_facts"):
        return {"facts": facts_of(result)}
    return {}


class CallbackModule(CallbackBase):
    CALLBACK_VERSION = 2.0
    CALLBACK_TYPE = "aggregate"
    CALLBACK_NAME = "windlass_events"
    CALLBACK_NEEDS_ENABLED = False

    def __init__(self) -> None:
        super().__init__()
        # Taken out of the environment, so that an Ansible which a task starts does not report too.
        self.marker = os.environ.pop("WINDLASS_EVENT_MARKER", None)
        self.disabled = self.marker is None
        self.course = Course([])
        self.task_count = 0
        self.task_numbers: dict[str, int] = {}
        self.running: dict[tuple[str, str], tuple[int, float]] = {}
        self.diffs: dict[tuple[str, str], str] = {}
        if not self.disabled:
            os.set_inheritable(REPORTS_FD, False)
            self.reports = os.fdopen(REPORTS_FD, "w", encoding="ascii", closefd=False)

    def report(self, kind: str, **fields: object) -> None:
        self.reports.write(dumps({"type": kind, **fields}) + "\n")
        self.reports.flush()
        sys.stdout.write(f"{self.marker}\n")
        sys.stdout.flush()

    def start_task(self, task: Any, handler: bool = False) -> int:
        self.task_count += 1
        self.task_numbers[task._uuid] = self.task_count
        name, path = task.get_name().strip(), task.get_path() or ""
        self.report("task", task=self.task_count, name=name, action=task.action, path=path, handler=handler)
        return self.task_count

    def number_of(self, task: Any) -> int:
        return self.task_numbers.get(task._uuid) or self.start_task(task)

    @staticmethod
    def key_of(result: Any) -> tuple[str, str]:
        return result._host.get_name(), result._task._uuid

    def report_on_host(self, kind: str, result: Any, **fields: object) -> None:
        # Under the free strategy a task is announced again for each host, so each host remembers its own start.
        running = self.running.get(self.key_of(result))
        task = running[0] if running else self.number_of(result._task)
        self.report(kind, task=task, host=result._host.get_name(), **fields)

    def report_result(self, result: Any, status: str) -> None:
        if status in ("failed", "unreachable"):
            self.course.note_failure(result._task)
        key = self.key_of(result)
        seconds = time.monotonic() - self.running[key][1] if key in self.running else 0
        self.report_on_host(
            "result",
            result,
            status=status,
            message=message_of(result._result, status in ("failed", "ignored", "unreachable")),
            diff=self.diffs.pop(key, ""),
            seconds=round(seconds, 3),
            attempts=result._result.get("attempts", 1),
            **findings_of(result._task, result._result, result._host.get_name()),
        )
        self.running.pop(key, None)

    def v2_playbook_on_start(self, playbook: Any) -> None:
        self.course = Course(playbook.get_plays())

    def v2_playbook_on_no_hosts_remaining(self) -> None:
        self.course.halted = True

    def v2_playbook_on_play_start(self, play: Any) -> None:
        self.course.start_batch(play)
        self.report("play", name=play.get_name().strip())

    def v2_playbook_on_no_hosts_matched(self) -> None:
        self.report("no-hosts")

    def v2_playbook_on_task_start(self, task: Any, is_conditional: bool) -> None:
        self.start_task(task)

    def v2_playbook_on_handler_task_start(self, task: Any) -> None:
        self.start_task(task, handler=True)

    def v2_runner_on_start(self, host: Any, task: Any) -> None:
        self.course.batch.add(host.get_name())
        number = self.number_of(task)
        self.running[host.get_name(), task._uuid] = number, time.monotonic()
        self.report("host-start", task=number, host=host.get_name())

    def v2_runner_on_ok(self, result: Any) -> None:
        self.report_result(result, "changed" if result._result.get("changed") else "ok")

    def v2_runner_on_failed(self, result: Any, ignore_errors: bool = False) -> None:
        self.report_result(result, "ignored" if ignore_errors else "failed")

    def v2_runner_on_unreachable(self, result: Any) -> None:
        self.report_result(result, "unreachable")

    def v2_runner_on_skipped(self, result: Any) -> None:
        self.report_result(result, "skipped")

    def v2_runner_item_on_ok(self, result: Any) -> None:
        self.report_on_host("progress", result, status="changed" if result._result.get("changed") else "ok")

    def v2_runner_item_on_failed(self, result: Any) -> None:
        self.report_on_host("progress", result, status="failed")

    def v2_runner_item_on_skipped(self, result: Any) -> None:
        self.report_on_host("progress", result, status="skipped")

    def v2_runner_retry(self, result: Any) -> None:
        # Ansible's `retries` counts the first attempt too.
        attempt, retries = result._result.get("attempts", 0), result._result.get("retries", 1) - 1
        self.report_on_host("retry", result, attempt=attempt, retries=retries)

    def v2_on_file_diff(self, result: Any) -> None:
        parts = items_of(result._result) or [result._result]
        text = "".join(self._get_diff(part["diff"]) for part in parts if part.get("diff") and part.get("changed"))
        if text:
            key = self.key_of(result)
            self.diffs[key] = self.diffs.get(key, "") + RENDERED_IN.sub("", COLOUR.sub("", text))
            self.report_on_host("progress", result, status="changed")

    def v2_playbook_on_stats(self, stats: Any) -> None:
        hosts = {host: stats.summarize(host) for host in sorted(stats.processed)}
        for totals in hosts.values():
            totals["failed"] = totals.pop("failures")
        self.report("stats", hosts=hosts, finished=self.course.finished(hosts))
