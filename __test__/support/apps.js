// The two apps that every bundler has to build. Each has an `app.mjs` that prints the engine it ran on.
'use strict'

const { devDependencies } = require('../../package.json')
const { packOverride } = require('../../scripts/override-package.ts')
const { createProject, runCommand, getTarball, writeFiles } = require('./project.js')

const TARBALL = `file:${getTarball()}`
/** As docs/iconv-lite.md has them. */
const OVERRIDES = {
  bianma: TARBALL,
  'iconv-lite@0.4 - 0.7': `file:${packOverride(createProject({}))}`,
  'iconv-lite@1': TARBALL,
}

function createApp(manifest, fixture, check) {
  const directory = createProject(manifest, fixture)
  writeFiles(directory, {
    'check.mjs': check,
    'app.mjs': "import check from './check.mjs'\ncheck().then(console.log)",
  })
  runCommand(directory, 'npm', 'install', '--ignore-scripts')
  return directory
}

/** Creates an app that imports bianma. */
const createDirectApp = () =>
  createApp(
    { dependencies: { bianma: TARBALL } },
    'support/smoke.cjs',
    `import * as bianma from 'bianma'
    import smoke from './smoke.cjs'
    export default () => smoke(bianma)`,
  )

/** Creates an Express server, whose body-parser gets bianma in place of iconv-lite. */
const createExpressApp = () =>
  createApp(
    {
      dependencies: { bianma: TARBALL, express: devDependencies.express },
      overrides: OVERRIDES,
    },
    'install/fixtures/express-server.mjs',
    "export { default } from './express-server.mjs'",
  )

module.exports = { OVERRIDES, createDirectApp, createExpressApp }
