"""`make test-arm`: the wheel on Debian's arm64 Python, under QEMU. The tests themselves run on the host's Python."""
