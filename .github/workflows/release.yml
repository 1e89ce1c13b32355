# On a tag such as v0.2.0: tests on each system, attaches the downloads to a release, and publishes the site.
# The repository's Pages must have "GitHub Actions" as their source, and allow tags to deploy.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-22.04, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v5
      - run: rustup update stable
      - name: The tag is the version
        run: test "v$(cargo pkgid | sed 's/.*[#@]//')" = "$GITHUB_REF_NAME"
      - run: cargo test --locked
      - name: Build the download
        if: runner.os != 'Windows'
        run: |
          cargo build --locked --release
          tar -czf "sabretache-$RUNNER_OS-$RUNNER_ARCH.tar.gz" LICENSE-* -C target/release sabretache
      - uses: actions/upload-artifact@v4
        if: runner.os != 'Windows'
        with:
          name: download-${{ runner.os }}
          path: sabretache-*.tar.gz

  build-windows:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - run: rustup update stable
      - run: scripts/build-windows
      - uses: actions/upload-artifact@v4
        with:
          name: download-Windows
          path: target/windows/Sabretache.exe

  try-windows:
    needs: build-windows
    runs-on: windows-latest
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: download-Windows
      - name: The very file that players get plays a campaign
        run: |
          ./Sabretache.exe new peninsula "guerre d'été.sabretache" --seed 1
          ./Sabretache.exe autoplay "guerre d'été.sabretache" --json | grep '"finished": true'

  build-site:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - run: rustup update stable
      - run: scripts/build-site
      - run: cargo build --locked
      - name: Try it
        working-directory: web
        run: CHROMIUM=$(command -v google-chrome) npm run test:site -- --grep-invert "in (Firefox|WebKit)"
      - run: cd target/site && zip -r ../../sabretache-site.zip .
      - uses: actions/upload-artifact@v4
        with:
          name: download-site
          path: sabretache-site.zip
      - uses: actions/upload-pages-artifact@v3
        with:
          path: target/site

  release:
    needs: [test, try-windows, build-site]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          pattern: download-*
          merge-multiple: true
          path: downloads
      - run: gh release create "$GITHUB_REF_NAME" downloads/* --repo "$GITHUB_REPOSITORY" --verify-tag --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}

  publish-site:
    needs: release
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.pages.outputs.page_url }}
    steps:
      - id: pages
        uses: actions/deploy-pages@v4
