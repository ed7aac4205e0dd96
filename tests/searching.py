"""Runs a built site's search script without a browser."""

import functools
import json

import quickjs


@functools.cache
def _engine(site, language):
    engine = quickjs.Context()
    engine.eval("var Leafsum = {};")
    engine.eval((site / language / "search/index.js").read_text("utf-8"))
    return engine


def addresses(site, language, query):
    """Where the results lead, the best first."""
    code = f"JSON.stringify(Leafsum.search({json.dumps(query)}).map((each) => each.address))"
    return json.loads(_engine(site, language).eval(code))
