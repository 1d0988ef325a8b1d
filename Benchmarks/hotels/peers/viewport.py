"""A search's box, in the form that the harness's peers take."""

from dataclasses import astuple

from harness.geometry import Box

from ..searches import Search


def viewport(search: Search) -> Box | None:
    return Box(*astuple(search.box)) if search.box else None
