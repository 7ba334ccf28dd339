"""`python -m etl.cli`, which is `thunhan`."""

from .main import main

if __name__ == "__main__":
    main()
