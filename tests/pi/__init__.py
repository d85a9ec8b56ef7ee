"""`make test-pi`: the installer, the unit and the table on a real kernel, in a guest that has no network.

The modules here run on the host. `system` is the guest's disk, and `guest` holds the tests, which run inside it.
"""
