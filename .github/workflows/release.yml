name: Test and release

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

env:
  RUSTUP_TOOLCHAIN: 1.95.0

jobs:
  test:
    runs-on: ubuntu-24.04
    timeout-minutes: 120
    env:
      # Ubuntu's own Chromium is a snap, and the runner has Chrome.
      CHROMIUM: /usr/bin/google-chrome
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --component clippy,rustfmt
      - run: .ci/run

  download:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-22.04, name: linux-x86_64, binary: glassbox }
          - { os: windows-2022, name: windows-x86_64, binary: glassbox.exe }
          - { os: macos-14, name: macos-apple-silicon, binary: glassbox }
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - run: cargo build --locked --release
      - run: target/release/glassbox run tennis --ticks 600
      - run: tar czf glassbox-${{ matrix.name }}.tar.gz README.md LICENSE-MIT LICENSE-APACHE -C target/release ${{ matrix.binary }}
      - uses: actions/upload-artifact@v4
        with:
          name: glassbox-${{ matrix.name }}
          path: glassbox-*.tar.gz

  site:
    if: github.event_name == 'push'
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - run: scripts/web
      - run: tar czf glassbox-site.tar.gz -C target/web .
      - uses: actions/upload-artifact@v4
        with:
          name: glassbox-site
          path: glassbox-site.tar.gz
      - uses: actions/upload-pages-artifact@v3
        with:
          path: target/web

  publish-site:
    if: github.ref == 'refs/heads/main'
    needs: [test, site]
    runs-on: ubuntu-24.04
    concurrency: pages
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.pages.outputs.page_url }}
    steps:
      - id: pages
        uses: actions/deploy-pages@v4

  publish-downloads:
    if: startsWith(github.ref, 'refs/tags/')
    needs: [test, download, site]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          pattern: glassbox-*
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" glassbox-*.tar.gz --repo "$GITHUB_REPOSITORY" --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
