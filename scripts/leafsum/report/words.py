"""Labels as markup, for the text that a report shows without scripts."""

import re
from collections.abc import Sequence

from markupsafe import Markup, escape

from leafsum.analysis.explanation import Explanation
from leafsum.report.names import class_names, output_names
from leafsum.text.locale import Locale
from leafsum.text.numbers import num

_LISTED = 12
_MARKS = (
    (r"`(--[\w-]+)`", r'<code class="option">\1</code>'),
    (r"`(.+?)`", r"<code>\1</code>"),
    (r"\*\*(.+?)\*\*", r"<b>\1</b>"),
)


class Words:
    """One language, and what it calls a model's classes and outputs."""

    def __init__(self, locale: Locale, explanation: Explanation) -> None:
        self.language, self.t, self._labels = locale.language, locale.t, locale.labels
        self._private = explanation.private
        self.classes = class_names(locale, explanation.forest, explanation.table)
        self.outputs = output_names(locale, explanation.model, explanation.table)

    def say(self, key: str, /, **values: object) -> Markup:
        """A label may mark `code` and **bold**. Values stay text, unless they are markup."""
        text = str(escape(self._labels[key]))
        for pattern, tags in _MARKS:
            text = re.sub(pattern, tags, text)
        return Markup(text).format(**values)

    def sentences(self, *said: Markup | None) -> Markup:
        return Markup(self.t("phrases.space")).join(filter(None, said))

    def crowd(self, count: int) -> str:
        """A count that is rounded down to tens when the report has no row-level data."""
        if not self._private:
            return num(count)
        return self.t("report.at_least", count=num(count)) if count else self.t("report.under_ten")

    def names(self, names: Sequence[str]) -> Markup:
        """The first few, and how many more there are."""
        listed = [Markup("<code>{}</code>").format(name) for name in names[:_LISTED]]
        joined = Markup(self.t("report.comma")).join(listed)
        if (more := len(names) - _LISTED) <= 0:
            return joined
        return self.say("report.and_more", names=joined, more=num(more), count=num(len(names)))
