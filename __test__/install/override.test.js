// Real dependents of iconv-lite, through the documented override.
'use strict'

const assert = require('node:assert/strict')
const { spawn } = require('node:child_process')
const { once } = require('node:events')
const fs = require('node:fs')
const os = require('node:os')
const path = require('node:path')
const { test } = require('node:test')
const { devDependencies } = require('../../package.json')
const { findFreePort, needsProgram } = require('../support')
const { FILES, SETUPS, TARBALLS, createVendoredProject } = require('../support/overrides.js')
const {
  runNode,
  createProject,
  runCommand,
  runWithEnv,
  resolveBin,
  writeFiles,
} = require('../support/project.js')

const DEPENDENTS = {
  'body-parser': '2.4.0',
  'raw-body': '3.0.2',
  mailparser: '3.15.2',
  libmime: '5.6.5',
  dbffile: '1.13.0',
  needle: '4.0.0',
  encoding: '0.1.15',
  mysql2: '3.27.0',
  tedious: '19.2.2',
}
const FIXTURES = ['dependents.cjs', 'mysql-charsets.cjs'].map((name) => `install/fixtures/${name}`)
const ENGINES = ['native', 'wasm']

function installProject(directory) {
  runCommand(directory, 'npm', 'install', '--ignore-scripts')
  return directory
}

const overridden = installProject(createVendoredProject({ dependencies: DEPENDENTS }, ...FIXTURES))
// The override is added to a project that is already installed and locked.
runWithEnv({ npm_config_ignore_scripts: 'true' }, overridden, 'sh', '-ec', SETUPS.npmScript)
const reference = installProject(
  createProject({ dependencies: DEPENDENTS, overrides: { 'iconv-lite': '0.7.4' } }, ...FIXTURES),
)
const runOnEngine = (engine, ...args) =>
  runWithEnv({ BIANMA_ENGINE: engine }, overridden, process.execPath, ...args)

test('the dependents get the results that iconv-lite 0.7.4 gives them', () => {
  assert.equal(runNode(reference, 'dependents.cjs'), 'passed with iconv-lite')
  for (const engine of ENGINES)
    assert.equal(runOnEngine(engine, 'dependents.cjs'), 'passed with bianma-iconv-lite')
})

test('they share one copy of the engine', () => {
  const files = fs.readdirSync(path.join(overridden, 'node_modules'), { recursive: true })
  assert.equal(files.filter((file) => file.endsWith('bianma.wasm')).length, 1)
})

test("iconv-lite's files, version and named imports are there", () => {
  const script = `
    import iconv, { encode } from 'iconv-lite'
    import file from 'iconv-lite/lib/index.js'
    import encodings from 'iconv-lite/encodings/index.js'
    import { createRequire } from 'node:module'
    iconv.encodings = encodings
    const { version } = createRequire(process.cwd() + '/')('iconv-lite/package.json')
    console.log(file === iconv, encode('中', 'gbk').toString('hex'), encodings.sjis, version)`
  for (const directory of [reference, overridden])
    assert.equal(
      runNode(
        path.join(directory, 'node_modules', 'encoding'),
        '--input-type=module',
        '-e',
        script,
      ),
      'true d6d0 shiftjis 0.7.4',
    )
})

/** Starts MariaDB on loopback for the length of the test, and returns its port. */
async function startMariaDb(t) {
  const port = await findFreePort()
  const data = createProject({})
  const server = spawn('mariadbd', [
    '--no-defaults',
    '--skip-grant-tables',
    '--bind-address=127.0.0.1',
    `--port=${port}`,
    `--user=${os.userInfo().username}`,
    `--datadir=${data}`,
    `--socket=${data}/socket`,
    '--innodb-log-file-size=8M',
  ])
  const closed = once(server, 'close')
  t.after(() => (server.kill(), closed))
  let log = ''
  await new Promise((resolve, reject) => {
    server.stderr.on(
      'data',
      (chunk) => (log += chunk).includes('ready for connections') && resolve(),
    )
    closed.then(() => reject(new Error(log)), reject)
  })
  return String(port)
}

test('mysql2 and MariaDB, in every charset', needsProgram('mariadbd'), async (t) => {
  const port = await startMariaDb(t)
  const { library, results } = JSON.parse(runNode(reference, 'mysql-charsets.cjs', port))
  assert.equal(library, 'iconv-lite')
  t.diagnostic(
    Object.entries(results)
      .map(
        ([name, { kept, sent, isBidirectional }]) =>
          `${name} ${kept}/${sent}${isBidirectional ? '' : ' (results only)'}`,
      )
      .join(', '),
  )
  assert.ok(Object.values(results).filter(({ isBidirectional }) => isBidirectional).length >= 25)
  // The server's GB2312 is a third of the code page that mysql2 writes for it.
  for (const [name, { kept, sent, isBidirectional }] of Object.entries(results))
    assert.ok(!isBidirectional || kept > sent / 3, name)
  assert.deepEqual(results.ujis.sample, { stored: '森鷗外 café', returned: '森鷗外 café' })
  assert.deepEqual(results.koi8u.sample, { stored: '╝', returned: '╝' })
  for (const engine of ENGINES) {
    const actual = JSON.parse(runOnEngine(engine, 'mysql-charsets.cjs', port))
    assert.deepEqual(actual, { library: 'bianma-iconv-lite', results })
  }
})

const USER = fs.readFileSync(path.join(__dirname, 'fixtures', 'iconv-0.7-user.ts'), 'utf8')

for (const [typescript, types] of [
  ['4.0.8', '12.20.55'],
  ['4.9.5', '14.18.63'],
  [undefined, devDependencies['@types/node']],
]) {
  test(`typings, on TypeScript ${typescript ?? 'latest'} with Node's types ${types}`, () => {
    const dependencies = {
      real: 'npm:iconv-lite@0.7.4',
      override: FILES.legacy,
      bianma: FILES.root,
      '@types/node': types,
      typescript,
    }
    const directory = installProject(createVendoredProject({ dependencies }))
    // iconv-lite's own typings need 4.2.
    const names = ['override', 'bianma/iconv-lite-0.7', ...(typescript === '4.0.8' ? [] : ['real'])]
    const files = names.map((name, index) => [`${index}.ts`, USER.replaceAll('iconv-lite', name)])
    writeFiles(directory, Object.fromEntries(files))
    const [tsc, ...flags] = typescript
      ? ['node_modules/.bin/tsc', '--module', 'commonjs', '--esModuleInterop']
      : [resolveBin('tsc'), '--module', 'nodenext']
    const strict = ['--strict', '--noEmit', '--target', 'es2018', '--types', 'node']
    assert.equal(
      runCommand(directory, tsc, ...flags, ...strict, ...files.map(([file]) => file)),
      '',
    )
  })
}

test('publint accepts the override package', () => {
  assert.doesNotMatch(
    runCommand(overridden, resolveBin('publint'), '--strict', TARBALLS.legacy),
    /Errors|Warnings/,
  )
})
