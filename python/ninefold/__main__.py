"""The command line, as `python -m ninefold`."""

from ._native import main

if __name__ == "__main__":
    raise SystemExit(main())
