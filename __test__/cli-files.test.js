// `convert` with -o, --out-dir and --in-place.
'use strict'

const assert = require('node:assert/strict')
const { once } = require('node:events')
const fs = require('node:fs')
const { text } = require('node:stream/consumers')
const { test } = require('node:test')
const { setTimeout } = require('node:timers/promises')
const { encode } = require('iconv-lite')
const { hex, join, captureResult, createRandom, range } = require('./support')
const { needsAll, needsLinux, needsNode, needsProgram } = require('./support')
const { createWorkspace } = require('./support/cli.js')

const SIMPLIFIED = '编号,姓名,城市\r\n1,张三,北京\r\n2,李四,上海\r\n'
const TRADITIONAL = '圖書館開放時間公告:週一至週五上午九點開館。\n'
const GBK = encode(SIMPLIFIED, 'gbk')
const { nextInt } = createRandom(2)
const NOISE = Buffer.from(range(4096).map(() => nextInt(256)))

const MIXED = {
  'a.csv': GBK,
  'deep/er/b.txt': encode(TRADITIONAL, 'big5'),
  'deep/c.txt': encode(SIMPLIFIED, 'utf-16'),
  'd.txt': encode(TRADITIONAL, 'utf-16be'),
  'e.txt': TRADITIONAL,
  'plain.txt': 'plain\n',
  empty: '',
}
const CONVERTED = {
  ...MIXED,
  'a.csv': SIMPLIFIED,
  'deep/er/b.txt': TRADITIONAL,
  'deep/c.txt': SIMPLIFIED,
  'd.txt': TRADITIONAL,
}

const withPrefix = (directory, files) =>
  Object.fromEntries(Object.entries(files).map(([name, bytes]) => [`${directory}/${name}`, bytes]))
/** Without the summary. */
const getLines = ({ stderr }) => stderr.trimEnd().split('\n').slice(0, -1)

test('one command turns a mixed directory into UTF-8, with a line for each file', () => {
  for (const [command, expected] of [
    [
      'convert --out-dir new/out in',
      { ...withPrefix('in', MIXED), ...withPrefix('new/out', CONVERTED) },
    ],
    [
      'convert --out-dir in/out in',
      { ...withPrefix('in', MIXED), ...withPrefix('in/out', CONVERTED) },
    ],
    ['convert --in-place in', withPrefix('in', CONVERTED)],
    ['convert --out-dir in in/', withPrefix('in', CONVERTED)],
  ]) {
    const workspace = createWorkspace(withPrefix('in', MIXED))
    const first = workspace.run(command)
    assert.deepEqual([first.status, first.stdout.length], [0, 0], first.stderr)
    workspace.assertFiles(expected)
    const lines = getLines(first).filter((line) => !line.includes('the output directory'))
    assert.equal(lines.length, Object.keys(MIXED).length)
    assert.match(first.stderr, /^in.deep.er.b\.txt: big5 \(\d+%\) -> utf-8$/m)
    const second = workspace.assertIdempotent(command)
    assert.equal(second.status, 0)
    assert.equal(second.stderr.match(/unchanged$/gm).length, lines.length)
  }
})

test('one command makes a CSV that Excel opens', () => {
  const workspace = createWorkspace({ 'a.csv': GBK })
  for (const command of ['convert --bom -o b.csv a.csv', 'convert --bom -o a.csv a.csv']) {
    workspace.getOutput(command)
    assert.equal(workspace.assertIdempotent(command).status, 0)
  }
  workspace.assertFiles({ 'a.csv': `\ufeff${SIMPLIFIED}`, 'b.csv': `\ufeff${SIMPLIFIED}` })
})

test('a second run changes nothing, whatever the charsets and however short the text', () => {
  const texts = {
    gbk: [SIMPLIFIED, '<meta charset=gbk>茶', '图片', '联通', 'é', '鲣'],
    windows1252: ['café crème', 'é', '£5', 'Ã©'],
  }
  const conversions = [
    ['gbk', '-f gbk'],
    ['gbk', '-f gbk --replace'],
    ['gbk', '--replace'],
    ['gbk', '-f gbk -t utf-16le --replace'],
    ['gbk', '-f gbk -t big5 --replace'],
    ['windows1252', '-f latin1'],
    ['windows1252', '-f latin1 -t cp850'],
    ['windows1252', '-t macintosh'],
  ]
  for (const [from, options] of conversions) {
    const workspace = createWorkspace({ ...texts[from].map((sample) => encode(sample, from)) })
    const command = `convert ${options} --in-place .`
    assert.match(workspace.run(command).stderr, /^..0: .* -> [\w-]+(;|$)/m, command)
    workspace.assertIdempotent(command)
  }
})

test('with -f too, what is converted already or is not text is not corrupted', () => {
  const files = {
    a: encode('café crème', 'latin1'),
    b: 'déjà vu, Zoë',
    c: NOISE,
    d: encode('Zoë', 'utf-16'),
  }
  const workspace = createWorkspace(files)
  workspace.assertFails(1, /c: not text/, 'convert -f latin1 --out-dir out a b c d')
  workspace.assertFails(1, /c: not text/, 'convert -f latin1 --in-place a b c d')
  const converted = { a: 'café crème', b: files.b, d: 'Zoë' }
  workspace.assertFiles({ ...converted, c: NOISE, ...withPrefix('out', converted) })
})

test('-f is believed where the bytes leave doubt, and for charsets that detection lacks', () => {
  for (const [from, sample] of [
    ['gbk', '图片'],
    ['cp737', 'Καλημέρα κόσμε'],
    ['armscii8', 'Բարեւ աշխարհ'],
    ['utf-7', 'café 中文'],
    ['utf-16be', '中文'],
    ['utf-16', '中文'],
    ['cp936', '中文'],
  ]) {
    const workspace = createWorkspace({ a: encode(sample, from) })
    workspace.getOutput(`convert -f ${from} --out-dir out a`)
    workspace.assertFiles({ a: sample }, 'out')
  }
})

test('a file that cannot be converted is named and left alone, and the rest go on', () => {
  const long = SIMPLIFIED.repeat(5e4)
  const files = {
    a: NOISE,
    b: join('1,', hex('e4'), '\n'),
    c: join(encode(long, 'gbk'), hex('ff')),
    d: GBK,
  }
  const workspace = createWorkspace(files)
  for (const destination of ['--out-dir out', '--in-place']) {
    const result = workspace.run(`convert ${destination} a b c missing d`)
    assert.equal(result.status, 1)
    const reasons = [/a: not text/, /b: could be/, /c: Invalid gbk/, /missing: no such/, /^d: gbk/]
    assert.equal(getLines(result).length, reasons.length)
    getLines(result).forEach((line, index) => assert.match(line, reasons[index]))
  }
  workspace.assertFails(1, /c: Invalid gbk/, 'convert -o c c')
  workspace.assertFails(1, /c: Invalid gbk/, 'convert -o a c')
  workspace.assertFails(1, /nowhere.x: no such file/, 'convert -o nowhere/x d')
  workspace.assertFails(1, /out: .*directory/, 'convert -o out d')
  workspace.assertFails(1, /a: file already exists/, 'convert --out-dir a d')
  workspace.assertFiles({ ...files, d: SIMPLIFIED, 'out/d': SIMPLIFIED })
})

test('two inputs never land on one output, nor one on another input', () => {
  const files = { 'x/a': GBK, 'y/a': MIXED['deep/er/b.txt'] }
  const workspace = createWorkspace(files)
  const command = 'convert --out-dir out x/a y/a x/a'
  workspace.assertFails(1, /y.a: its output, out.a, is taken by x.a/, command)
  assert.equal(workspace.assertIdempotent(command).status, 1)
  workspace.assertFiles({ ...files, 'out/a': SIMPLIFIED })

  // Among several, a directory keeps its name.
  workspace.getOutput('convert --out-dir both x y both')
  workspace.assertFiles({ 'x/a': SIMPLIFIED, 'y/a': TRADITIONAL }, 'both')

  workspace.assertFails(1, /x.a: its output, y.a, is taken by y.a/, 'convert --out-dir y x/a y/a')
  workspace.assertFiles({ a: TRADITIONAL }, 'y')
})

test('names that the file system takes for one are one output', needsLinux, () => {
  const workspace = createWorkspace({ 'in/A': GBK, 'in/a': TRADITIONAL, 'out/A': SIMPLIFIED })
  // What `a` is to `A` where case does not count.
  fs.linkSync(workspace.resolve('out/A'), workspace.resolve('out/a'))
  workspace.assertFails(1, /in.a: its output, out.a, is taken by in.A/, 'convert --out-dir out in')
  workspace.assertFiles({ A: SIMPLIFIED, a: SIMPLIFIED }, 'out')
})

test('--ext chooses among the files of a directory', () => {
  const workspace = createWorkspace({
    'in/a.CSV': GBK,
    'in/sub/b.txt': GBK,
    'in/c.png': NOISE,
    d: GBK,
  })
  workspace.getOutput('convert --ext csv,.txt --out-dir out in d')
  workspace.assertFiles(
    { 'in/a.CSV': SIMPLIFIED, 'in/sub/b.txt': SIMPLIFIED, d: SIMPLIFIED },
    'out',
  )
})

test('links, pipes and hidden files', needsLinux, () => {
  const files = { 'in/.git/config': GBK, 'in/a': GBK, outside: GBK }
  const workspace = createWorkspace(files)
  workspace.runShell(
    'cd in; ln -s ../outside link; ln -s . loop; ln a ../backup; ln a b; mkfifo pipe',
  )
  const { stderr } = workspace.run('convert --in-place in')
  for (const name of ['.git', 'link', 'loop', 'pipe'])
    assert.ok(stderr.includes(`${name}: skipped`))
  assert.match(stderr, /in.a: .*other hard links keep the old bytes/)
  assert.equal(`${workspace.runShell('cat in/a in/b').stdout}`, SIMPLIFIED.repeat(2))
  const untouched = workspace.runShell('cat in/.git/config outside backup').stdout
  assert.deepEqual(untouched, join(GBK, GBK, GBK))

  // A link that is named is followed, and stays a link.
  workspace.getOutput('convert -f gbk --in-place in/link outside')
  assert.equal(fs.readlinkSync(workspace.resolve('in/link')), '../outside')
  assert.equal(fs.readFileSync(workspace.resolve('outside'), 'utf8'), SIMPLIFIED)

  const piped = workspace.runShell(
    'bianma convert -o in/pipe backup & bianma convert -f utf8 in/pipe',
  )
  assert.equal(`${piped.stdout}`, SIMPLIFIED)
  workspace.assertFails(1, /pipe: not a regular file/, 'convert --in-place in/pipe')
  assert.ok(fs.statSync(workspace.resolve('in/pipe')).isFIFO())
})

test(
  'names that are not UTF-8, or would act on the terminal',
  needsAll(needsLinux, needsNode),
  () => {
    const workspace = createWorkspace()
    const names = [join(encode('年报', 'gbk'), '.txt'), join('a\n\x1b[2J'), join('x'.repeat(255))]
    const subdirectory = join('/目录', hex('ff'), '/')
    const getPath = (root, name) => join(workspace.resolve(root), subdirectory, name)
    fs.mkdirSync(getPath('in', ''), { recursive: true })
    for (const name of names) fs.writeFileSync(getPath('in', name), GBK)
    for (const [root, script] of [
      ['out', 'bianma convert --out-dir out in'],
      ['in', 'bianma convert --in-place in/*/*'],
    ]) {
      const result = workspace.runShell(script)
      assert.deepEqual([result.status, getLines(result).length], [0, 3], result.stderr)
      assert.ok(result.stderr.includes('/\\xC4\\xEA\\xB1\\xA8.txt: gbk'))
      assert.ok(result.stderr.includes('/a\\x0A\\x1B[2J: gbk'))
      for (const name of names) assert.equal(`${fs.readFileSync(getPath(root, name))}`, SIMPLIFIED)
    }
  },
)

test(
  'a file keeps its mode and owner, and a new one gets the mode of its input',
  needsLinux,
  () => {
    const workspace = createWorkspace({ a: GBK, b: GBK, c: GBK })
    if (process.getuid() === 0) fs.chownSync(workspace.resolve('a'), 1234, 5678)
    workspace.runShell('chmod 2775 a; chmod 600 b; chmod 444 c')
    const { uid, gid } = fs.statSync(workspace.resolve('a'))
    workspace.getOutput('convert --out-dir out a b c')
    const { status, stderr } = workspace.run('convert --in-place a b c')
    const modes = ['a', 'b', 'c', 'out/a', 'out/b', 'out/c'].map((name) =>
      (fs.statSync(workspace.resolve(name)).mode & 0o7777).toString(8),
    )
    assert.deepEqual(modes, ['2775', '600', '444', '775', '600', '444'])
    const now = fs.statSync(workspace.resolve('a'))
    assert.deepEqual([now.uid, now.gid], [uid, gid])
    // Root may write to anything.
    const mayWrite =
      captureResult(() => fs.accessSync(workspace.resolve('c'), fs.constants.W_OK))?.thrown ===
      undefined
    assert.deepEqual([status, /c: .*permission denied/i.test(stderr)], [+!mayWrite, !mayWrite])
    assert.deepEqual(fs.readFileSync(workspace.resolve('c')), mayWrite ? join(SIMPLIFIED) : GBK)
  },
)

test('a full disk leaves the original whole, and nothing else', needsLinux, () => {
  const big = Buffer.concat(Array(1000).fill(GBK))
  const workspace = createWorkspace({ big, small: GBK })
  for (const args of ['-o big big', '-o new big', '--out-dir out big', '--in-place big small']) {
    const { status, stderr } = workspace.runShell(`ulimit -f 8; bianma convert ${args}`)
    assert.equal(status, 1)
    assert.match(stderr, /(big|new): file too large/)
  }
  workspace.assertFiles({ big, small: SIMPLIFIED })
})

/** Starts a command, and stops it while it has a temporary file. */
async function pauseWhileWriting(workspace, args, runtimeArguments) {
  const child = workspace.start(args, runtimeArguments)
  while (!fs.readdirSync(workspace.resolve('.')).some((name) => name.endsWith('.tmp'))) {
    assert.equal(child.exitCode, null, 'it is still running')
    await setTimeout(1)
  }
  process.kill(child.pid, 'SIGSTOP')
  // Long enough for it to give the event loop a turn when it goes on.
  await setTimeout(150)
  return child
}

const LARGE = Buffer.alloc(GBK.length * 2e6, GBK)

test('a signal leaves the original whole, and nothing else', needsLinux, async () => {
  const workspace = createWorkspace({ a: LARGE })
  for (const [signal, args] of [
    ['SIGINT', 'convert --in-place a'],
    ['SIGTERM', 'convert -f gbk -o a a'],
    ['SIGQUIT', 'convert -f gbk --in-place a'],
    // This one is waiting for input.
    ['SIGHUP', 'convert -o a'],
  ]) {
    const child = await pauseWhileWriting(workspace, args)
    process.kill(child.pid, signal)
    process.kill(child.pid, 'SIGCONT')
    assert.deepEqual(await once(child, 'exit'), [null, signal])
    workspace.assertFiles({ a: LARGE })
  }
})

test(
  'a signal that does not terminate the process still ends the work',
  needsAll(needsLinux, needsNode),
  async () => {
    const workspace = createWorkspace({ a: LARGE })
    const ignoreSignal = '--import=data:text/javascript,process.on("SIGTERM",()=>{})'
    const child = await pauseWhileWriting(workspace, 'convert --in-place a', [ignoreSignal])
    process.kill(child.pid, 'SIGTERM')
    process.kill(child.pid, 'SIGCONT')
    assert.deepEqual(await once(child, 'exit'), [143, null])
    workspace.assertFiles({ a: LARGE })
  },
)

test('what another program writes meanwhile is not lost', needsLinux, async () => {
  const workspace = createWorkspace({ a: LARGE })
  const child = await pauseWhileWriting(workspace, 'convert --in-place a')
  fs.appendFileSync(workspace.resolve('a'), 'more')
  process.kill(child.pid, 'SIGCONT')
  const [errors, [status]] = await Promise.all([text(child.stderr), once(child, 'exit')])
  assert.equal(status, 1)
  assert.match(errors, /^bianma: a: another program modified it/)
  workspace.assertFiles({ a: join(LARGE, 'more') })
})

test('the work goes on when nobody reads the lines', async () => {
  const workspace = createWorkspace({ ...Array(50).fill(GBK) })
  const child = workspace.start('convert --in-place .')
  child.stderr.destroy()
  assert.deepEqual(await once(child, 'exit'), [0, null])
  workspace.assertFiles({ ...Array(50).fill(SIMPLIFIED) })
})

test(
  'long work shows progress, on a terminal only',
  needsAll(needsLinux, needsProgram('script')),
  () => {
    const { runShell } = createWorkspace({ a: GBK })
    const slowly = 'for i in 1 2 3 4 5 6 7 8; do cat a; sleep 0.2; done'
    const command = `${slowly} | bianma convert -f gbk -o b`
    const { stdout } = runShell(`script -qec "${command}" /dev/null < /dev/null`)
    assert.match(`${stdout}`, /^0\.0 MB(\r\x1b\[K0\.0 MB)*\r\x1b\[K$/)
    assert.equal(runShell(command).stderr, '')
  },
)
