#!/usr/bin/python
"""Writes files for a plugin: members of an archive, one given text, or both. Needs Python 3.6."""

import filecmp
import io
import os
import shutil
import tarfile
import tempfile
from typing import IO, Any

from ansible.module_utils.basic import AnsibleModule

SOURCE_LISTS = {
    "ubuntu": ("apt/sources.list.d/{name}.list", "deb [trusted=yes] file:{path} ./\n"),
    "centos": ("yum.repos.d/{name}.repo", "[{name}]\nname={name}\nbaseurl=file://{path}\ngpgcheck=0\n"),
}


class Writer:
    """Leaves alone what is right already, and remembers whether anything was not."""

    def __init__(self, folder_mode: int) -> None:
        self.folder_mode = folder_mode
        self.changed = False

    def make_folder(self, path: str) -> None:
        if not os.path.isdir(path):
            self.make_folder(os.path.dirname(path))
            os.mkdir(path)
            os.chmod(path, self.folder_mode)
            self.changed = True

    def remove(self, path: str) -> None:
        if os.path.isdir(path) and not os.path.islink(path):
            shutil.rmtree(path)
        else:
            os.remove(path)
        self.changed = True

    def write(self, path: str, content: IO[bytes], mode: int) -> None:
        self.make_folder(os.path.dirname(path))
        with tempfile.TemporaryDirectory(dir=os.path.dirname(path)) as scratch:
            draft = os.path.join(scratch, "draft")
            with open(draft, "wb") as file:
                shutil.copyfileobj(content, file)
            os.chmod(draft, mode)
            is_alike = os.path.isfile(path) and os.stat(path).st_mode == os.stat(draft).st_mode
            if not (is_alike and filecmp.cmp(draft, path, shallow=False)):
                os.replace(draft, path)
                self.changed = True

    def mirror(self, archive: tarfile.TarFile, members: "dict[str, tarfile.TarInfo]", top: str, dst: str) -> None:
        """Makes the folder `dst` hold exactly what the archive has below `top`."""
        wanted = {
            os.path.normpath(os.path.join(dst, os.path.relpath(name, top))): member
            for name, member in members.items()
            if os.path.commonpath([name, top]) == top
        }
        for parent, folders, files in os.walk(dst):
            for path in (os.path.join(parent, name) for name in folders + files):
                if path not in wanted or os.path.islink(path) or wanted[path].isdir() != os.path.isdir(path):
                    self.remove(path)
        for path, member in wanted.items():
            content = None if member.isdir() else archive.extractfile(member)
            if content:
                self.write(path, content, member.mode & 0o777)
            elif member.isdir():
                self.make_folder(path)


def from_root(name: str) -> str:
    return os.path.normpath("/" + name.lstrip("/"))


def resolve(cwd: str, path: str) -> str:
    return os.path.normpath(os.path.join(cwd, os.path.expanduser(path)))


def unpack(order: "dict[str, Any]", cwd: str, writer: Writer) -> None:
    with tarfile.open(order["archive"]) as archive:
        members = {from_root(member.name): member for member in archive}
        for item in order["unpack"]:
            top, dst = from_root(item["member"]), resolve(cwd, item["dst"])
            content = archive.extractfile(members[top])
            if content:
                mode = int(order["permissions"], 8) if order["only_files"] else members[top].mode & 0o777
                writer.write(dst, content, mode)
            elif order["only_files"]:
                raise IsADirectoryError(f"{top} is not a file. Use a sync task for a folder.")
            else:
                writer.mirror(archive, members, top, dst)


def place(order: "dict[str, Any]", writer: Writer) -> str:
    """Returns the path of the repository's source list, if there is a repository."""
    folder = resolve("/", order["folder"])
    cwd = resolve(folder, order["cwd"])
    if order["archive"]:
        unpack(order, cwd, writer)
    for path in order["folders"]:
        writer.make_folder(resolve(cwd, path))
    if order["path"]:
        writer.write(resolve(cwd, order["path"]), io.BytesIO(order["content"].encode()), int(order["permissions"], 8))
    repository = order["repository"]
    if not repository:
        return ""
    words = {"name": repository["name"], "path": resolve(folder, repository["path"])}
    source_list, text = (template.format(**words) for template in SOURCE_LISTS[repository["os"]])
    writer.write(resolve(folder, source_list), io.BytesIO(text.encode()), 0o644)
    return resolve(folder, source_list)


def main() -> None:
    module = AnsibleModule(
        {
            "folder": {"type": "str"},
            "cwd": {"type": "str", "default": "."},
            "archive": {"type": "str"},
            "unpack": {"type": "list", "elements": "dict"},
            "only_files": {"type": "bool", "default": False},
            "folders": {"type": "list", "elements": "str", "default": []},
            "path": {"type": "str"},
            "content": {"type": "str", "no_log": True},
            "permissions": {"type": "str"},
            "dir_permissions": {"type": "str", "default": "0755"},
            "repository": {"type": "dict"},
        }
    )
    writer = Writer(int(module.params["dir_permissions"], 8))
    try:
        source_list = place(module.params, writer)
    except PermissionError as error:
        module.fail_json(msg=f"{error}. Log in as root, switch on become, or choose another folder for plugins.")
    except OSError as error:
        module.fail_json(msg=str(error))
    module.exit_json(changed=writer.changed, source_list=source_list)


if __name__ == "__main__":
    main()
