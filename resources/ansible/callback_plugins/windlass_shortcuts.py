"""Spares Ansible work that has no bearing on what a playbook does.

Ansible has no hooks for these, so each wraps one of its functions. Workers inherit the wrappers.
"""

from __future__ import annotations

import contextlib
import gc
import importlib.util
import inspect
import marshal
import os
import re
import shutil
import sys
import zlib
from pathlib import Path
from typing import Any
from urllib.parse import quote
from zipfile import ZipFile

from ansible import constants, release
from ansible.errors import AnsibleError
from ansible.executor import module_common
from ansible.plugins import action as actions
from ansible.plugins.callback import CallbackBase
from ansible.plugins.loader import module_utils_loader

DOCUMENTATION = """
name: windlass_shortcuts
type: aggregate
short_description: Saves round trips and processor time
description: Windlass enables this plugin for the jobs that it starts.
"""

ANSIBLE_FOLDER = Path(release.__file__).parent
# Later versions find out who deprecated something from the file names in the stack, which bytecode does not carry.
SENDS_BYTECODE = tuple(map(int, release.__version__.split(".")[:2])) < (2, 19)
UNCHECKED_BYTECODE = importlib.util.MAGIC_NUMBER + b"\x01" + bytes(11)
# Ansible holds a piped file in memory, and does not quote its destination.
LARGEST_PIPED_FILE = 256 * 1024
PLAIN_PATH = re.compile(r"/[\w./-]+", re.ASCII)


def pipe_small_files() -> None:
    """SFTP takes about ten round trips for a file, and Ansible's `piped` method as many as any command."""
    transfer_file = actions.ActionBase._transfer_file

    def may_pipe(action: Any) -> bool:
        connection = action._connection
        if connection.transport != "ssh" or connection._shell.SHELL_FAMILY != "sh":
            return False
        # Whoever turns pipelining off may have forced a terminal, which would garble the file.
        if not action._is_pipelining_enabled("new"):
            return False
        options = connection._options
        return all(options.get(name) in (None, "smart") for name in ("ssh_transfer_method", "scp_if_ssh"))

    def transfer(action: Any, local_path: str, remote_path: str) -> Any:
        connection = action._connection
        is_small = os.path.isfile(local_path) and os.path.getsize(local_path) <= LARGEST_PIPED_FILE
        if not (is_small and PLAIN_PATH.fullmatch(os.fsdecode(remote_path)) and may_pipe(action)):
            return transfer_file(action, local_path, remote_path)
        usual = connection.get_option("ssh_transfer_method")
        connection.set_option("ssh_transfer_method", "piped")
        try:
            # A host that has no `dd` gets the file in the usual way.
            with contextlib.suppress(AnsibleError):
                return transfer_file(action, local_path, remote_path)
        finally:
            connection.set_option("ssh_transfer_method", usual)
        return transfer_file(action, local_path, remote_path)

    actions.ActionBase._transfer_file = transfer


def add_bytecode(payload: ZipFile) -> None:
    """A host compiles every source of a payload twice for each task. Another Python passes these files over."""
    for name in payload.namelist():
        if name.endswith(".py"):
            code = compile(payload.read(name), name, "exec", dont_inherit=True, optimize=0)
            payload.writestr(f"{name}c", UNCHECKED_BYTECODE + marshal.dumps(code))


def is_ansibles_own(module_path: str) -> bool:
    """A project may replace a module, or any library that goes with it."""
    libraries = [path for path in module_utils_loader._get_paths(subdirs=False) if os.path.isdir(path)]
    return all(ANSIBLE_FOLDER in Path(path).parents for path in [module_path, *libraries])


def copy_payloads(module: str, source: Path, target: Path) -> None:
    # This only saves time, and the console removes the shared folder whenever credentials change.
    with contextlib.suppress(OSError):
        for payload in source.glob(f"ansible.modules.{module}-*"):
            if not payload.name.endswith(("-part", ".lock")) and not (target / payload.name).exists():
                target.mkdir(mode=0o700, parents=True, exist_ok=True)
                shutil.copyfile(payload, target / str(os.getpid())).rename(target / payload.name)


def share_payloads(shared: Path, same_python: Path) -> None:
    """Ansible packs each module with its libraries once a process. Arguments are added later, and never shared."""
    modify_module, add_module = actions.modify_module, module_common._add_module_to_zip
    signature = inspect.signature(modify_module)

    def add_compiled_module(payload: ZipFile, *args: Any, **kwargs: Any) -> None:
        add_module(payload, *args, **kwargs)
        add_bytecode(payload)

    def modify_from_shared(*args: Any, **kwargs: Any) -> Any:
        given = signature.bind(*args, **kwargs).arguments
        if not is_ansibles_own(given["module_path"]):
            return modify_module(*args, **kwargs)
        host = (given.get("task_vars") or {}).get("inventory_hostname", "")
        compiled = SENDS_BYTECODE and (same_python / quote(host, safe="")).is_file()
        module, form = Path(given["module_path"]).stem, "compiled" if compiled else "source"
        usual = constants.DEFAULT_LOCAL_TMP
        own = Path(usual, form, "ansiballz_cache")
        copy_payloads(module, shared / form, own)
        constants.DEFAULT_LOCAL_TMP = str(own.parent)
        module_common._add_module_to_zip = add_compiled_module if compiled else add_module
        try:
            return modify_module(*args, **kwargs)
        finally:
            constants.DEFAULT_LOCAL_TMP, module_common._add_module_to_zip = usual, add_module
            copy_payloads(module, own, shared / form)

    actions.modify_module = modify_from_shared


class CallbackModule(CallbackBase):
    CALLBACK_VERSION = 2.0
    CALLBACK_TYPE = "aggregate"
    CALLBACK_NAME = "windlass_shortcuts"
    CALLBACK_NEEDS_ENABLED = False

    def __init__(self) -> None:
        super().__init__()
        notes = os.environ.pop("WINDLASS_SHORTCUT_NOTES", None)
        self.disabled = notes is None or os.environ.get("WINDLASS_SHORTCUTS") == "off"
        if notes is None or self.disabled:
            return
        folder = Path(notes, str(zlib.crc32(f"{ANSIBLE_FOLDER} {release.__version__} {sys.version}".encode())))
        self.same_python = folder / "same-python"
        share_payloads(folder, self.same_python)
        pipe_small_files()
        # Inherited by a local task, it would make Python read the piped module one byte at a time.
        os.environ.pop("PYTHONUNBUFFERED", None)
        # What is loaded by now stays until the end. The collector would walk it again in each worker, and at exit.
        gc.freeze()

    def v2_runner_on_ok(self, result: Any) -> None:
        version = result._result.get("ansible_facts", {}).get("ansible_python_version")
        if str(version).startswith(f"{sys.version_info.major}.{sys.version_info.minor}."):
            with contextlib.suppress(OSError):
                self.same_python.mkdir(mode=0o700, parents=True, exist_ok=True)
                (self.same_python / quote(result._host.get_name(), safe="")).touch()
