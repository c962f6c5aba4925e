name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

env:
  # A module loads only into a program of the same compiler, so the archives are built by a known one.
  RUSTUP_TOOLCHAIN: "1.95.0"
  CARGO_TARGET_DIR: ${{ github.workspace }}/target

defaults:
  run:
    shell: bash

jobs:
  linux:
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --component clippy,rustfmt
      - uses: Swatinem/rust-cache@v2
      # The tasks take lavapipe, the validation layer, shaderc and cargo-deny from conda-forge.
      - uses: mamba-org/setup-micromamba@v2
      - run: sudo apt-get update && sudo apt-get install --yes mesa-vulkan-drivers
      - run: bash .ci/run
      - run: cargo package --workspace --locked
        if: startsWith(github.ref, 'refs/tags/')

  windows:
    runs-on: windows-2022
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - uses: Swatinem/rust-cache@v2
      - uses: jakoch/install-vulkan-sdk-action@v1
        with:
          install_runtime: true
          install_lavapipe: true
          lavapipe_destination: C:\lavapipe
          cache: true
      # The runner is an administrator, for whom the Vulkan loader ignores its variables.
      - name: Register lavapipe and the validation layer
        shell: pwsh
        run: |
          $driver = Get-ChildItem C:\lavapipe -Recurse -Filter lvp_icd.x86_64.json | Select-Object -First 1
          reg add HKLM\SOFTWARE\Khronos\Vulkan\Drivers /v $driver.FullName /t REG_DWORD /d 0 /f
          reg add HKLM\SOFTWARE\Khronos\Vulkan\ExplicitLayers /v "$env:VULKAN_SDK\Bin\VkLayer_khronos_validation.json" /t REG_DWORD /d 0 /f
          Add-Content $env:GITHUB_PATH "$env:VULKAN_SDK\runtime\x64"
      - run: cargo xtask test --no-fail-fast

  archives:
    if: startsWith(github.ref, 'refs/tags/')
    needs: [linux, windows]
    strategy:
      matrix:
        # The oldest Linux, since a program needs a C library as new as the one that it was built with.
        os: [ubuntu-22.04, windows-2022]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - run: cargo xtask dist
      - name: Play from the archive that the tag names
        run: |
          mkdir "$RUNNER_TEMP/try" && cp target/dist/sconce-"${GITHUB_REF_NAME#v}"-* "$RUNNER_TEMP/try" && cd "$RUNNER_TEMP/try"
          if [[ $RUNNER_OS == Windows ]]; then unzip -q ./*.zip; else tar xf ./*.tar.gz; fi
          cd ./*/ && ./sconce --headless +forward +wait 40 +state
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.os }}
          path: target/dist/*
          if-no-files-found: error

  release:
    needs: archives
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" sconce-* --repo "$GITHUB_REPOSITORY" --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
