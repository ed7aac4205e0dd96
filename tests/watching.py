"""A browser tab that notes what no page of ours may do."""

import re

# A pattern, unlike a function, lets other requests pass without a trip through Python.
_OUTSIDE = re.compile(r"^https?://(?!127\.0\.0\.1:)")


def watched_page(browser, faults, **settings):
    """A tab in a fresh context. Script errors, 404s and outside requests are added to `faults`."""

    def refuse(route):
        faults.append(f"request to {route.request.url}")
        route.abort()

    context = browser.new_context(**settings)
    context.route(_OUTSIDE, refuse)
    page = context.new_page()
    page.set_default_timeout(20_000)
    page.on("pageerror", lambda error: faults.append(str(error)))
    page.on("console", lambda entry: entry.type == "error" and faults.append(entry.text))
    return page
