#!/bin/sh
# Stands in for shutdown, reboot, halt, poweroff and systemctl on a lab node. It only ever signals that node's own init.
node=/run/lab-node
name=${0##*/}

refuse() {
  echo "$name: $1" >&2
  exit 1
}

[ -L $node ] || refuse 'this is not a lab node'
case "$name $*" in
  systemctl*reboot* | systemctl*halt* | systemctl*poweroff*) ;;
  systemctl*) refuse 'a lab node runs no systemd' ;;
esac
[ "$(id -u)" = 0 ] || refuse 'must be root'
echo "$name $*" >>$node/shutdown-calls
[ -e $node/verified ] || refuse 'the test has not called verifyShim() on this node'

case $(cat $node/shim-mode) in
  normal) echo reboot >$node/power ;;
  slow) echo slow >$node/power ;;
  never-returns) echo off >$node/power ;;
  ignores) ;;
  fails) refuse 'the request was denied' ;;
esac
