// npm run types: generates each entry's typings from the signatures and doc comments in lib/.
// NAME.d.ts describes the CommonJS module and is self-contained. NAME.d.mts re-exports it for `import`.

import fs from 'node:fs'
import path from 'node:path'
import { format, resolveConfig } from 'prettier'
import { build } from 'rolldown'
import { dts } from 'rolldown-plugin-dts'
import { ROOT } from './build.mjs'
import { ENTRIES, type Entry, listExports } from './entries.ts'

interface Typings {
  commonJs: string
  esModule: string
}

/** An unresolved import is an error, whereas a suppressed one only makes the stream types `any`. */
const OPTIONAL_IMPORT = '// @ts-ignore -- @types/node is optional\nimport type'

const IMPORT = /^import .*/gm
const EXPORT_LIST = /^export (type )?\{(.*)\};$/m
const NODE_REFERENCE = '/// <reference types="node" />\n'

const ROOT_FOOTER = `
/** For code written against iconv-lite's typings. */
export type Iconv = typeof bianma
export { bianma as default }`

async function bundleDeclarations(source: string): Promise<string> {
  const { output } = await build({
    cwd: ROOT,
    input: source,
    external: [/^node:/],
    plugins: [dts({ cwd: ROOT, dtsOnly: true })],
    checks: { bundlerTimings: false },
    write: false,
  })
  // A blank line before each doc comment, because the file is also the reference manual.
  return output[0].code.replace(/^\/\*\*/gm, '\n/**')
}

function listTypeNames(declarations: string): string[] {
  const [, isTypeOnly, list = ''] = EXPORT_LIST.exec(declarations) ?? []
  const specifiers = list
    .split(',')
    .filter((specifier) => isTypeOnly || specifier.startsWith(' type '))
  return [
    ...specifiers.map((specifier) => specifier.trim().replace(/.* /, '')),
    ...Array.from(declarations.matchAll(/^export (?:interface|type) (\w+)/gm), (match) => match[1]),
  ]
}

/** `export *` cannot re-export a module that has `export =`. */
const formatReexports = (
  { name }: Entry,
  valueNames: string[],
  typeNames: string[],
  defaultExport: string,
): string =>
  `import entry = require('./${name}.js')
  export { ${valueNames} } from './${name}.js'
  export type { ${typeNames} } from './${name}.js'
  ${defaultExport}`

/** A module with a `default` property but no `__esModule` is described by `export =` of a namespace. */
function describeModule(entry: Entry, declarations: string): Typings {
  const specifier = `'./${entry.name}.js'`
  const { names, hasDefault } = listExports(entry)
  if (!hasDefault) return { commonJs: declarations, esModule: `export * from ${specifier}` }
  const isRoot = entry.name === 'index'
  const imports = (declarations.match(IMPORT) ?? []).map((line) =>
    line.replace('import', OPTIONAL_IMPORT),
  )
  const members =
    declarations.replace(IMPORT, '').replace(/^(export )?declare /gm, '$1') +
    (isRoot ? ROOT_FOOTER : '')
  // The root's default export is the namespace itself, so that it qualifies type names too.
  const defaultExport = isRoot
    ? 'export default entry'
    : 'declare const api: typeof entry.default\nexport default api'
  return {
    commonJs: `${imports.join('\n')}\n\ndeclare namespace bianma {\n${members}\n}\n\nexport = bianma`,
    esModule: formatReexports(entry, names, listTypeNames(members), defaultExport),
  }
}

/**
 * Rewrites the object's interface as a namespace, which can export types too. As in iconv-lite 0.7's
 * typings, the interface's name becomes a type-only export of the object itself.
 */
function describeObject(entry: Entry, declarations: string): Typings {
  const { objectName } = entry
  const object = new RegExp(`(?:^/\\*\\*.*\\n)?^export declare const ${objectName}: (\\w+);`, 'm')
  const interfaceName = object.exec(declarations)![1]
  const objectInterface = new RegExp(
    `^(/\\*\\*(?:(?!\\*/)[^])*\\*/\\n)?(?:export )?interface ${interfaceName} \\{([^]*?)^\\}`,
    'm',
  )
  const typeNames = listTypeNames(declarations)
  const otherTypeNames = typeNames.filter((name) => name !== interfaceName)
  const members = declarations
    .replace(object, '')
    .replace(EXPORT_LIST, '')
    .replace(objectInterface, (_match, _docComment, body: string) =>
      body
        .replace(/^ {2}(?=\w+\()/gm, 'export function ')
        .replace(/^ {2}(?=\w+:)/gm, 'export let ')
        .replaceAll(new RegExp(`${interfaceName}\\['(\\w+)'\\]`, 'g'), 'typeof $1'),
    )
    .replace(/^export (?=interface|type)/gm, '')
  return {
    commonJs: `${/\bNodeJS\./.test(declarations) ? NODE_REFERENCE : ''}
      ${objectInterface.exec(declarations)![1] ?? ''}declare namespace ${objectName} {
        ${members}
        export type { ${otherTypeNames}, ${objectName} as ${interfaceName} }
      }\n
      export = ${objectName}`,
    esModule: formatReexports(entry, listExports(entry).names, typeNames, 'export default entry'),
  }
}

async function writeTypings(fileName: string, entry: Entry, code: string): Promise<void> {
  const filepath = path.join(ROOT, fileName)
  const header = `// Generated from ${entry.source} by \`npm run types\`. Do not edit.\n\n`
  fs.writeFileSync(
    filepath,
    await format(header + code, { ...(await resolveConfig(filepath)), filepath }),
  )
}

for (const entry of ENTRIES) {
  const describe = entry.objectName ? describeObject : describeModule
  const { commonJs, esModule } = describe(entry, await bundleDeclarations(entry.source))
  await writeTypings(`${entry.name}.d.ts`, entry, commonJs)
  await writeTypings(`${entry.name}.d.mts`, entry, esModule)
}
