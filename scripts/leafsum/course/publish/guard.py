"""The hook in mkdocs.yml. It only runs when someone calls MkDocs directly."""


def on_config(config: object) -> None:
    raise SystemExit("These pages are generated: run 'make docs' to build them, or 'make serve'.")
