"""The one place that holds the version. The site's Python has no package metadata to ask."""

VERSION = "0.2.0"
