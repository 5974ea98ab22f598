"""One visit to an execution node. The console sends this text as the SSH command, so nothing is installed there.

`probe` reports on the node, and `boot-id` identifies it. `job FOLDER LENGTH` runs `ansible-runner worker` on the first
LENGTH bytes of standard input. The runner's protocol has no cancel, so the job is stopped when that input ends or its
heartbeats do.
"""

from __future__ import annotations

import contextlib
import fcntl
import json
import os
import select
import shutil
import signal
import subprocess
import sys
import threading
import time
from pathlib import Path

SILENCE_SECONDS = 60
GRACE_SECONDS = 3


def remove(folder: Path) -> None:
    for socket in folder.parent.glob(f"{folder.name}.*"):
        socket.unlink(missing_ok=True)
    # A playbook may have left folders that cannot be written.
    subprocess.run(["chmod", "-R", "u+rwX", folder], stderr=subprocess.DEVNULL, check=False)
    shutil.rmtree(folder, ignore_errors=True)


def lock(folder: Path) -> None:
    """Held until this process ends."""
    fcntl.flock(os.open(folder, os.O_RDONLY | os.O_NOFOLLOW), fcntl.LOCK_EX | fcntl.LOCK_NB)


def remove_leftovers() -> None:
    """Of jobs that a power cut ended. A job writes the file only once it holds its lock."""
    for folder in Path("/tmp").glob("windlass-job-*"):
        with contextlib.suppress(OSError):
            if folder.lstat().st_uid == os.getuid() and (folder / "environment.json").exists():
                lock(folder)
                remove(folder)


def groups_below(leader: int) -> set[int]:
    """Ansible's workers may each lead a process group of their own."""
    children: dict[int, list[tuple[int, int]]] = {}
    for stat in Path("/proc").glob("[0-9]*/stat"):
        with contextlib.suppress(OSError):
            _, parent, group = stat.read_bytes().rpartition(b")")[2].split()[:3]
            children.setdefault(int(parent), []).append((int(stat.parent.name), int(group)))
    family = [(leader, leader)]
    for pid, _group in family:
        family.extend(children.get(pid, []))
    return {group for _pid, group in family}


def signal_groups(groups: set[int], number: int) -> bool:
    reached = False
    for group in groups:
        with contextlib.suppress(OSError):
            os.killpg(group, number)
            reached = True
    return reached


def stop_ansible(pid_file: Path) -> None:
    if not pid_file.exists():
        return
    leader = int(pid_file.read_text())
    # Frozen first, so that it starts no further task while its processes are listed.
    signal_groups({leader}, signal.SIGSTOP)
    groups = groups_below(leader)
    signal_groups(groups, signal.SIGTERM)
    signal_groups({leader}, signal.SIGKILL)
    deadline = time.monotonic() + GRACE_SECONDS
    while signal_groups(groups, 0) and time.monotonic() < deadline:
        time.sleep(0.05)
    signal_groups(groups, signal.SIGKILL)


def close_masters(folder: Path) -> None:
    """An open master would let anyone with this account into its host."""
    sockets = (path for path in folder.rglob("*") if path.is_socket())
    for socket in list(sockets):
        command = ["ssh", "-F", "none", "-S", str(socket), "-O", "exit", "master"]
        subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, check=False)


def feed(worker: subprocess.Popen[bytes], length: int) -> None:
    assert worker.stdin
    with contextlib.suppress(BrokenPipeError):
        while select.select([0], [], [], SILENCE_SECONDS)[0] and (data := os.read(0, 65536)):
            worker.stdin.write(data[:length])
            worker.stdin.flush()
            length = max(0, length - len(data))
    worker.terminate()
    time.sleep(GRACE_SECONDS)
    worker.kill()


def run_job(folder: Path, length: int) -> None:
    folder.mkdir(mode=0o700)
    try:
        lock(folder)
        (folder / "environment.json").write_text(json.dumps(dict(os.environ)))
        # The runner's copy of what it is sent goes where the rest is removed.
        environment = {**os.environ, "TMPDIR": str(folder)}
        command = ["ansible-runner", "worker", "--private-data-dir", str(folder / "job")]
        (folder / "job").mkdir()
        worker = subprocess.Popen(command, stdin=subprocess.PIPE, env=environment)
        threading.Thread(target=feed, args=(worker, length), daemon=True).start()
        worker.wait()
    finally:
        stop_ansible(folder / "ansible.pid")
        close_masters(folder / "masters")
        returned = {file.name: file.read_text(errors="replace") for file in folder.glob("job/return/*")}
        remove(folder)
    print("\n" + json.dumps({"returned": returned}), flush=True)


def probe() -> None:
    for command in (["ansible-runner", "worker", "--worker-info"], ["ansible-playbook", "--version"]):
        answer = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, text=True, check=False)
        if answer.returncode != 0:
            sys.exit(answer.stderr.strip() or f"{command[0]} ended with status {answer.returncode}.")
        print(answer.stdout)


def main(task: str, *args: str) -> None:
    if task == "boot-id":
        print(f"<boot-id {Path('/proc/sys/kernel/random/boot_id').read_text().strip()}>")
        return
    # A command sent over SSH gets no login shell, and Ansible refuses a locale that the node lacks.
    os.environ["PATH"] += f":{Path.home()}/.local/bin:/usr/local/bin"
    for name in [name for name in os.environ if name == "LANG" or name.startswith("LC_")]:
        del os.environ[name]
    for number in (signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, lambda *_: sys.exit("The node is shutting down, or its session was ended."))
    remove_leftovers()
    for program in ("ansible-runner", "ansible-playbook"):
        if not shutil.which(program):
            sys.exit(f"{program} is not installed on the node, or not on the PATH of its user.")
    if task == "probe":
        probe()
    else:
        run_job(Path(args[0]), int(args[1]))


if __name__ == "__main__":
    main(*sys.argv[1:])
