#!/bin/sh
set -eu

echo "Deploying @name@ on $(hostname)"
