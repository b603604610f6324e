// The command line, on one input. cli-files.test.js has what it writes to files.
'use strict'

const assert = require('node:assert/strict')
const { spawnSync } = require('node:child_process')
const { once } = require('node:events')
const fs = require('node:fs')
const { text } = require('node:stream/consumers')
const { test } = require('node:test')
const { setTimeout } = require('node:timers/promises')
const { encode } = require('iconv-lite')
const bianma = require('..')
const { getTargetEncoding } = require('../build/cli.js').internals
const { hex, join, createRandom, range, readPages, sha256 } = require('./support')
const { needsAll, needsData, needsLinux, needsProgram, needsRealCpu } = require('./support')
const { createWorkspace } = require('./support/cli.js')

const TEXT = '第一行:编码与解码\r\n第二行:网页常常没有说明自己的编码\r\n'
const { nextInt } = createRandom(1)
const NOISE = Buffer.from(range(4096).map(() => nextInt(256)))
/** One letter, of several alphabets. */
const AMBIGUOUS = join('1,', hex('e4'), '\n')

const { getOutput, assertFails, run } = createWorkspace()

/** `undefined` if it fails. Each system's iconv(1) has its own set of charsets. */
function runIconv(from, to, input) {
  const { status, stdout } = spawnSync('iconv', ['-f', from, '-t', to], {
    input,
    maxBuffer: Infinity,
  })
  return status === 0 ? stdout : undefined
}

test('convert keeps line ends, drops a BOM, and finds the charset', () => {
  for (const bytes of [encode(TEXT, 'gbk'), encode(TEXT, 'utf-16'), join('\ufeff', TEXT)]) {
    assert.equal(`${getOutput('convert', bytes)}`, TEXT)
    assert.deepEqual(
      createWorkspace({ a: bytes }).getOutput('convert -t gbk a'),
      encode(TEXT, 'gbk'),
    )
  }
  assert.equal(`${getOutput('convert -f utf-16 -', hex('feff0061'))}`, 'a')
  assert.equal(getOutput('convert').length, 0)
  const late = 'a'.repeat(2e6) + TEXT
  assert.ok(getOutput('convert -t utf-16', encode(late, 'gbk')).equals(encode(late, 'utf-16')))
})

test('convert says what it chose, unless it was told', () => {
  const bytes = encode(TEXT, 'gbk')
  assert.match(run('convert', bytes).stderr, /^standard input: gbk \(\d+%\) -> utf-8\n$/)
  assert.equal(run('convert -f gbk', bytes).stderr, '')
})

test('convert does not guess at ambiguous input, or at what is not text', () => {
  const candidates = /could be [\w-]+ \(\d+%\) or [\w-]+ \(\d+%\).*; choose with -f/
  assert.equal(assertFails(1, candidates, 'convert', AMBIGUOUS).stdout.length, 0)
  assert.equal(assertFails(1, /not text/, 'convert --replace', NOISE).stdout.length, 0)
  assert.equal(`${getOutput('convert -f cp1251', AMBIGUOUS)}`, '1,д\n')
})

test('--bom', () => {
  const late = 'a'.repeat(2e6) + TEXT
  assert.ok(getOutput('convert --bom', encode(late, 'gbk')).equals(join('\ufeff', late)))
  assert.deepEqual(getOutput('convert --bom', join('\ufeff', TEXT)), join('\ufeff', TEXT))
  assert.deepEqual(getOutput('convert --bom -t utf-16be', 'a'), hex('feff0061'))
  assert.deepEqual(getOutput('convert --bom -t utf-16', 'a'), hex('fffe6100'))
  assertFails(2, /--bom is for Unicode/, 'convert --bom -t gbk')
})

test("convert gives iconv(1)'s output", needsProgram('iconv'), (t) => {
  const long = TEXT.repeat(20000)
  const pairs = ['utf-8', 'utf-16le', 'utf-32be', 'gb18030'].map((to) => ['gbk', to, long])
  pairs.push(['utf-8', 'iso-8859-1', 'café\x80'], ['koi8-r', 'utf-8', 'Привет'])
  const known = pairs.filter(([from, to]) => runIconv(from, to, encode('a', from)))
  assert.ok(known.length >= 3, 'iconv(1) has the Unicode forms and Latin-1')
  t.diagnostic(`iconv(1) has ${known.length} of ${pairs.length} conversions`)
  for (const [from, to, sample] of known) {
    const input = encode(sample, from)
    assert.ok(
      getOutput(['convert', '-f', from, '-t', to], input).equals(runIconv(from, to, input)),
      to,
    )
  }
})

test('as targets, ASCII and the ISO charsets are not their Windows supersets', () => {
  assertFails(1, /: ascii cannot encode U\+00E9 at offset 3\b/, 'convert -t ascii', 'café €')
  assertFails(1, /: latin1 cannot encode U\+20AC at offset 0\b/, 'convert -t latin1', '€')
  assert.equal(`${getOutput('convert -t US-ASCII --replace', 'café €')}`, 'caf? ?')
  assert.deepEqual(getOutput('convert -f utf8 -t latin1', 'é\x80'), hex('e980'))
  assert.equal(`${getOutput('convert -f latin1', hex('80'))}`, '€')

  // IANA's names and aliases.
  const labels = {
    cp20127:
      'US-ASCII ASCII us iso-ir-6 ANSI_X3.4-1968 ANSI_X3.4-1986 ISO_646.irv:1991 ISO646-US IBM367 cp367 csASCII',
    cp28591: 'ISO-8859-1 ISO_8859-1:1987 iso-ir-100 latin1 l1 IBM819 CP819 csISOLatin1',
    cp28599: 'ISO-8859-9 ISO_8859-9:1989 iso-ir-148 latin5 l5 csISOLatin5',
    cp28601: 'ISO-8859-11 TIS-620',
    windows1252: 'windows-1252 cp1252 ms-ansi',
  }
  for (const [name, list] of Object.entries(labels)) {
    for (const label of list.split(' ')) assert.equal(getTargetEncoding(label).name, name, label)
  }
})

test('convert, on a real page of each encoding', needsData, () => {
  const pages = new Map(readPages().map((page) => [page.encoding, page]))
  for (const { bytes, hash } of pages.values())
    assert.equal(sha256(getOutput('convert --keep-declarations', bytes)), hash)
})

test('convert fails on what it cannot convert, naming the offset, unless told to replace', () => {
  const long = 'é'.repeat(200000)
  const workspace = createWorkspace({ a: join(long, hex('ff')) })
  workspace.assertFails(1, /a: Invalid utf8 bytes at offset 400000\b/, 'convert -f utf-8 a')
  assertFails(1, /gbk cannot encode U\+1F600 at offset 400000\b/, 'convert -t gbk', `${long}😀`)
  const late = join('a'.repeat(2e6), encode(TEXT, 'gbk'))
  assertFails(1, /ascii cannot encode U\+7B2C at offset 2000000\b/, 'convert -t ascii', late)
  assertFails(1, /offset 2\b/, 'convert -f gbk', hex('d6d0ce'))
  assert.equal(`${getOutput('convert -f utf-8 -t gbk --replace', join('a😀', hex('ff')))}`, 'a??')
  assertFails(1, /missing\.txt: no such file/, 'convert missing.txt')
  assertFails(1, /directory.*--out-dir/, 'convert .')
})

test('no command loses an error of its input or output', needsLinux, () => {
  const { runShell } = createWorkspace({ a: TEXT.repeat(30) })
  const assertScriptFails = (message, script) => {
    const { status, stderr } = runShell(script)
    assert.equal(status, 1, script)
    assert.match(stderr, message)
  }
  const readers = ['convert', 'detect', 'repair', 'encode', 'decode', 'inspect']
  for (const command of readers) {
    assertScriptFails(/standard input: .*directory/, `bianma ${command} < .`)
    assertScriptFails(/standard input: bad file descriptor/, `bianma ${command} 0>> a`)
  }
  for (const command of [...readers, 'list', '--help', '--version']) {
    assertScriptFails(/standard output: no space/i, `bianma ${command} < a > /dev/full`)
  }
  // The last write is cut short, which is no error in itself.
  assertScriptFails(/standard output: file too large/i, 'ulimit -f 1; bianma convert a > b')
  assertScriptFails(/a: it is also standard output/, 'bianma convert a >> a')
  assert.equal(runShell('bianma convert missing 2> /dev/full').status, 1)
})

test('a closed pipe is not an error', async () => {
  const { start } = createWorkspace({ a: TEXT.repeat(2e5) })
  for (const command of ['convert -f utf-8 a', 'inspect']) {
    const child = start(command)
    // The input never ends, so only the closed pipe can stop it.
    child.stdin.on('error', () => {}).write(TEXT.repeat(1e4))
    child.stdout.once('data', () => child.stdout.destroy())
    const [errors, [status]] = await Promise.all([text(child.stderr), once(child, 'exit')])
    assert.deepEqual([errors, status], ['', 0])
  }
})

test('a slow reader is waited for', needsAll(needsLinux, needsRealCpu), async () => {
  const input = Buffer.alloc(TEXT.length * 3 * 4e5, TEXT)
  for (const command of ['convert', 'inspect']) {
    const child = createWorkspace().start(command)
    child.stdin.on('error', () => {}).end(input)
    await once(child.stdout, 'readable')
    await setTimeout(500)
    const read = Number(/^rchar: (\d+)/.exec(fs.readFileSync(`/proc/${child.pid}/io`, 'utf8'))[1])
    child.stdout.destroy()
    await once(child, 'exit')
    assert.ok(read < input.length / 4, `${command} read ${read} bytes ahead of its reader`)
  }
})

test('detect', () => {
  const files = { 'in/a': encode(TEXT, 'gbk'), 'in/b': NOISE, 'in/c': AMBIGUOUS, 'in/d': '' }
  const workspace = createWorkspace(files)
  assert.match(
    `${workspace.getOutput('detect in')}`,
    /^in.a: gbk \(\d+%\)\nin.b: not text\nin.c: could be .* or .*\nin.d: utf-8 \(100%\)\n$/,
  )
  assert.match(
    `${getOutput('detect', encode(TEXT, 'utf-16'))}`,
    /^standard input: utf-16le \(100%\)/,
  )

  const { stdout } = workspace.assertFails(
    1,
    /missing: no such file/,
    'detect --json in/a missing in/b in/c',
  )
  const [a, b, c] = JSON.parse(stdout)
  assert.deepEqual([a.file, a.encoding, a.source], ['in/a', 'gbk', 'detected'])
  assert.deepEqual([b.encoding, b.ranking], [null, []])
  assert.deepEqual(c.ranking, bianma.rankEncodings(AMBIGUOUS))
})

test('repair', () => {
  assert.equal(`${getOutput(['repair', 'Äê¶È±¨¸æ.pdf'])}`, '年度报告.pdf\n')
  assert.equal(`${getOutput('repair', 'cafÃ©\n')}`, 'café\n')
  assert.equal(`${getOutput(['repair', 'déjà vu'])}`, 'déjà vu\n')
})

test('repair refers to convert --repair for a file, unless its name is mojibake', () => {
  const workspace = createWorkspace({ 'dump.sql': '', 'cafÃ©.txt': '' })
  workspace.assertFails(2, /convert --repair/, 'repair dump.sql')
  assert.equal(`${workspace.getOutput('repair cafÃ©.txt')}`, 'café.txt\n')
})

test('--language and --candidates resolve ambiguous input', () => {
  assert.equal(`${getOutput('convert --candidates windows-1251', AMBIGUOUS)}`, '1,д\n')
  assert.equal(`${getOutput('convert --candidates gbk', TEXT)}`, TEXT)
  assert.match(`${getOutput('detect --candidates koi8-r', AMBIGUOUS)}`, /: koi8-r /)
  const name = encode('刘磊', 'gbk')
  assert.match(`${getOutput('detect --language zh-CN', name)}`, /^standard input: gbk /)
  assert.match(`${getOutput('detect --language ko', encode('증자', 'euc-kr'))}`, /: euc-kr /)
})

test('standard input is read from its current position', needsLinux, () => {
  const { runShell } = createWorkspace({ a: join('header\n', encode(TEXT, 'gbk')) })
  assert.equal(`${runShell('(read line; bianma convert) < a').stdout}`, TEXT)
})

test('with -f, a pipe is converted as it arrives', async () => {
  const child = createWorkspace().start('convert -f gbk')
  child.stdin.write(encode('密码: ', 'gbk'))
  assert.equal(`${await once(child.stdout, 'data')}`, '密码: ')
  child.stdin.end()
  assert.deepEqual(await once(child, 'exit'), [0, null])
})

test('list gives every encoding, with labels that stand for it', () => {
  const lines = `${getOutput('list')}`.trimEnd().split('\n')
  const rows = lines.map((line) => line.split(/ +/))
  assert.deepEqual(
    rows.map(([name]) => name),
    bianma.getEncodings(),
  )
  for (const [name, ...labels] of rows) {
    for (const label of labels) assert.equal(bianma.getCodec(label).encodingName, name)
  }
  assert.match(lines.join('\n'), /^gbk .* gb2312\b/m)
})

test('encode, decode and inspect', () => {
  const form = ['--dialect', 'form', '--charset', 'gbk']
  assert.equal(`${getOutput(['encode', ...form, 'a 中'])}`, 'a+%D6%D0\n')
  assert.equal(`${getOutput('encode', '\ufeff a\nb\r\n')}`, '%20a%0Ab\n')
  assert.equal(`${getOutput('encode', 'a\n\n')}`, 'a%0A\n')
  assert.equal(`${getOutput('encode', 'a\r')}`, 'a%0D\n')
  assert.equal(`${getOutput('decode --dialect=php --charset=gbk', 'a+%D6%D0\n')}`, 'a 中\n')
  assert.equal(`${getOutput('decode --replace a+%')}`, 'a+%\n')
  assert.equal(`${getOutput('decode --replace', join('%41', hex('ff')))}`, 'A\ufffd\n')
  assertFails(1, /offset 1/, 'decode a%FF')
  assertFails(1, /standard input: .* offset 0/, 'encode', hex('ff'))
  const table = `${getOutput(['inspect', '中😀\x1b'])}`
  assert.match(
    table,
    /U\+4E2D +0 +E4 B8 AD +4E2D +00004E2D +D6 D0 +中\nU\+1F600 +1 +F0 9F 98 80 +D83D DE00 +0001F600 +- +😀\n/,
  )
  assert.doesNotMatch(table, /\x1b/)
})

test('an argument that is not UTF-8 is an error, like such input', needsLinux, () => {
  const { runShell } = createWorkspace()
  assert.match(
    runShell(`bianma encode "$(printf 'a\\377')"`).stderr,
    /Invalid utf8 bytes at offset 1/,
  )
  assert.equal(`${runShell(`bianma decode --replace "$(printf 'a\\377')"`).stdout}`, 'a\ufffd\n')
  assert.equal(`${getOutput('encode \ufffd')}`, '%EF%BF%BD\n')
})

test('usage', () => {
  assert.match(`${getOutput('--help')}`, /^Usage:/)
  assert.equal(`${getOutput('--version')}`, `${require('../package.json').version}\n`)
  const invalidUsages = [
    '',
    'nope',
    'convert --nope',
    'convert -f',
    'convert -f nope',
    'convert -t nope --in-place a',
    'convert a b',
    'convert -o c a b',
    'convert --output= a',
    'convert --in-place',
    'convert --out-dir b -',
    'convert --in-place --out-dir b a',
    'convert --ext txt a',
    'convert --rename a',
    'convert --decoded-as gbk a',
    'convert --language 1! a',
    'detect --candidates nope',
    'encode -t gbk',
    'encode --dialect x',
    'decode --charset x',
    'repair a b',
    'list a',
  ]
  for (const args of invalidUsages) assertFails(2, /^bianma: .*\nTry 'bianma --help'/s, args)
})
