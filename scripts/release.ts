// npm run release [-- STEP...]: builds every platform's binary into prebuilds/ and the WebAssembly
// into build/, then packs them into dist/. A step is a platform, `wasm` or `pack`. It runs on Linux,
// and CONTRIBUTING.md lists the tools.

import { execFileSync } from 'node:child_process'
import fs from 'node:fs'
import path from 'node:path'
import { gunzipSync, gzipSync } from 'node:zlib'
import { buildSync } from 'esbuild'
import manifest from '../package.json' with { type: 'json' }
import {
  NO_RUSTFLAGS,
  ROOT,
  addTarget,
  buildLibraries,
  buildWasm,
  getRustFlagArguments,
  replaceFile,
  runCommand,
} from './build.mjs'
import { bundleLibrary } from './bundle.ts'
import { packOverride } from './override-package.ts'
import { getZigEnvironment, installPythonPackages } from './tools.ts'

const DIST_DIRECTORY = path.join(ROOT, 'dist')
const MAX_TARBALL_BYTES = 9e6
/** A library must use the musl that the process has loaded. */
const DYNAMIC_MUSL = '-Ctarget-feature=-crt-static'
/** By default, a macOS library's install name is its path in the build directory. */
const INSTALL_NAME = '-Clink-arg=-Wl,-install_name,@rpath/bianma.node'

const PLATFORMS: Record<string, { target: string; glibc?: string; flags?: string[] }> = {
  // Node 26 itself needs glibc 2.28.
  'linux-x64': { target: 'x86_64-unknown-linux-gnu', glibc: '2.28' },
  'linux-arm64': { target: 'aarch64-unknown-linux-gnu', glibc: '2.28' },
  'linux-x64-musl': { target: 'x86_64-unknown-linux-musl', flags: [DYNAMIC_MUSL] },
  'linux-arm64-musl': { target: 'aarch64-unknown-linux-musl', flags: [DYNAMIC_MUSL] },
  'darwin-arm64': { target: 'aarch64-apple-darwin', flags: [INSTALL_NAME] },
  'darwin-x64': { target: 'x86_64-apple-darwin', flags: [INSTALL_NAME] },
  // Microsoft's linker runs only on Windows.
  'win32-x64': { target: 'x86_64-pc-windows-gnu' },
}

const getBinaryPath = (platform: string): string => path.join('prebuilds', `${platform}.node`)

/** napi-build requires a libnode for Windows, although the addon resolves Node's symbols as it loads. */
function createEmptyLibnode(): string {
  const directory = path.join(ROOT, 'target', 'libnode')
  replaceFile(path.join(directory, 'libnode.dll'), Buffer.alloc(0))
  replaceFile(path.join(directory, 'libnode.a'), Buffer.from('!<arch>\n'))
  return directory
}

/** Uses one cargo invocation, which builds the targets in parallel. */
function buildAddons(platforms: string[]): void {
  const targetArguments = platforms.flatMap((platform) => {
    const { target, glibc, flags } = PLATFORMS[platform]
    addTarget(target)
    return [
      '--target',
      glibc ? `${target}.${glibc}` : target,
      ...getRustFlagArguments(target, flags),
    ]
  })
  const libraries = buildLibraries(['zigbuild', ...targetArguments], {
    ...getZigEnvironment(),
    ...NO_RUSTFLAGS,
    MACOSX_DEPLOYMENT_TARGET: '11.0',
    LIBNODE_PATH: createEmptyLibnode(),
  })
  for (const platform of platforms) {
    const [library] = libraries.filter((file) => file.includes(`/${PLATFORMS[platform].target}/`))
    replaceFile(path.join(ROOT, getBinaryPath(platform)), fs.readFileSync(library))
  }
}

/** Returns the license files of the crates in the binaries, each distinct text once. */
function collectCrateLicenses(): string {
  const treeFlags = ['--workspace', '--edges=normal,no-proc-macro', '--target=all', '--prefix=none']
  const linkedCrates = runCommand('cargo', ['tree', '--locked', ...treeFlags])
  const { packages } = JSON.parse(
    runCommand('cargo', ['metadata', '--locked', '--format-version=1']),
  )
  const cratesByText = new Map<string, string[]>()
  for (const crate of packages) {
    if (crate.source === null || !linkedCrates.includes(`\n${crate.name} v${crate.version}`))
      continue
    const files = fs.globSync(`${path.dirname(crate.manifest_path)}/{LICENSE,COPYRIGHT}*`).sort()
    const texts = files.map((file) => fs.readFileSync(file, 'utf8'))
    for (const text of texts.length > 0 ? texts : [`${crate.license}: see ${crate.repository}\n`]) {
      cratesByText.getOrInsert(text, []).push(crate.name)
    }
  }
  return [...cratesByText]
    .map(([text, crates]) => `===== ${crates.join(', ')} =====\n\n${text}`)
    .join('\n')
}

/** Returns the licenses of the npm packages in build/cli.js, whose paths the bundler marks. */
function collectPackageLicenses(): string {
  const bundle = fs.readFileSync(path.join(ROOT, 'build', 'cli.js'), 'utf8')
  const markers = bundle.matchAll(/^\/\/ (.*node_modules\/((?:@[^/]+\/)?[^/]+))\//gm)
  const directories = new Map(markers.map(([, directory, name]) => [name, directory]))
  if (directories.size === 0) throw new Error('build/cli.js marks no bundled package')
  return Array.from(directories, ([name, directory]) => {
    const [file] = fs.globSync(`${path.resolve(ROOT, directory)}/{LICENSE,license}*`)
    return `===== ${name} =====\n\n${fs.readFileSync(file, 'utf8')}`
  }).join('\n')
}

/** libdeflate's highest level makes the tarball 5% smaller than npm's zlib does. */
function recompress(tarballPath: string): void {
  const source =
    'import deflate, sys; sys.stdout.buffer.write(deflate.gzip_compress(sys.stdin.buffer.read(), 12))'
  const compressed = execFileSync('python3', ['-c', source], {
    input: gunzipSync(fs.readFileSync(tarballPath)),
    env: { ...process.env, PYTHONPATH: installPythonPackages(['deflate==0.9.0']) },
    maxBuffer: Infinity,
  })
  fs.writeFileSync(tarballPath, compressed)
}

/** Packs a staged copy, so that the tarball has no local build of the addon and no lifecycle script. */
function packRelease(): void {
  fs.rmSync(DIST_DIRECTORY, { recursive: true, force: true })
  fs.mkdirSync(DIST_DIRECTORY)
  using staging = fs.mkdtempDisposableSync(path.join(DIST_DIRECTORY, 'staging-'))
  const files = [...manifest.files, 'README.md', 'LICENSE'].flatMap((pattern) => {
    if (pattern === 'build/*.node') return []
    if (pattern === 'prebuilds/*') return Object.keys(PLATFORMS).map(getBinaryPath)
    const matches = fs.globSync(pattern, { cwd: ROOT })
    if (matches.length === 0)
      throw new Error(`No file matches ${pattern}, which package.json lists`)
    return matches
  })
  for (const file of files) {
    fs.cpSync(path.join(ROOT, file), path.join(staging.path, file), { recursive: true })
  }
  fs.writeFileSync(
    path.join(staging.path, 'prebuilds', 'LICENSES.txt'),
    `${collectCrateLicenses()}\n${collectPackageLicenses()}`,
  )
  const published = {
    ...manifest,
    scripts: { build: manifest.scripts.build },
    devDependencies: undefined,
  }
  fs.writeFileSync(
    path.join(staging.path, 'package.json'),
    `${JSON.stringify(published, null, 2)}\n`,
  )

  const name = runCommand('npm', [
    'pack',
    '--silent',
    '--pack-destination',
    DIST_DIRECTORY,
    staging.path,
  ])
  recompress(path.join(DIST_DIRECTORY, name))
  const { size } = fs.statSync(path.join(DIST_DIRECTORY, name))
  if (size > MAX_TARBALL_BYTES) {
    throw new Error(`${name} has ${size} bytes, over the limit of ${MAX_TARBALL_BYTES}`)
  }
  console.log(`dist/${name}: ${(size / 1e6).toFixed(2)} MB`)
  console.log(path.relative(ROOT, packOverride(DIST_DIRECTORY)))
}

/** Measures a minified browser bundle that uses the whole API, and records it in docs/install.md. */
function writeBundleSize(): void {
  const stdin = {
    contents: "import * as api from 'bianma'; globalThis.api = api",
    resolveDir: ROOT,
  }
  const [{ contents }] = buildSync({ stdin, bundle: true, minify: true, write: false }).outputFiles
  const [raw, gzipped] = [contents, gzipSync(contents)].map(({ length }) =>
    (length / 1e6).toFixed(2),
  )
  const file = path.join(ROOT, 'docs', 'install.md')
  const size = `${raw} MB (${gzipped} MB gzipped)`
  fs.writeFileSync(
    file,
    fs.readFileSync(file, 'utf8').replace(/(?<=<!-- size -->).*(?=<!-- \/size -->)/, size),
  )
}

const allSteps = [...Object.keys(PLATFORMS), 'wasm', 'pack']
const steps = process.argv.length > 2 ? process.argv.slice(2) : allSteps
const unknownStep = steps.find((step) => !allSteps.includes(step))
if (unknownStep)
  throw new Error(`Unknown step ${unknownStep}; the steps are ${allSteps.join(', ')}`)

const platforms = steps.filter((step) => step in PLATFORMS)
if (platforms.length > 0) buildAddons(platforms)
if (steps.includes('wasm')) buildWasm()
if (steps.includes('pack')) {
  // Bundling loads the library, and a local build of the addon may be out of date.
  process.env.BIANMA_ENGINE = 'wasm'
  await bundleLibrary()
  writeBundleSize()
  packRelease()
}
