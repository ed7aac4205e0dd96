name: Set up
description: Python and the project, with a browser and a Chinese font for the tests and the kit
inputs:
  python:
    description: The version of Python
    required: true
runs:
  using: composite
  steps:
    - uses: actions/setup-python@v6
      with:
        python-version: ${{ inputs.python }}
        cache: pip
        cache-dependency-path: constraints.txt
    - shell: bash
      run: |
        sudo apt-get update
        sudo apt-get install --yes fonts-noto-cjk poppler-utils
        make .venv/.test
        .venv/bin/playwright install --with-deps chromium
