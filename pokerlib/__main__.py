"""`python -m pokerlib` is the `pokerlib` command."""

from pokerlib.cli import main

main()
