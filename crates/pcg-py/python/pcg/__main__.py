"""The `pcg` command, as `python -m pcg` and as the wheel's script."""

import signal
import sys

from ._native import run_command


def main() -> int:
    # Python's own handler would only note Ctrl+C until the command had ended.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    return run_command(["pcg", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
