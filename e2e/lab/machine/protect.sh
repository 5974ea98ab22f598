# Sourced in a new mount and UTS namespace, to keep whatever runs there from stopping the real machine.

without_privileges=(setpriv --bounding-set -sys_boot,-sys_admin,-net_admin,-sys_module,-sys_time)

protect() { # NODE_FOLDER
  local node=$1 shim command
  shim=$(dirname "${BASH_SOURCE[0]}")/shim.sh

  # This hides the sockets of the real init.
  mount -t tmpfs -o mode=755 node /run
  ln -s "$node" /run/lab-node

  # A shim on PATH would not do, since Ansible searches fixed folders.
  for command in {/sbin,/bin,/usr/sbin,/usr/bin,/usr/local/sbin}/{shutdown,reboot,halt,poweroff,systemctl}; do
    [ ! -e "$command" ] || [ "$command" -ef "$shim" ] || mount --bind -o ro "$shim" "$command"
  done

  echo "${node##*/}" >/proc/sys/kernel/hostname
  mount --bind -o ro /proc/sys /proc/sys
  [ ! -e /proc/sysrq-trigger ] || mount --bind /dev/null /proc/sysrq-trigger
  mount --bind -o ro "$node/boot_id" /proc/sys/kernel/random/boot_id
}
