#!/usr/bin/env -S unshare --mount bash
# usage: supervise.sh NODE_FOLDER
# Gives a node its own disk, and boots it again whenever it goes down.
set -euo pipefail
node=$1
lab=$(dirname "$node")
here=$(dirname "$0")

for folder in /etc /opt /srv /usr/local /var/lib /var/log; do
  layer=/run/disks/${node##*/}$folder
  mkdir -p "$layer/upper" "$layer/work"
  mount -t overlay disk -o "lowerdir=$folder,upperdir=$layer/upper,workdir=$layer/work" "$folder"
done
cp "$node/passwd" "$lab"/etc/{group,shadow,hosts,sudoers} /etc/
chmod 440 /etc/sudoers
# Ansible needs a `shutdown` to find, also on a machine that has no init system.
[ -e /sbin/shutdown ] || install -D "$here/shim.sh" /usr/local/sbin/shutdown

mkfifo -m 600 "$node/power"
exec 3<>"$node/power"
while :; do
  unshare --mount --pid --uts --ipc --fork --kill-child --mount-proc "$here/boot.sh" "$node"
  rm -f "$node/sshd.pid"
  if [ "$(<"$node/last-request")" = off ]; then
    until read -ru 3 request && [ "$request" = on ]; do :; done
  else
    sleep 1
  fi
done
