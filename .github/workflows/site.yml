# Publishes the web build on GitHub Pages. Choose "GitHub Actions" as the source in the repository's Pages settings.
name: Site

# By default Pages refuses a run that a tag started. A run that follows another workflow belongs to the default branch.
on:
  workflow_run:
    workflows: [Release]
    types: [completed]
  workflow_dispatch:

permissions:
  contents: read
  pages: write
  id-token: write

concurrency: pages

jobs:
  publish:
    # A pull request can bring a workflow of its own that is named Release, so only a push counts.
    if: >-
      github.event_name == 'workflow_dispatch' ||
      (github.event.workflow_run.event == 'push' && github.event.workflow_run.conclusion == 'success')
    runs-on: ubuntu-latest
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - uses: actions/checkout@v6
        with: { ref: "${{ github.event.workflow_run.head_sha || github.sha }}" }
      - run: rustup update stable && rustup target add wasm32-unknown-unknown
      - run: web/build && cp LICENSE assets/fonts/*.txt target/web
      - uses: actions/upload-pages-artifact@v5
        with: { path: target/web }
      - id: deployment
        uses: actions/deploy-pages@v5
