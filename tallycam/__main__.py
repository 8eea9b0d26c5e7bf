"""`python -m tallycam`."""

from tallycam.cli import main

main()
