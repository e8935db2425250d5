"""The course as static pages, built by Sphinx from the notebooks' saved outputs."""

from pokerlib.course.site.build import build_site

__all__ = ["build_site"]
