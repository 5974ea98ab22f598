#!/usr/bin/env python3
"""Answers SSH's questions with what the console holds, and declines the rest so that no job waits on a prompt."""

from __future__ import annotations

import getpass
import os
import socket
import sys


def ask_console(kind: str) -> bytes:
    with socket.socket(socket.AF_UNIX) as console:
        try:
            console.connect(os.environ["WINDLASS_ASKPASS_SOCKET"])
        except OSError:
            return b""  # The console listens only for jobs that have a secret.
        console.sendall(f"{os.environ['WINDLASS_LOGIN']}/{kind}".encode())
        console.shutdown(socket.SHUT_WR)
        return console.makefile("rb").read()


def ask_ansible(prompt: str) -> bytes:
    """Gets a password set in the inventory: from Ansible's own askpass since 2.19, and from sshpass before."""
    if "_ANSIBLE_SSH_ASKPASS_SHM" in os.environ:
        program = os.environ["WINDLASS_INVENTORY_ASKPASS"]
        os.execvp(program, [program, prompt])
    try:
        os.close(os.open("/dev/tty", os.O_RDWR))  # A job has a terminal only under sshpass.
    except OSError:
        return b""
    return getpass.getpass("password: ").encode()


def answer(prompt: str) -> bytes:
    if prompt.startswith("Enter passphrase for"):
        return ask_console("passphrase")
    # A jump host from ~/.ssh/config asks through another process, and must not learn the host's password.
    if "password" not in prompt.lower() or str(os.getppid()) != os.environ["WINDLASS_SSH_PID"]:
        return b""
    from_inventory = ask_ansible(prompt) if os.environ["WINDLASS_HOP"] == "last" else b""
    return from_inventory or ask_console("password")


if __name__ == "__main__":
    secret = answer(sys.argv[1])
    if not secret:
        sys.exit(f"No stored answer to: {sys.argv[1].strip()}")
    sys.stdout.buffer.write(secret + b"\n")
