// `convert` keeps what each platform stores beside a file's contents. The system's tools read it back.
'use strict'

const assert = require('node:assert/strict')
const { execFileSync } = require('node:child_process')
const fs = require('node:fs')
const { test } = require('node:test')
const { encode } = require('iconv-lite')
const { needsAll, needsPlatform, needsProgram, needsRealOs } = require('./support')
const { createWorkspace } = require('./support/cli.js')

const TEXT = '编号,姓名,城市\n1,张三,北京\n2,李四,上海\n'
const GBK = encode(TEXT, 'gbk')
const needsNtfs = needsAll(needsPlatform('win32'), needsRealOs)

/** `runCommand` splits its command at spaces, and runs it in the directory that has `a` and `b`. */
function createDirectory() {
  const workspace = createWorkspace({ 'in/a': GBK, 'in/b': GBK })
  function runCommand(command, ...extraArgs) {
    const [program, ...args] = command.split(' ')
    const options = { cwd: workspace.resolve('in'), encoding: 'latin1' }
    return execFileSync(program, [...args, ...extraArgs], options)
  }
  /** Asserts that `readMetadata` matches `pattern`, and that a conversion does not change it. */
  function assertKept(readMetadata, pattern) {
    const expected = readMetadata()
    assert.match(expected, pattern)
    workspace.getOutput('convert --in-place in')
    workspace.assertFiles({ a: TEXT, b: TEXT }, 'in')
    assert.equal(readMetadata(), expected)
  }
  return { workspace, runCommand, assertKept }
}

test(
  'Linux: the ACL and extended attributes are kept, and none is inherited',
  process.platform === 'linux'
    ? needsAll(needsProgram('setfacl'), needsProgram('getfattr'))
    : needsPlatform('linux'),
  () => {
    const { runCommand, assertKept } = createDirectory()
    runCommand('setfacl -m u:1234:rw a')
    runCommand('setfattr -n user.k -v v a')
    runCommand('setfacl -dm u:99:r .')
    assertKept(() => runCommand('getfattr -dm- a b'), /posix_acl_access.*user\.k/s)
  },
)

test(
  'macOS: the ACL and attributes are kept, and none is inherited',
  needsPlatform('darwin'),
  () => {
    const { runCommand, assertKept } = createDirectory()
    runCommand('chmod +a', 'daemon deny read', 'a')
    runCommand('chmod +ai', 'staff allow write', 'a')
    runCommand('xattr -w user.k v a')
    runCommand('chmod +a', 'everyone allow read,file_inherit', '.')
    const readAcls = () => runCommand('ls -le a b').replace(/^-.* /gm, '')
    assertKept(() => readAcls() + runCommand('xattr -p user.k a'), /daemon deny.*inherited.*^v$/ms)
  },
)

test('macOS: a file whose ACL forbids deletion is left alone', needsPlatform('darwin'), (t) => {
  if (process.getuid() === 0) return t.skip('root ignores ACLs')
  const { workspace, runCommand } = createDirectory()
  runCommand('chmod +a', 'everyone deny delete', 'a')
  t.after(() => runCommand('chmod -N a'))
  workspace.assertFails(1, /in.a: /, 'convert --in-place in')
  workspace.assertFiles({ a: GBK, b: TEXT }, 'in')
})

test('Windows: a hidden file stays hidden', needsPlatform('win32'), () => {
  const { runCommand, assertKept } = createDirectory()
  runCommand('attrib +h a')
  assertKept(() => runCommand('attrib a') + runCommand('attrib b'), /^[A ]*H /)
})

test('Windows: the DACL is kept, whether or not it inherits', needsNtfs, () => {
  const { runCommand, assertKept } = createDirectory()
  // This SID is the Guests group.
  runCommand('icacls a /inheritance:d /deny *S-1-5-32-546:R')
  runCommand('icacls b /grant *S-1-5-32-546:R')
  assertKept(() => runCommand('icacls a') + runCommand('icacls b'), /\(DENY\)/)
})

test('Windows: alternate data streams are kept, and copied', needsNtfs, () => {
  const { workspace, assertKept } = createDirectory()
  const readStream = (file) => fs.readFileSync(workspace.resolve(`${file}:note`), 'utf8')
  fs.writeFileSync(workspace.resolve('in/a:note'), 'kept')
  workspace.getOutput('convert --out-dir out in')
  assert.equal(readStream('out/a'), 'kept')
  assertKept(() => readStream('in/a'), /^kept$/)
})
