#!/bin/bash
# usage: network.sh LAB_FOLDER
# The lab's first process. When its input closes it exits, and the kernel ends every process and namespace below it.
set -euo pipefail
[ $$ = 1 ]
lab=$1
here=$(dirname "$0")
links=0

mount -t tmpfs lab /run
ip link set lo up

add_bridge() { # NAMESPACE_OPTION ADDRESS
  ip $1 -batch - <<END
link add lan type bridge
address add $2/24 dev lan
link set lan up
END
}

while read -r name address gateway zone_address; do
  if [ "$name" = console ]; then
    add_bridge '' "$address"
    "$here/supervise.sh" "$lab/$name" </dev/null &
    continue
  fi
  links=$((links + 1))
  upstream=
  [ "$gateway" = console ] || upstream="-n $gateway"
  ip netns add "$name"
  ip $upstream -batch - <<END
link add to$links type veth peer name eth0 netns $name
link set to$links master lan up
END
  ip -n "$name" -batch - <<END
address add $address/24 dev eth0
link set eth0 up
link set lo up
END
  [ -z "$zone_address" ] || add_bridge "-n $name" "$zone_address"
  nsenter --net="/run/netns/$name" "$here/supervise.sh" "$lab/$name" </dev/null &
done <"$lab/nodes"

read -r || true
