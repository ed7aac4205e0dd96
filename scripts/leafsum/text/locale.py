"""One language: its labels, and HTML templates filled in with them."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache

import jinja2
from markupsafe import Markup

from leafsum.errors import BuildError
from leafsum.resources import LANGUAGES, TEMPLATES
from leafsum.text.authored import place_of_key, read_toml
from leafsum.text.numbers import FILTERS


@cache
def html_environment() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(TEMPLATES),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(FILTERS)
    environment.globals["zip"] = zip
    environment.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}
    return environment


@dataclass(frozen=True)
class Locale:
    language: str
    labels: Mapping[str, str]  # "file.key" -> a whole sentence of plain text, with {named} slots

    def t(self, key: str, /, **values: object) -> str:
        if key not in self.labels:
            raise BuildError(f"There is no label {key!r}. Add it under templates/labels/.")
        try:
            return self.labels[key].format(**values)
        except (LookupError, ValueError) as error:
            slots = ", ".join(f"{{{name}}}" for name in values) or "none"
            raise BuildError(
                f"{_place(self.language, key)}: cannot fill in this label ({error}). "
                f"Its slots are: {slots}."
            ) from error

    def html(self, template: str, /, **values: object) -> Markup:
        """A file under templates/, with every value escaped."""
        found = html_environment().get_template(template)
        return Markup(found.render(t=self.t, language=self.language, **values))


def read_labels(language: str) -> dict[str, str]:
    labels = {
        f"{file.stem}.{key}": text
        for file in sorted((TEMPLATES / "labels" / language).glob("*.toml"))
        for key, text in read_toml(file).items()
    }
    if odd := [key for key, text in labels.items() if not isinstance(text, str)]:
        raise BuildError(f'{_place(language, odd[0])}: write each label as name = "text".')
    return labels


def _place(language: str, label: str) -> str:
    file, key = label.split(".", 1)
    return place_of_key(TEMPLATES / "labels" / language / f"{file}.toml", key)


def load_locales() -> dict[str, Locale]:
    """Every language, provided that each has every label."""
    catalogues = {language: read_labels(language) for language in LANGUAGES}
    every = {key for labels in catalogues.values() for key in labels}
    for language, labels in catalogues.items():
        if lacking := sorted(every - labels.keys()):
            file, key = lacking[0].split(".", 1)
            other = next(code for code in catalogues if lacking[0] in catalogues[code])
            raise BuildError(
                f"templates/labels/{language}/{file}.toml: translate {key!r}, "
                f"from {_place(other, lacking[0])}."
            )
    return {language: Locale(language, labels) for language, labels in catalogues.items()}
