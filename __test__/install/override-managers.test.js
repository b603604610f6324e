// Each package manager's setup in docs/iconv-lite.md, from the tarballs and from a registry, in a
// new project and in one that is already installed and locked.
'use strict'

const assert = require('node:assert/strict')
const { execFile } = require('node:child_process')
const { createHash } = require('node:crypto')
const fs = require('node:fs')
const path = require('node:path')
const { test } = require('node:test')
const { promisify } = require('node:util')
const { resolveTool } = require('../../scripts/tools.ts')
const { startServer } = require('../support')
const {
  FILES,
  PUBLISHED,
  SETUPS,
  TARBALLS,
  createVendoredProject,
} = require('../support/overrides.js')
const { ENV, createProject, runCommand, writeFiles } = require('../support/project.js')

const NPM = {
  setup: SETUPS.npm,
  frozenInstall: ['ci'],
  editsOwnDependency: true,
  usesScript: true,
}
const FROZEN = ['install', '--frozen-lockfile']

/** The flags are the extra steps that the docs give to each manager's users. */
const MANAGERS = {
  npm: { ...NPM, command: ['npm'] },
  'npm 12': { ...NPM, command: [process.execPath, resolveTool('npm', 'bin/npm-cli.js')] },
  Bun: { command: [resolveTool('bun', 'bin/bun')], setup: SETUPS.npm, frozenInstall: FROZEN },
  pnpm: { command: [resolveTool('pnpm', 'pnpm')], setup: SETUPS.pnpm, frozenInstall: FROZEN },
  'Yarn 4': {
    command: [process.execPath, resolveTool('yarn-4', 'bin/yarn.js')],
    setup: SETUPS.yarn,
    frozenInstall: ['install', '--immutable'],
    usesPlugAndPlay: true,
  },
  'Yarn 1': {
    command: [process.execPath, resolveTool('yarn-1', 'bin/yarn.js')],
    setup: SETUPS.yarn1,
    frozenInstall: FROZEN,
    editsOwnDependency: true,
  },
}

const RANGES = { legacy: '^0.6.3', root: '^1.1.0' }
const ENTRIES = Object.keys(RANGES)
const DEPENDENTS = { legacy: 'older-package', root: 'newer-package' }
/** Distinguishes the two entries. */
const PROBE = "require('iconv-lite').decode(Buffer.of(0x80), 'latin1').charCodeAt(0)"
const PROBE_RESULTS = { legacy: 0x80, root: 0x20ac }

function packStub(manifest, code) {
  const directory = createProject({})
  writeFiles(directory, {
    'package/package.json': JSON.stringify(manifest),
    'package/index.js': code,
  })
  runCommand(directory, 'tar', 'czf', 'package.tgz', 'package')
  return path.join(directory, 'package.tgz')
}

/** Each dependent exports its probe's result, its own version, and that of its other dependency. */
const packStubs = (version) => [
  packStub({ name: 'pinned', version }, `module.exports = '${version}'`),
  ...Object.entries(DEPENDENTS).map(([entry, name]) =>
    packStub(
      { name, version, dependencies: { 'iconv-lite': RANGES[entry], pinned: '^1.0.0' } },
      `module.exports = [${PROBE}, '${version}', require('pinned')]`,
    ),
  ),
]

const INITIAL_PACKAGES = [
  ...packStubs('1.0.0'),
  ...['0.6.3', '1.1.0'].map((version) =>
    packStub({ name: 'iconv-lite', version }, "throw new Error('iconv-lite was not overridden')"),
  ),
]
const UPDATES = packStubs('1.0.1')

/** Starts a registry on loopback, and returns its URL and a function that publishes a tarball. */
async function startRegistry(t) {
  const routes = new Map()
  const url = await startServer(t, (request, response) => {
    const body = routes.get(request.url)
    response.statusCode = body ? 200 : 404
    if (Buffer.isBuffer(body)) response.end(body)
    else response.setHeader('content-type', 'application/json').end(JSON.stringify(body ?? {}))
  })
  function publish(file) {
    const manifest = JSON.parse(
      runCommand(path.dirname(file), 'tar', 'xzOf', file, 'package/package.json'),
    )
    const { name, version } = manifest
    const [route, bytes] = [`/${name}/-/${name}-${version}.tgz`, fs.readFileSync(file)]
    const dist = { tarball: url + route, shasum: createHash('sha1').update(bytes).digest('hex') }
    const { versions, time } = routes.get(`/${name}`) ?? {}
    routes.set(route, bytes).set(`/${name}`, {
      name,
      'dist-tags': { latest: version },
      versions: { ...versions, [version]: { ...manifest, dist } },
      time: { ...time, [version]: '2020-01-01T00:00:00.000Z' },
    })
  }
  return { url, publish }
}

/** Applies the changes that the docs list for a registry. */
const adaptToRegistry = (setup) =>
  setup
    .replace(/,?\n *"?bianma"?:.*/, '')
    .replaceAll(FILES.legacy, PUBLISHED.legacy)
    .replaceAll(FILES.root, PUBLISHED.root)

/** Returns the project's files with the setup applied. `ownEntry` is the entry that its own code uses. */
function applySetup(manifest, manager, specs, ownEntry) {
  const lines = specs === FILES ? manager.setup : adaptToRegistry(manager.setup)
  if (!lines.startsWith('{'))
    return { 'package.json': JSON.stringify(manifest), 'pnpm-workspace.yaml': lines }
  const setup = JSON.parse(lines)
  const dependencies = { ...manifest.dependencies }
  if (ownEntry && manager.editsOwnDependency) dependencies['iconv-lite'] = specs[ownEntry]
  if (ownEntry === 'root' && setup.overrides)
    setup.overrides = { 'iconv-lite@1': specs.root, ...setup.overrides }
  return { 'package.json': JSON.stringify({ ...manifest, ...setup, dependencies }) }
}

/** Restricts a manager to the registry at `url`, with an empty cache. */
function createIsolatedEnv(url) {
  const home = createProject({})
  return {
    ...Object.fromEntries(
      Object.entries(ENV).filter(([name]) => !/^(npm_config|yarn)_|^CI$/i.test(name)),
    ),
    HOME: home,
    XDG_CACHE_HOME: home,
    XDG_DATA_HOME: home,
    npm_config_registry: url,
    npm_config_audit: 'false',
    npm_config_update_notifier: 'false',
    pnpm_config_registry: url,
  }
}

async function testSetup(t, manager, { specs, isLocked, ownEntry }) {
  const { url, publish } = await startRegistry(t)
  for (const file of [...INITIAL_PACKAGES, ...(specs === FILES ? [] : Object.values(TARBALLS))])
    publish(file)
  const dependencies = Object.fromEntries(ENTRIES.map((entry) => [DEPENDENTS[entry], '^1.0.0']))
  if (ownEntry) dependencies['iconv-lite'] = RANGES[ownEntry]
  const manifest = { name: 'app', private: true, dependencies }
  const cwd = createVendoredProject(manifest)
  const probes = [
    ...ENTRIES.map((entry) => `require('${DEPENDENTS[entry]}')`),
    ownEntry ? PROBE : 'null',
  ]
  writeFiles(cwd, {
    '.yarnrc': `registry "${url}"\ndisable-self-update-check true\n`,
    '.yarnrc.yml': `npmRegistryServer: ${url}\nunsafeHttpWhitelist: [127.0.0.1]\nenableTelemetry: false\nenableImmutableInstalls: false\n`,
    'probe.js': `console.log(JSON.stringify([${probes}]))`,
  })
  let env = createIsolatedEnv(url)
  const execute = (command, ...args) =>
    promisify(execFile)(command, args, { cwd, env }).catch((error) =>
      assert.fail(`${error.message}${error.stdout}`),
    )
  async function assertOverridden() {
    const node = manager.usesPlugAndPlay ? [...manager.command, 'node'] : [process.execPath]
    const { stdout } = await execute(...node, 'probe.js')
    const expected = ENTRIES.map((entry) => [PROBE_RESULTS[entry], '1.0.0', '1.0.0'])
    assert.deepEqual(JSON.parse(stdout), [...expected, PROBE_RESULTS[ownEntry] ?? null])
  }

  const files = applySetup(manifest, manager, specs, ownEntry)
  if (isLocked) {
    await execute(...manager.command, 'install')
    for (const file of UPDATES) publish(file)
    env = createIsolatedEnv(url)
  }
  if (manager.usesScript && specs === FILES) {
    const shellFunction = `npm() { command '${manager.command.join("' '")}' "$@"; }`
    if (ownEntry) await execute(...manager.command, 'uninstall', 'iconv-lite')
    await execute('sh', '-ec', `${shellFunction}\n${SETUPS.npmScript}`)
    const readFile = (name) => fs.readFileSync(path.join(cwd, name), 'utf8')
    assert.deepEqual(
      JSON.parse(readFile('package.json')).overrides,
      JSON.parse(SETUPS.npm).overrides,
    )
    assert.ok(!readFile('package-lock.json').includes(cwd))
  }
  writeFiles(cwd, files)
  await execute(...manager.command, 'install')
  await assertOverridden()
  if (!isLocked) return
  fs.rmSync(path.join(cwd, 'node_modules'), { recursive: true, force: true })
  await execute(...manager.command, ...manager.frozenInstall)
  await assertOverridden()
}

const SCENARIOS = {
  'tarballs, a new project': { specs: FILES, ownEntry: 'legacy' },
  'tarballs, a locked project': { specs: FILES, isLocked: true },
  'tarballs, a locked project that imports 1.x': {
    specs: FILES,
    isLocked: true,

    ownEntry: 'root',
  },
  'a registry, a new project': { specs: PUBLISHED, ownEntry: 'root' },
  'a registry, a locked project': {
    specs: PUBLISHED,
    isLocked: true,

    ownEntry: 'legacy',
  },
}

for (const [name, manager] of Object.entries(MANAGERS)) {
  for (const [description, scenario] of Object.entries(SCENARIOS)) {
    test(`${name}: ${description}`, (t) => testSetup(t, manager, scenario))
  }
}
