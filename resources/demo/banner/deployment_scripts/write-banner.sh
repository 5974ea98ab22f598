#!/bin/sh
set -eu

setting() {
  sed -n "s/^  $1: //p" "$ASTUTE_YAML" | sed "s/^'\(.*\)'$/\1/"
}

{
  setting greeting
  if [ "$(setting show_contact)" = true ]; then echo "Questions go to $(setting contact)."; fi
} | tee "$(dirname "$ASTUTE_YAML")/motd"
