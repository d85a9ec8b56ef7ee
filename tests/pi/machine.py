"""One boot of the guest under QEMU, which ends when its tests have run."""

import subprocess
import tempfile
from pathlib import Path

from tests.pi.cache import CACHE
from tests.pi.payload import pack

LONGEST_BOOT = "60m"
PROCESSOR = "max,-la57,-erms"
"""lgpio's wheel uses instructions that QEMU's default lacks. The two features left out are slow to emulate."""
QUICKER = "quiet mitigations=off norandmaps init_on_alloc=0 systemd.mask=e2scrub_reap.service"
CONSOLE_LOG = CACHE / "console.log"


def boot(system, *, start_from, disk, header_chip, pytest_arguments):
    """Whether the tests passed. `start_from` is left as it is: what the guest writes goes to `disk`."""
    base_format = "qcow2" if start_from.suffix == ".qcow2" else "raw"
    subprocess.run(["qemu-img", "create", "-q", "-f", "qcow2", "-b", start_from, "-F", base_format, disk], check=True)
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        pack(scratch / "payload", pytest_arguments)
        command = [
            *("timeout", "--foreground", LONGEST_BOOT, "qemu-system-x86_64"),
            *("-nodefaults", "-no-reboot", "-display", "none", "-nic", "none"),
            *("-accel", "tcg", "-cpu", PROCESSOR, "-smp", "1", "-m", "2G"),
            # The guest's clock counts a nanosecond for each instruction, so a busy host cannot make a lease lapse.
            *("-icount", "shift=0"),
            *("-kernel", system / "kernel", "-initrd", system / "initramfs"),
            *("-append", f"root=/dev/vda rw console=ttyS0 panic=-1 {QUICKER} header_chip={header_chip}"),
            *("-drive", f"file={disk},if=virtio,format=qcow2,cache=unsafe"),
            *("-drive", f"file={scratch}/payload,if=virtio,format=raw,readonly=on"),
            *("-serial", f"file:{CONSOLE_LOG}", "-serial", "stdio"),
            *_serial_cable(scratch / "cable"),
        ]
        last_line = ""
        with subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, errors="replace") as qemu:
            for line in qemu.stdout:
                print(line, end="", flush=True)
                last_line = line
    if not last_line.startswith("pytest exited"):
        print(f"The guest ended before its tests did. See {CONSOLE_LOG}.")
    return last_line == "pytest exited with 0\n"


def _serial_cable(socket):
    """Joins a USB adapter, the table's /dev/ttyUSB0, to /dev/ttyS2, where the tests play the balance."""
    return (
        *("-chardev", f"socket,id=balance,path={socket},server=on,wait=off", "-serial", "chardev:balance"),
        *("-chardev", f"socket,id=adapter,path={socket}"),
        *("-device", "qemu-xhci", "-device", "usb-serial,chardev=adapter"),
    )
