"""What `ansible-runner` starts on an execution node: `ansible-playbook`, set up as the console would start it.

Its arguments, variables and vault passwords are asked from the console, so they lie in no file and the runner does
not send them back. Its log and the callback's reports are printed as JSON lines, which the runner passes on unharmed.
"""

from __future__ import annotations

import json
import os
import select
import socket
import subprocess
import sys
from pathlib import Path
from typing import Any

REPORTS_FD = 3


def ask_console(path: str) -> Any:
    with socket.socket(socket.AF_UNIX) as console:
        console.connect(path)
        console.sendall(b"command")
        console.shutdown(socket.SHUT_WR)
        return json.load(console.makefile("rb"))


def send(**message: object) -> None:
    print(json.dumps(message), flush=True)


def relay(ansible: subprocess.Popen[bytes], names: dict[int, str]) -> None:
    """A daemon that a task left behind may hold the pipes open, so their end is not waited for."""
    while names:
        has_ended = ansible.poll() is not None
        readable = select.select(list(names), [], [], 0 if has_ended else 0.2)[0]
        if has_ended and not readable:
            return
        for descriptor in readable:
            if data := os.read(descriptor, 65536):
                send(stream=names[descriptor], bytes=data.decode("latin-1"))
            else:
                del names[descriptor]


def main(folder: Path, console_socket: str) -> None:
    command = ask_console(console_socket)
    pid_file = folder / "ansible.pid"
    reports, reports_end = os.pipe()

    def detach() -> None:
        pid_file.write_text(str(os.getpid()))
        # Away from the runner's terminal, on which a prompt would wait for ever.
        os.setsid()
        os.dup2(reports_end, REPORTS_FD)

    ansible = subprocess.Popen(
        ["ansible-playbook", *command["args"]],
        cwd=command["cwd"],
        # The account's own variables: the runner's would replace the output plugin and the fact cache.
        env={**json.loads((folder / "environment.json").read_text()), **command["env"]},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        close_fds=False,
        preexec_fn=detach,
    )
    assert ansible.stdin
    assert ansible.stdout
    os.close(reports_end)
    with ansible.stdin:
        ansible.stdin.write(command["input"].encode())
    relay(ansible, {ansible.stdout.fileno(): "log", reports: "reports"})
    exit_code = ansible.wait()
    pid_file.unlink()
    send(exitCode=exit_code)


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2])
