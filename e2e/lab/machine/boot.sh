#!/bin/bash
# usage: boot.sh NODE_FOLDER
# A node's init. It runs sshd until a request arrives on descriptor 3; its exit ends all the node's processes.
set -euo pipefail
[ $$ = 1 ]
node=$1
source "$(dirname "$0")/protect.sh"

cat /proc/sys/kernel/random/uuid >"$node/boot_id"
protect "$node"
mount --bind "$node/home/root" /root
mkdir /run/sshd
"${without_privileges[@]}" /usr/sbin/sshd -D -f "$node/sshd_config" -E "$node/sshd.log" 3<&- &

until read -ru 3 request && [ "$request" != on ]; do :; done
echo "$request" >"$node/last-request"
# The pause lets the command that asked for the reboot return.
if [ "$request" = slow ]; then sleep 4; else sleep 0.3; fi
