name: Set up
description: Python, Node and the project, with browsers and a Chinese font for the tests and the kit
runs:
  using: composite
  steps:
    - uses: actions/setup-python@v7
      with:
        python-version-file: .python-version
        cache: pip
        cache-dependency-path: constraints.txt
    - uses: actions/setup-node@v7
      with:
        node-version: 26
    - shell: bash
      run: |
        sudo apt-get update
        sudo apt-get install --yes fonts-noto-cjk poppler-utils
        make .venv/.test
        .venv/bin/playwright install --with-deps chromium
        firefox --version # the runner comes with it; Ubuntu has no firefox-esr
