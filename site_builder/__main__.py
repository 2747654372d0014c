"""Lets `python -m site_builder` stand in for `winnow`."""

from site_builder.cli import main

main()
