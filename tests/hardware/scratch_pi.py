"""A folder laid out like a Pi, with stand-ins for the programs that would change a real system.

Each stand-in logs its call in `calls`, and keeps what it must remember as a file in `state`.
"""

import os
import shutil
import site
import subprocess
import sys

from tests.rig.tools import ROOT

FOLDERS = ("etc", "run", "tmp", "boot/firmware", "state", "usr/bin", "usr/sbin", "stand-ins", "clone/controller")
PROGRAMS = {
    # As Debian's does, the package mosquitto starts its service unless that is masked, and enables it.
    "bin/apt-get": """
        for word; do case $word in
            python3-*) touch "$S/$word" ;;
            mosquitto)
                [ ! -e "$S/no-mosquitto-package" ] || exit 100
                touch "$S/mosquitto" "$S/mosquitto-enabled"
                [ -e "$S/mosquitto-masked" ] || touch "$S/mosquitto-running" ;;
        esac; done""",
    "bin/dpkg": 'cat "$R/etc/architecture"',
    "bin/dpkg-query": '[ -e "$S/$4" ] && printf installed',
    "bin/getent": '[ "$1" = group ] || [ -e "$S/user" ]',
    "sbin/useradd": '[ ! -e "$S/user" ] && touch "$S/user"',
    "sbin/usermod": '[ -e "$S/user" ]',
    "bin/chown": "",
    "bin/id": 'if [ -e "$S/not-root" ]; then echo 1000; else echo 0; fi',
    "bin/sudo": 'rm "$S/not-root"; exec "$@"',
    "bin/prlimit": 'shift; exec "$@"',
    "bin/setpriv": 'shift 6; exec "$@"',
    "bin/journalctl": "echo the log",
    # A release whose source says "crashes" migrates the journal, and then fails to start.
    "bin/systemctl": """
        case "$*" in
            mask*mosquitto*) exec touch "$S/mosquitto-masked" ;;
            unmask*mosquitto*) exec rm "$S/mosquitto-masked" ;;
            disable*mosquitto*) [ ! -e "$S/mosquitto-masked" ] && exec rm "$S/mosquitto-enabled"; exit ;;
        esac
        case $1 in
            is-active) if [ -e "$S/running" ]; then echo active; else echo inactive; exit 3; fi ;;
            stop | disable) rm -f "$S/running" ;;
            start)
                version=$(cat "$R/opt/buzzboard/current/version")
                case $version in crashes | interrupted) echo migrated >"$R/var/lib/buzzboard/journal" ;; esac
                case $version in crashes) exit 1 ;; interrupted) kill -HUP $PPID ;; esac
                echo "$version" >"$S/running" ;;
        esac""",
    "bin/python3": """
        [ "$1" != --version ] || exec echo Python 3.11
        mkdir -p "$4/bin" && cp "$R/stand-ins/python" "$R/stand-ins/buzzboard" "$4/bin" """,
    "../stand-ins/python": """
        version=$(cat "$R/clone/controller/version")
        if [ "$1" = -m ]; then [ "$version" != unbuildable ] && echo "$version" >"$(dirname "$0")/../version"
        else [ "$version" != unloadable ]; fi""",
    "../stand-ins/buzzboard": """
        echo "ran $* in $PWD with ${BUZZBOARD_CONFIG:-no config}, table $(cat "$S/running" 2>/dev/null || echo off)"
        [ "$1" != doctor ]""",
}
# A real environment, which borrows the dependencies so as to need no network, and has an empty lgpio.
REAL_PYTHON = f"""
    [ "$1" != --version ] || exec {sys.executable} "$@"
    {sys.executable} "$@" --without-pip && cd "$4"/lib/*/site-packages || exit
    echo {site.getsitepackages()[0]} >borrowed.pth && touch lgpio.py ../../../version"""
OFFLINE = {"PIP_NO_INDEX": "1", "PIP_NO_DEPS": "1", "PIP_NO_BUILD_ISOLATION": "0", "PIP_IGNORE_INSTALLED": "1"}


class ScratchPi:
    def __init__(self, root):
        self.root, self.clone = root, root / "clone"
        self.config = root / "etc/buzzboard/buzzboard.toml"
        self.data = root / "var/lib/buzzboard"
        self.boot_config = root / "boot/firmware/config.txt"
        for folder in FOLDERS:
            (root / folder).mkdir(parents=True)
        (root / "etc/os-release").write_text("VERSION_CODENAME=bookworm\n")
        (root / "etc/architecture").write_text("arm64\n")
        self.env = OFFLINE | {"BUZZBOARD_ROOT": str(root), "TMPDIR": str(root / "tmp")}
        self.boot_config.write_text("dtparam=audio=on\n[cm5]\ndtoverlay=dwc2")
        for folder in ("firmware", "hardware"):
            shutil.copytree(ROOT / folder, self.clone / folder)
        for name in ("pyproject.toml", "requirements.lock", "README.md"):
            shutil.copy(ROOT / name, self.clone)
        for name, body in PROGRAMS.items():
            self._stand_in(name, body)
        self.check_out("one")

    def _stand_in(self, name, body):
        path = self.root / "usr" / name
        path.write_text(
            f'#!/bin/sh\nR=$BUZZBOARD_ROOT S=$BUZZBOARD_ROOT/state\necho "{path.name} $*" >>"$R/calls"\n{body}\n'
        )
        path.chmod(0o755)

    def use_real_python(self):
        self._stand_in("bin/python3", REAL_PYTHON)
        shutil.copytree(ROOT / "controller", self.clone / "controller", dirs_exist_ok=True)

    def check_out(self, version):
        (self.clone / "controller/version").write_text(version)

    def _run(self, *command):
        (self.root / "calls").write_text("")
        env = os.environ | self.env
        done = subprocess.run(
            command, env=env, cwd=self.clone, capture_output=True, text=True, timeout=120, check=False
        )
        done.calls = (self.root / "calls").read_text()
        return done

    def install(self, *flags, status=0):
        done = self._run("hardware/install.sh", *flags)
        assert done.returncode == status, done.stdout + done.stderr
        return done

    def buzzboard(self, *args):
        return self._run(self.root / "usr/local/bin/buzzboard", *args)

    @property
    def running(self):
        path = self.root / "state/running"
        return path.read_text().strip() if path.exists() else None

    @property
    def mosquitto(self):
        """Whether the package is there, and how its service stands."""
        return {path.name for path in (self.root / "state").glob("mosquitto*")}

    def files(self, *folders):
        """Every path under these folders, or all that the installer may touch, with what it holds."""
        folders = folders or ("boot", "etc", "opt", "state", "tmp", "usr/local", "var")
        paths = (path for folder in folders for path in (self.root / folder).rglob("*"))
        return {path: path.readlink() if path.is_symlink() else path.is_file() and path.read_bytes() for path in paths}
