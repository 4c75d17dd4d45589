"""Finds the packages, so that a new game needs no line in `pyproject.toml`."""

from setuptools import find_packages, setup

# A top-level `tables` package would collide with PyTables, so both folders install inside `bot`.
DATA = {"bot.tables": "tables", "bot.migrations": "migrations"}

setup(
    packages=[*find_packages(include=["bot", "bot.*"]), *DATA],
    package_dir={"bot": "bot", **DATA},
)
