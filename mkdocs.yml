# One configuration for both languages. scripts/leafsum/course/publish/site.py
# fills in the rest (folders, language, menu), so build with `make docs`, not with mkdocs.
site_name: leafsum
site_author: The leafsum authors
# The folder that holds every published version, such as https://example.org/leafsum/.
# While it is blank, citations give no address and there is no sitemap.
site_url:
strict: true
use_directory_urls: false # so that links work from file://
hooks: [scripts/leafsum/course/publish/guard.py]

theme:
  name: material
  font: false # no request to another host
  favicon: assets/leaf.svg
  icon:
    logo: material/leaf
  features: [content.code.copy, navigation.footer, navigation.sections]
  palette: # each toggle's name is the key of a label
    - media: "(prefers-color-scheme: light)"
      scheme: default
      primary: custom
      accent: custom
      toggle: { icon: material/weather-night, name: page.dark }
    - media: "(prefers-color-scheme: dark)"
      scheme: slate
      primary: custom
      accent: custom
      toggle: { icon: material/weather-sunny, name: page.light }

extra_css: [assets/leafsum.css]

extra:
  generator: false
  released: 2027-01-04 # of the version in pyproject.toml

plugins:
  search: {} # only lists the sections; publish/search.py does the rest
  mkdocs-jupyter:
    include: ["*.ipynb"]
    ignore: ["*.md"]
    execute: false # the train stage has run the cells, and stops the build if one fails
    cache: false

markdown_extensions:
  - attr_list
  - md_in_html
  - tables
  - toc: { permalink: true, toc_depth: 2 }
  - pymdownx.highlight
  - pymdownx.superfences

# publish/links.py checks the built pages instead, figures and downloads included.
validation:
  links: { not_found: ignore, anchors: ignore, unrecognized_links: ignore }
