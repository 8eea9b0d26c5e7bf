"""Thin commands. Each imports what is heavy only when it runs, so that its help is instant."""

from tallycam.cli.app import main

__all__ = ["main"]
