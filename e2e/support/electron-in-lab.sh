#!/bin/bash
# Playwright starts this in place of Electron. It pins the debugging ports to those that the lab exposes, and starts
# Electron through the command in LAB_COMMAND, which has one word on each line.
mapfile -t command <<<"$LAB_COMMAND"
arguments=("${@/#--inspect=0/--inspect=$LAB_INSPECT_PORT}")
exec "${command[@]}" "${arguments[@]/#--remote-debugging-port=0/--remote-debugging-port=$LAB_DEVTOOLS_PORT}"
