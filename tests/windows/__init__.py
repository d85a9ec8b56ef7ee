"""`make test-windows`: Buzzboard on Windows' CPython, under Wine. The tests themselves run on Linux, outside it."""
