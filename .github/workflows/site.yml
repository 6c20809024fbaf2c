# Publishes the web build on GitHub Pages. Choose "GitHub Actions" as the source in the repository's Pages settings.
name: Site

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read
  pages: write
  id-token: write

jobs:
  publish:
    runs-on: ubuntu-latest
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - uses: actions/checkout@v6
      - run: rustup update stable && rustup target add wasm32-unknown-unknown
      - run: web/build && cp LICENSE assets/fonts/*.txt target/web
      - uses: actions/upload-pages-artifact@v5
        with: { path: target/web }
      - id: deployment
        uses: actions/deploy-pages@v5
