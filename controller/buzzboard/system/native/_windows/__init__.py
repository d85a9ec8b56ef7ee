"""Windows. The assertion that opens each file has mypy pass over it on other platforms."""
