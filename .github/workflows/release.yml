# Pushing a tag such as v0.1.0 builds the program for each platform, and the web build, into a draft release.
name: Release

on:
  push:
    tags: ["v*"]

jobs:
  desktop:
    strategy:
      matrix:
        include:
          - { os: ubuntu-latest, target: x86_64-unknown-linux-gnu }
          - { os: windows-latest, target: x86_64-pc-windows-msvc, flags: -C target-feature=+crt-static, suffix: .exe }
          - { os: macos-latest, target: aarch64-apple-darwin }
          - { os: macos-latest, target: x86_64-apple-darwin }
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    env:
      # Even when empty this replaces the flags of .cargo/config.toml, so the program runs on any processor.
      RUSTFLAGS: ${{ matrix.flags }}
      TARGET: ${{ matrix.target }}
      # The oldest C library that the Linux program starts with. Ubuntu 22.04 has 2.35.
      GLIBC: "2.28"
      PROGRAM: target/${{ matrix.target }}/release/pixelstep${{ matrix.suffix }}
    steps:
      - uses: actions/checkout@v6
      - run: rustup update stable && rustup target add "$TARGET"
      - run: cargo build --release --locked --target "$TARGET"
        if: runner.os != 'Linux'
      # A program needs a C library as new as the one that it was linked against, so Linux builds in an old system.
      - name: Build against an old glibc
        if: runner.os == 'Linux'
        run: |
          docker run --rm --user "$(id -u):$(id -g)" --volume "$HOME:$HOME" --workdir "$PWD" --env HOME --env RUSTFLAGS \
            "quay.io/pypa/manylinux_${GLIBC/./_}_x86_64" "$HOME/.cargo/bin/cargo" build --release --locked --target "$TARGET"
      - name: Check which glibc the program needs
        if: runner.os == 'Linux'
        run: |
          needed=$(objdump --private-headers "$PROGRAM" | grep -oP 'GLIBC_\K[0-9.]+' | sort --version-sort | tail -n 1)
          echo "The program needs glibc $needed, and may need at most $GLIBC."
          printf '%s\n' "$needed" "$GLIBC" | sort --version-sort --check
      - run: '"$PROGRAM" screenshot scanline:3 -o smoke.png'
      - name: Mark a class under PowerShell
        if: runner.os == 'Windows'
        shell: pwsh
        run: |
          $program = Resolve-Path $env:PROGRAM
          New-Item -ItemType Directory class | Set-Location
          & $program render phong:1 -o right.png
          & $program render phong:1 --set render.exposure=0.5 -o 张三.png
          & $program check phong:1 *.png > piped.csv
          if ($LASTEXITCODE -ne 1) { throw "the exit status is $LASTEXITCODE" }
          if ((Import-Csv piped.csv).Count -ne 2) { throw "the pattern was not expanded, or the output was lost" }
          & $program check phong:1 *.png -o marks.csv
          if ((Import-Csv marks.csv).file -notcontains "张三.png") { throw "a name was not kept" }
          exit 0
      - name: Pack
        run: |
          mkdir -p pixelstep/licences
          cp -r "$PROGRAM" README.md LICENSE docs lessons assets/icon.png pixelstep
          cp assets/fonts/*.txt pixelstep/licences
          if [ "$RUNNER_OS" = Windows ]; then 7z a "pixelstep-$TARGET.zip" pixelstep; else tar czf "pixelstep-$TARGET.tar.gz" pixelstep; fi
      - uses: actions/upload-artifact@v7
        with: { name: "${{ matrix.target }}", path: pixelstep-* }

  web:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
      - run: rustup update stable && rustup target add wasm32-unknown-unknown
      - run: web/build && cp LICENSE assets/fonts/*.txt target/web && tar czf pixelstep-web.tar.gz -C target web
      - uses: actions/upload-artifact@v7
        with: { name: web, path: pixelstep-web.tar.gz }

  release:
    needs: [desktop, web]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with: { merge-multiple: true }
      - run: gh release create "$GITHUB_REF_NAME" --draft --repo "$GITHUB_REPOSITORY" pixelstep-*
        env:
          GH_TOKEN: ${{ github.token }}
