// Projects with the overrides of docs/iconv-lite.md, read from there.
'use strict'

const fs = require('node:fs')
const path = require('node:path')
const { packOverride } = require('../../scripts/override-package.ts')
const { ROOT } = require('.')
const { createProject, getTarball } = require('./project.js')

const doc = fs.readFileSync(path.join(ROOT, 'docs', 'iconv-lite.md'), 'utf8')
const [npmScript, npm, pnpm, yarn, yarn1] = [
  ...doc.matchAll(/^```(?:sh|json|yaml)\n([^]*?)^```/gm),
].map(([, block]) => block)
const SETUPS = { npmScript, npm, pnpm, yarn, yarn1 }

/** How the setups name the two packages, as files and on a registry. */
const [FILES, PUBLISHED] = ['file:vendor/', 'npm:'].map((prefix) => ({
  legacy: doc.match(`${prefix}bianma-iconv-lite[^"\`\n]+`)[0],
  root: doc.match(`${prefix}bianma[-@]\\^?\\d[^"\`\n]+`)[0],
}))
const TARBALLS = { legacy: packOverride(createProject({})), root: getTarball() }

/** As `createProject`, with both tarballs where the setups look for them. */
function createVendoredProject(manifest, ...files) {
  const directory = createProject(manifest, ...files)
  for (const [name, spec] of Object.entries(FILES))
    fs.cpSync(TARBALLS[name], path.join(directory, spec.slice('file:'.length)))
  return directory
}

module.exports = { SETUPS, FILES, PUBLISHED, TARBALLS, createVendoredProject }
