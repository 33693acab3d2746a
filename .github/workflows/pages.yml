# Publishes the course, with the homework in binder/homework/.
# In the repository's settings, choose Pages, and then GitHub Actions as the source.
name: Publish the course

on:
  push:
  workflow_dispatch:

permissions:
  contents: read

concurrency: pages-${{ github.ref }}

jobs:
  build:
    if: github.ref_name == github.event.repository.default_branch
    runs-on: ubuntu-latest # which has Node.js
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - name: Install
        run: python -m pip install -r requirements.txt ".[site]"
      - name: Build
        shell: bash
        run: |
          shopt -s nullglob
          homework=()
          for file in binder/homework/*.ipynb; do
            homework+=(--add "$file")
          done
          urlkit site public "${homework[@]}"
      - uses: actions/upload-pages-artifact@v4
        with:
          path: public

  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v4
