"""Readers' questions, put to the built site's own search script."""

import json
import tomllib
from pathlib import Path

import pytest
import quickjs

from leafsum.resources import DOCS, LANGUAGES

QUERIES = tomllib.loads(Path(__file__).with_name("queries.toml").read_text("utf-8"))
