# Builds what we ship. A tag such as v0.3.0 also drafts a release; a run by hand only builds. See docs/contributing.md.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

env:
  RUSTUP_TOOLCHAIN: "1.96.0"

jobs:
  program:
    strategy:
      fail-fast: false
      matrix:
        include:
          # The program needs a C library as new as the one that it is built with, so it is built in an older system.
          - { runner: ubuntu-24.04, target: x86_64-unknown-linux-gnu, container: "rust:1-bookworm" }
          - { runner: macos-15, target: aarch64-apple-darwin }
          - { runner: macos-15-intel, target: x86_64-apple-darwin }
          # Players need not install Visual C++'s runtime.
          - { runner: windows-2025, target: x86_64-pc-windows-msvc, flags: -Ctarget-feature=+crt-static }
    runs-on: ${{ matrix.runner }}
    container: ${{ matrix.container }}
    env:
      TARGET: ${{ matrix.target }}
      RUSTFLAGS: ${{ matrix.flags }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with: { node-version: 22, package-manager-cache: false }
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --target "$TARGET"
      - run: cargo build --locked --release --package lanista-cli --target "$TARGET"
      - run: .ci/plays "target/$TARGET/release/lanista"
      - run: .ci/archive "$TARGET" "target/$TARGET/release" dist
      - uses: actions/upload-artifact@v6
        with: { name: "${{ matrix.target }}", path: dist, if-no-files-found: error }

  # One wheel serves every Python from 3.11 on.
  wheel:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { runner: ubuntu-24.04, target: x86_64-unknown-linux-gnu }
          - { runner: ubuntu-24.04-arm, target: aarch64-unknown-linux-gnu }
          - { runner: macos-15, target: aarch64-apple-darwin }
          - { runner: macos-15-intel, target: x86_64-apple-darwin }
          - { runner: windows-2025, target: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.runner }}
    env:
      TARGET: ${{ matrix.target }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with: { node-version: 22, package-manager-cache: false }
      - uses: actions/setup-python@v6
        with: { python-version: "3.11" }
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --target "$TARGET"
      - run: node scripts/notices/crate.js lanista-python "$TARGET" >crates/python/python/lanista/NOTICES.txt
      - uses: PyO3/maturin-action@v1
        with:
          target: ${{ matrix.target }}
          rust-toolchain: ${{ env.RUSTUP_TOOLCHAIN }}
          manylinux: "2_28"
          args: --release --out dist
      - run: pip install dist/*.whl
      - run: python -c "import lanista; assert abs(lanista.dice('2d6').mean - 7) < 1e-9; print(lanista.odds('d20'))"
      - uses: actions/upload-artifact@v6
        with: { name: "wheel-${{ matrix.target }}", path: dist, if-no-files-found: error }

  package-and-page:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with: { node-version: 22, package-manager-cache: false }
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --target wasm32-unknown-unknown
      - run: npm ci
      - run: npm run build
      - name: Pack
        run: |
          mkdir dist
          npm pack --workspace npm --pack-destination dist
          cp LICENSE-APACHE LICENSE-MIT web/dist
          cd web/dist && zip -qr ../../dist/lanista-page.zip .
      - uses: actions/upload-artifact@v6
        with: { name: package-and-page, path: dist, if-no-files-found: error }

  draft:
    if: github.ref_type == 'tag'
    needs: [program, wheel, package-and-page]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v5
      - name: The tag, the crates and the npm package have one version
        run: |
          grep -Fx "version = \"${GITHUB_REF_NAME#v}\"" Cargo.toml
          grep -F "\"version\": \"${GITHUB_REF_NAME#v}\"" npm/package.json
      - uses: actions/download-artifact@v7
        with: { path: dist, merge-multiple: true }
      - run: cd dist && sha256sum lanista* >SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" dist/* --draft --verify-tag --notes-file CHANGELOG.md
        env:
          GH_TOKEN: ${{ github.token }}
