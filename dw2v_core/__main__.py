import sys

from dw2v_core.cli.main import main

if __name__ == "__main__":
    sys.exit(main())
