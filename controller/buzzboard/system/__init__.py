"""What the services need of the machine: files, ports, processes, and fan-out to slow readers."""

from buzzboard.system._bulletin import Bulletin, Post, Reader
from buzzboard.system._confined import confined
from buzzboard.system._connections import MOST_FILES, ConnectionLimit, Shares, share_files
from buzzboard.system._files import MAX_FILE_BYTES, read_file, read_toml
from buzzboard.system._ports import listen, reachable

__all__ = [
    "MAX_FILE_BYTES",
    "MOST_FILES",
    "Bulletin",
    "ConnectionLimit",
    "Post",
    "Reader",
    "Shares",
    "confined",
    "listen",
    "reachable",
    "read_file",
    "read_toml",
    "share_files",
]
