"""How one page of one release is cited."""

import re
from dataclasses import dataclass
from datetime import date
from urllib.parse import quote

from markupsafe import Markup

_TEX = str.maketrans(
    {sign: f"\\{sign}" for sign in "#$%&_"}
    | {
        "\\": r"\textbackslash{}",
        "^": r"\textasciicircum{}",
        "~": r"\textasciitilde{}",
        # BibTeX counts braces, even escaped ones.
        "{": r"\textbraceleft{}",
        "}": r"\textbraceright{}",
    }
)


@dataclass(frozen=True)
class Release:
    author: str
    version: str
    date: date
    address: str | None  # the folder that holds every version, with no closing slash

    def url(self, language: str, path: str) -> str | None:
        return self.address and f"{self.address}/{self.version}/{language}/{quote(path)}"


@dataclass(frozen=True)
class Citation:
    release: Release
    language: str
    path: str  # within the language's folder, such as lessons/ties.html
    title: str

    @property
    def url(self) -> str | None:
        return self.release.url(self.language, self.path)

    @property
    def styles(self) -> dict[str, Markup]:
        return {"BibTeX": self._bibtex(), "APA": self._apa(), "GB/T 7714": self._gbt()}

    def _bibtex(self) -> Markup:
        release = self.release
        name = f"leafsum {release.version} {self.language} {self.path.removesuffix('.html')}"
        fields = {
            # A second pair of braces keeps a group's name whole, and a title's capitals.
            "author": f"{{{release.author.translate(_TEX)}}}",
            "title": f"{{{self.title.translate(_TEX)}}}",
            "howpublished": f"leafsum, version {release.version}",
            "year": release.date.year,
            "url": self.url,
        }
        lines = "".join(f"  {field} = {{{value}}},\n" for field, value in fields.items() if value)
        return Markup("@misc{{{},\n{}}}").format(re.sub(r"[^\w.]+", "-", name), lines)

    def _apa(self) -> Markup:
        release, day = self.release, self.release.date
        return Markup("{}. ({}). <i>{}</i> (Version {}). leafsum.{}").format(
            release.author,
            f"{day.year}, {day:%B} {day.day}",
            self.title,
            release.version,
            f" {self.url}" if self.url else "",
        )

    def _gbt(self) -> Markup:
        # The browser fills in the day of access, since two builds must give the same bytes.
        online = '[EB/OL]. leafsum {0.version}. ({0.date})<span class="accessed"></span>. {2}.'
        form = "{0.author}. {1}" + (online if self.url else "[EB]. leafsum {0.version}. {0.date}.")
        return Markup(form).format(self.release, self.title, self.url)
