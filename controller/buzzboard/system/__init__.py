"""What the features need from the computer: files, sockets, serial ports, child processes and the event loop."""
