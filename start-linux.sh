#!/bin/sh
# Double-click this on Linux, or right-click it and choose "Run as a Program".

# A file manager gives no window, and the table needs one: it shows what went wrong, and closing it stops the table.
if [ ! -t 1 ] && [ -n "${DISPLAY:-}${WAYLAND_DISPLAY:-}" ] && [ -z "${BUZZBOARD_HAS_WINDOW:-}" ]; then
    export BUZZBOARD_HAS_WINDOW=1
    for terminal in "x-terminal-emulator -e" "gnome-terminal --" "ptyxis --" "konsole -e" "xfce4-terminal -x" "xterm -e"; do
        command -v "${terminal% *}" >/dev/null && exec "${terminal% *}" "${terminal#* }" sh "$0" "$@"
    done
fi

start=$(dirname "$0")/launch/start.sh
[ -f "$start" ] && exec sh "$start" "$@"
echo "This file works only inside the Buzzboard folder. Put it back there. Press Enter to close this window."
read -r _
exit 1
