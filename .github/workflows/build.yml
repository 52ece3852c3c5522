name: Test and build

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-24.04, windows-2022, macos-15, macos-15-intel]
        include:
          # A Linux build runs only where the C library is as new as its builder's.
          - system: ubuntu-24.04
            container: ubuntu:22.04
    runs-on: ${{ matrix.system }}
    container: ${{ matrix.container }}
    timeout-minutes: 40
    env:
      SIGNING: ${{ startsWith(matrix.system, 'macos') && github.ref_type == 'tag' && secrets.APPLE_CERTIFICATE != '' }}
    steps:
      - name: Prepare the container
        if: matrix.container
        run: |
          apt-get -qq update
          apt-get -qq install -y --no-install-recommends ca-certificates git libexpat1 libreadline8 libsqlite3-0
          # The runner's own cached Pythons need its newer C library.
          echo "AGENT_TOOLSDIRECTORY=/opt/tools" >>"$GITHUB_ENV"
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - if: runner.os == 'Linux'
        run: python run.py check
      - run: python run.py test
      - name: Take up the signing certificate
        if: env.SIGNING == 'true'
        env:
          CERTIFICATE: ${{ secrets.APPLE_CERTIFICATE }}
          PASSWORD: ${{ secrets.APPLE_CERTIFICATE_PASSWORD }}
        run: |
          keychain=$RUNNER_TEMP/signing.keychain-db
          base64 --decode <<<"$CERTIFICATE" >"$RUNNER_TEMP/certificate.p12"
          security create-keychain -p "$PASSWORD" "$keychain"
          security set-keychain-settings -lut 3600 "$keychain"
          security unlock-keychain -p "$PASSWORD" "$keychain"
          security import "$RUNNER_TEMP/certificate.p12" -k "$keychain" -P "$PASSWORD" -T /usr/bin/codesign
          security set-key-partition-list -S apple-tool:,apple: -k "$PASSWORD" "$keychain" >/dev/null
          security list-keychains -d user -s "$keychain"
      - name: Build, and run the build's self-test
        env:
          APPLE_SIGNING_IDENTITY: ${{ env.SIGNING == 'true' && secrets.APPLE_SIGNING_IDENTITY || '' }}
          APPLE_ID: ${{ env.SIGNING == 'true' && secrets.APPLE_ID || '' }}
          APPLE_TEAM_ID: ${{ env.SIGNING == 'true' && secrets.APPLE_TEAM_ID || '' }}
          APPLE_PASSWORD: ${{ env.SIGNING == 'true' && secrets.APPLE_PASSWORD || '' }}
        run: python packaging/build.py
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.system }}
          path: dist/ID3Desk-*
          if-no-files-found: error

  release:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          path: builds
          merge-multiple: true
      - env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          gh release view "$GITHUB_REF_NAME" || gh release create "$GITHUB_REF_NAME" --generate-notes
          gh release upload "$GITHUB_REF_NAME" builds/* --clobber
