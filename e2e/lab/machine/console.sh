#!/usr/bin/env -S unshare --mount --uts bash
# usage: console.sh CONSOLE_FOLDER COMMAND...
# Becomes COMMAND, under the same process id, with the console's protections, boot id and home folder.
set -euo pipefail
node=$1
shift
source "$(dirname "$0")/protect.sh"

protect "$node"
mount --bind "$node/passwd" /etc/passwd
mount --bind "$node/../etc/hosts" /etc/hosts
export HOME=$node/home/root
unset XDG_RUNTIME_DIR DBUS_SESSION_BUS_ADDRESS
exec "${without_privileges[@]}" "$@"
