name: Build, test and publish

on:
  push:
    branches: [main]
    tags: ['v*']
  pull_request:

permissions:
  contents: read

env:
  # These runners lack ../shared, and with CI set the tests that need it fail instead of skipping.
  CI: ''

# `rustup toolchain install` installs the version that rust-toolchain.toml pins.
jobs:
  checks:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-node@v7
        with: { node-version: 26 }
      - run: rustup toolchain install
      - run: npm ci --ignore-scripts
      - run: npm start
      - run: rustup component add clippy rustfmt
      - run: npm run lint
      - run: npm run types && git diff --exit-code
      - run: npm test

  # One build. The jobs below test and publish the same files.
  build:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-node@v7
        with: { node-version: 26, package-manager-cache: false }
      - run: rustup toolchain install
      - run: npm ci --ignore-scripts
      # npm accepts a provenance statement only from the repository that the package names.
      - run: npm pkg set repository.type=git "repository.url=git+$GITHUB_SERVER_URL/$GITHUB_REPOSITORY.git"
      - run: npm run release
      - uses: actions/upload-artifact@v7
        with:
          name: release
          path: |
            build
            prebuilds
            dist

  platform:
    needs: build
    strategy:
      fail-fast: false
      matrix:
        runner: [ubuntu-24.04, ubuntu-24.04-arm, macos-15, macos-15-intel, windows-2025]
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-node@v7
        with: { node-version: 26 }
      - run: rustup toolchain install
      - uses: actions/download-artifact@v8
        with: { name: release }
      - run: npm ci --ignore-scripts
      # With no local build of the addon, the tests load the release binary.
      - run: node scripts/test.ts
      - if: runner.os == 'Linux'
        run: docker run --rm -e BIANMA_ENGINE=native -v "$PWD:/bianma" -w /bianma node:26-alpine node scripts/test.ts
      - run: cargo test -p bianma-core --locked
      # What an install from git does on this platform.
      - run: npm start

  install:
    needs: build
    runs-on: ubuntu-24.04
    env:
      BIANMA_CHROMIUM: google-chrome
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-node@v7
        with: { node-version: 26 }
      - run: rustup toolchain install
      - uses: actions/download-artifact@v8
        with: { name: release }
      - run: npm ci --ignore-scripts
      - run: echo "BIANMA_TARBALL=dist/bianma-$(node -p "require('./package.json').version").tgz" >> "$GITHUB_ENV"
      - run: npm run test:install
      - run: npm run test:matrix -- 'Bun|Deno|Tools'

  publish:
    if: startsWith(github.ref, 'refs/tags/v')
    needs: [checks, platform, install]
    runs-on: ubuntu-24.04
    # Trusted publishing: npm exchanges this job's identity for a single-use token.
    permissions:
      id-token: write
    steps:
      - uses: actions/setup-node@v7
        with: { node-version: 26, package-manager-cache: false }
      - uses: actions/download-artifact@v8
        with: { name: release }
      # The file's name has the version of package.json, so a tag that differs fails here.
      - run: npm publish "./dist/bianma-${GITHUB_REF_NAME#v}.tgz"
      # Its version is iconv-lite's, so most releases leave it as it is.
      - run: |
          for tarball in ./dist/bianma-iconv-lite-*.tgz; do
            version=$(tar -xOf "$tarball" package/package.json | jq -r .version)
            [ -n "$(npm view "bianma-iconv-lite@$version" version)" ] || npm publish "$tarball"
          done
