#!/bin/sh
# Double-click this on a Mac.
start=$(dirname "$0")/launch/start.sh
[ -f "$start" ] && exec sh "$start" "$@"
echo "This file works only inside the Buzzboard folder. Put it back there. Press Enter to close this window."
read -r _
exit 1
