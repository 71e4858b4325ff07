"""The `ziggusat` command, which is compiled into the native module."""

import signal
import sys

from . import _native


def main() -> None:
    """Run the command on this process's arguments, and exit with its code."""
    # The command handles Ctrl-C itself.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    _native.run_command(["ziggusat", *sys.argv[1:]])


if __name__ == "__main__":
    main()
