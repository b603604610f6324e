// `convert` on a project: nothing is corrupted, and the files inform each other.
'use strict'

const assert = require('node:assert/strict')
const fs = require('node:fs')
const path = require('node:path')
const { test } = require('node:test')
const { decode, encode } = require('iconv-lite')
const { hex, join, range, readData, readTable } = require('./support')
const { needsAll, needsData, needsLinux, needsNode, needsRealOs } = require('./support')
const { BIN, createWorkspace } = require('./support/cli.js')

const TEXT = '编号,姓名,城市\n1,张三,北京\n2,李四,上海\n'
const GBK = encode(TEXT, 'gbk')
const PNG = hex('89504e470d0a1a0a0000000d49484452000000010000000108060000001f15c489')
const needsTrees = needsAll(needsData, needsRealOs)
const needsRawNames = needsAll(needsLinux, needsNode)

const createSource = (name) => `/** @author ${name} */\nclass A {}\n`
const mapValues = (object, transform) =>
  Object.fromEntries(Object.entries(object).map(([key, value]) => [key, transform(value)]))

test('binary data is left alone, also where most of it is text', () => {
  const files = {
    'a.pdf': join(
      '%PDF-1.4\n%',
      hex('e2e3cfd3'),
      '\n1 0 obj\n<< /Type /Catalog >>\nendobj\n%%EOF\n',
    ),
    'a.rtf': join('{\\rtf1\\ansi\\ansicpg936 ', GBK, '}'),
    'a.mo': join(hex('de120495000000000100000014000000'), 'msgid\0', ...Array(50).fill(GBK), '\0'),
    'a.cur': Buffer.alloc(3000, hex('0000c8')),
    'a.log': join('started the job\n'.repeat(4500), encode('任务失败\r\n'.repeat(5), 'utf-16le')),
    'late.dat': join(Buffer.alloc(GBK.length * 5e4, GBK), PNG),
  }
  const workspace = createWorkspace({ ...files, 'cars.csv': join('BMW,', GBK) })
  const { status, stderr } = workspace.run('convert --in-place .')
  assert.equal(status, 0, stderr)
  assert.match(stderr, /a\.log: binary/)
  assert.match(
    stderr,
    /^1 converted, 0 unchanged, 6 binary, 0 ambiguous, 0 failed, 0 characters replaced\n$/m,
  )
  workspace.assertFails(1, /a\.pdf: not text/, 'convert -f latin1 --in-place a.pdf')
  workspace.assertFiles({ ...files, 'cars.csv': `BMW,${TEXT}` })
})

test("the system's binary files are copied as they are", needsLinux, () => {
  const patterns = [
    'locale/*/*/*.mo',
    'fonts/**/*.{ttf,otf,pfb}',
    'zoneinfo/A*/*',
    '{doc,icons}/*/**/*.{gz,png,pdf}',
  ]
  const files = patterns
    .flatMap((pattern) => {
      const paths = fs.globSync(`/usr/share/${pattern}`)
      return paths.filter((_, index) => index % Math.ceil(paths.length / 40) === 0)
    })
    .concat('/bin/sh')
    .filter((file) => fs.existsSync(file) && fs.statSync(file).isFile())
    .map((file) => fs.readFileSync(file))
  const workspace = createWorkspace({ ...files })
  assert.match(
    workspace.run('convert --out-dir out .').stderr,
    new RegExp(` ${files.length} binary`),
  )
  workspace.assertFiles({ ...files }, 'out')
})

test('a two-character name alone is ambiguous, until a hint supports it', () => {
  // In GBK, 刘磊 has the bytes of a common Korean word.
  const files = { 'A.java': encode(createSource('刘磊'), 'gbk') }
  const workspace = createWorkspace(files)
  workspace.assertFails(1, /could be/, 'convert --in-place .')
  workspace.assertFiles(files)
  assert.equal(workspace.run('convert --in-place --candidates gbk .').status, 0)
  workspace.assertFiles({ 'A.java': createSource('刘磊') })
})

test('a short text is not converted against a valid reading in the common encoding', () => {
  const names = '张伟 王芳 李娜 刘洋 陈静 杨勇 赵敏 黄磊 周杰 吴刚 徐丽 孙强'.split(' ')
  const emoticons = ['ψ(。。)', '(╯3╰)', '⊙０⊙']
  const sources = [...names, ...emoticons].map(createSource)
  const workspace = createWorkspace({ ...sources.map((source) => encode(source, 'gbk')) })
  workspace.run('convert --out-dir out .')
  for (const [index, source] of sources.entries()) {
    const file = workspace.resolve(`out/${index}`)
    if (index < names.length || fs.existsSync(file)) {
      assert.equal(fs.readFileSync(file, 'utf8'), source)
    }
  }
})

test('a majority does not absorb a file in another encoding', needsRealOs, () => {
  const surnames = 'Иванов Петрова Соколов Смирнова Орлов Волкова Зайцев Павлова Козлов Белова'
  const names = surnames.split(' ').flatMap((name) => [...'АБВГДЕИКЛМ'].map((i) => `${name} ${i}.`))
  const others = { Mädchen: 'cp1252', osvětlení: 'cp1250', νόμους: 'cp1253', 图书馆: 'gbk' }
  for (const [other, charset] of Object.entries(others)) {
    const bytes = encode(createSource(other), charset)
    const files = names.map((name) => encode(createSource(name), 'cp1251'))
    const workspace = createWorkspace({ ...files, other: bytes })
    workspace.run('convert --in-place .')
    const isConverted = !fs.readFileSync(workspace.resolve('other')).equals(bytes)
    const expected = isConverted ? createSource(other) : bytes
    workspace.assertFiles({ ...names.map(createSource), other: expected })
  }
})

test('a file is judged on all of its bytes, and mixed text line by line', () => {
  const russian = `© 2024 Shop\n${'1,2,3\n'.repeat(2e5)}${'Иванов Иван, Москва\n'.repeat(5000)}`
  const comment = '// 新增日志\n'
  const workspace = createWorkspace({
    late: encode(russian, 'cp1251'),
    mixed: join(GBK, comment, GBK),
    half: join(encode('café crème\n', 'latin1'), 'déjà vu\n'),
  })
  assert.match(
    workspace.run('convert --in-place late mixed').stderr,
    /mixed: gbk .* mixed with utf-8/,
  )
  workspace.getOutput('convert -f latin1 --in-place half')
  workspace.assertFiles({
    late: russian,
    mixed: TEXT + comment + TEXT,
    half: 'café crème\ndéjà vu\n',
  })
})

test('a file that is in the target encoding keeps its BOM and its bytes', () => {
  // Shift_JIS has two codes for 纊.
  const japanese = join(encode('これは日本語の文章です。', 'shift_jis'), hex('ed40'))
  const files = { 'a.csv': `\ufeff${TEXT}`, b: encode(`\ufeff${TEXT}`, 'utf-16be'), c: japanese }
  const workspace = createWorkspace(files)
  for (const args of ['a.csv', '-f gbk a.csv', '-t utf-16 b', '-t shift_jis c']) {
    assert.match(workspace.assertIdempotent(`convert --in-place ${args}`).stderr, /1 unchanged/)
  }
  assert.equal(`${workspace.getOutput('convert -f utf-8 a.csv')}`, files['a.csv'])
})

test('--replace counts the characters that it replaces', () => {
  const workspace = createWorkspace({ a: join('\ufffd😀 ', hex('ff'), ' ', hex('ff')) })
  assert.match(workspace.run('convert -f utf-8 --replace a').stderr, /; 2 characters replaced\n/)
  assert.match(workspace.run('convert -f utf-8 -t gbk --replace a').stderr, /; 4 characters/)
  fs.writeFileSync(workspace.resolve('a'), join(GBK, GBK, hex('ff'), '\n', GBK))
  const { stderr } = workspace.run('convert -f gbk --replace --in-place a')
  assert.match(stderr, /0 failed, 1 character replaced\n$/)
})

/** Returns `count` source files for each list of names, in each of its charsets. */
function createNameLists(count) {
  const lists = readTable('values/MANIFEST.tsv').filter(({ language }) => language !== '')
  return lists.flatMap(({ file, charsets }) =>
    charsets.split(',').map((charset) => {
      const isEncodable = (name) => decode(encode(name, charset), charset) === name
      const names = readData(`values/${file}`, 'utf8').split('\n').filter(isEncodable)
      return range(count).map((index) => {
        const text = createSource(names[Math.floor((index * names.length) / count)])
        return { text, bytes: encode(text, charset) }
      })
    }),
  )
}

/** Asserts that no file is corrupted, nor changed by a second run. Returns the share converted. */
function convertTree(files) {
  const workspace = createWorkspace(mapValues(files, ({ bytes }) => bytes))
  workspace.run('convert --in-place .')
  const converted = Object.entries(files).filter(([name, { text, bytes }]) => {
    const actual = fs.readFileSync(workspace.resolve(name))
    if (`${actual}` !== text) assert.deepEqual(actual, bytes, text)
    return `${actual}` === text
  })
  workspace.assertIdempotent('convert --in-place .')
  return converted.length / Object.keys(files).length
}

test('trees with one name in each file are converted, and none is corrupted', needsTrees, () => {
  const entries = createNameLists(40).flatMap((files, directory) =>
    files.map((file, index) => [`${directory}/${index}.java`, file]),
  )
  const share = convertTree(Object.fromEntries(entries))
  assert.ok(share >= 0.98, `${share} converted`)
})

test('names in many encodings in one directory are not corrupted', needsTrees, () => {
  const share = convertTree({ ...createNameLists(30).flat() })
  assert.ok(share >= 0.3, `${share} converted`)
})

test('a majority resolves a short file, in any order, but not a clear one', needsRealOs, () => {
  const names = [...'王李张刘陈杨赵黄周吴徐孙胡朱高林何郭马谢'].flatMap((surname) =>
    [...'伟芳娜敏静磊洋琳丽强军勇艳杰娟涛明超霞平'].map((n) => surname + n),
  )
  const texts = {
    ...names.map(createSource),
    notice: '© 2024',
    russian: 'Библиотека открыта с понедельника по пятницу.\n',
  }
  const files = {
    ...mapValues(texts, (text) => encode(text, 'gbk')),
    notice: texts.notice,
    russian: encode(texts.russian, 'cp1251'),
  }
  const workspace = createWorkspace(files)
  const [forward, backward] = [Object.keys(files), Object.keys(files).reverse()].map((operands) =>
    `${workspace.run(['convert', '--dry-run', ...operands]).stdout}`.split('\n').sort(),
  )
  assert.deepEqual(forward, backward)
  workspace.getOutput('convert --in-place .')
  workspace.assertFiles(texts)
})

test('other files support a declaration that has only two bytes of evidence', () => {
  const texts = {
    'a.html': '<meta charset=LABEL><p>Furniture & Décor</p>\n<p>\n© 1996-2012, Shop, Inc.</p>\n',
    ...['déjà vu à Noël', 'crème brûlée', 'Größe für Bücher', 'Señor, ¿qué?'].map(createSource),
  }
  const workspace = createWorkspace(
    mapValues(texts, (text) => encode(text.replace('LABEL', 'latin1'), 'cp1252')),
  )
  workspace.getOutput('convert --in-place .')
  workspace.assertFiles(mapValues(texts, (text) => text.replace('LABEL', 'utf-8')))
})

test('copies of one ambiguous text are not evidence for each other', () => {
  const workspace = createWorkspace({ ...Array(100).fill(join('1,', hex('e4'), '\n')) })
  assert.match(workspace.assertIdempotent('convert --in-place .').stderr, / 100 ambiguous/)
})

test('the locale is a prior, and loses to clear bytes', needsLinux, () => {
  const { runShell } = createWorkspace({ a: join('1,', hex('e4e0'), '\n'), b: GBK })
  const convertIn = (locale, file) =>
    `${runShell(`LC_ALL=${locale} bianma convert ${file}`).stdout}`
  assert.equal(convertIn('ru_RU.CP1251', 'a'), '1,да\n')
  assert.equal(convertIn('el_GR.UTF-8', 'b'), TEXT)
  assert.notEqual(convertIn('zh_CN.UTF-8', 'a'), '1,да\n')
})

test('--dry-run prints the plan with samples, and writes nothing', () => {
  const workspace = createWorkspace({ 'in/a.csv': GBK, 'in/b.png': PNG, 'in/c': 'plain\n' })
  for (const destination of ['--in-place in', '--out-dir out in', 'in']) {
    const { status, stdout } = workspace.assertIdempotent(`convert --dry-run ${destination}`)
    assert.equal(status, 0)
    assert.match(`${stdout}`, /^in.a\.csv: gbk \(\d+%\) -> utf-8\n {4}编号,姓名,城市\n/)
    assert.match(`${stdout}`, /^1 converted, 1 unchanged, 1 binary, .* \(dry run\)\n$/m)
  }
  assert.match(`${workspace.assertIdempotent('convert --dry-run -o b in/a.csv').stdout}`, /编号/)
})

test('--out-dir makes a complete tree', needsLinux, () => {
  const files = { 'a.txt': GBK, 'private/b.png': PNG, '.git/config': GBK, '.env': GBK }
  const workspace = createWorkspace(files)
  workspace.runShell('mkdir in in/empty; mv a.txt private .git .env in; ln -s a.txt in/link')
  workspace.runShell('chmod 700 in/private; chmod 750 in; ln -s missing in/dangling')
  workspace.getOutput('convert --out-dir out in')
  workspace.assertFiles({ ...files, 'a.txt': TEXT }, 'out')
  const listTree = (root) =>
    `${workspace.runShell(`cd ${root}; find . -printf '%p %y %m %l\\n' | sort`).stdout}`
  assert.equal(listTree('out'), listTree('in'))
  assert.equal(workspace.assertIdempotent('convert --out-dir out in').status, 0)
  workspace.getOutput('convert --ext txt --out-dir filtered in')
  assert.deepEqual(fs.readdirSync(workspace.resolve('filtered')), ['a.txt'])
})

test('--out-dir never writes through a symbolic link', needsLinux, () => {
  const files = { 'a/x.txt': GBK, 'a/sub/y.txt': GBK, 'elsewhere/y.txt': 'kept' }
  const workspace = createWorkspace(files)
  workspace.runShell('mkdir o; ln -s ../a/x.txt o/x.txt; ln -s ../elsewhere o/sub')
  const { status, stderr } = workspace.assertIdempotent('convert --out-dir o a')
  assert.equal(status, 1)
  assert.match(stderr, /a.x\.txt: cannot write to o.x\.txt, which is a symbolic link/)
  assert.match(stderr, /y\.txt: cannot write to o.sub, which is a symbolic link/)
})

test("it works under Node's permission model", needsRawNames, () => {
  const workspace = createWorkspace({ a: GBK })
  const node = `'${process.execPath}' --permission --allow-fs-read='*' --allow-fs-write='*' --allow-addons`
  for (const output of ['b', 'a']) {
    const { status, stderr } = workspace.runShell(`${node} '${BIN}' convert -o ${output} a`)
    assert.equal(status, 0, stderr)
  }
  workspace.assertFiles({ a: TEXT, b: TEXT })
})

test('--rename converts names and link targets, never onto an existing name', needsRawNames, () => {
  for (const [destination, root] of [
    ['--in-place', 'in'],
    ['--out-dir out', 'out'],
  ]) {
    const workspace = createWorkspace({ 'in/会议记录.txt': 'kept' })
    const toRawPath = (name) => join(workspace.resolve('in/'), encode(name, 'gbk'))
    fs.mkdirSync(toRawPath('年度报告'))
    fs.writeFileSync(toRawPath('年度报告/销售数据.csv'), GBK)
    fs.writeFileSync(toRawPath('年度报告/毕业照片.png'), PNG)
    fs.writeFileSync(toRawPath('会议记录.txt'), 'other')
    fs.symlinkSync(encode('年度报告/销售数据.csv', 'gbk'), toRawPath('link'))
    const command = `convert --rename ${destination} in`
    assert.match(`${workspace.assertIdempotent(`${command} --dry-run`).stdout}`, /3 renamed/)
    workspace.assertFails(1, /not renamed: in.会议记录\.txt already exists/, command)
    workspace.assertFiles({ '销售数据.csv': TEXT, '毕业照片.png': PNG }, `${root}/年度报告`)
    const readText = (name) => fs.readFileSync(workspace.resolve(path.join(root, name)), 'utf8')
    assert.deepEqual([readText('link'), readText('会议记录.txt')], [TEXT, 'kept'])
    workspace.assertIdempotent(command)
  }
})

test('--rename converts a legacy name that is valid UTF-8, and no real one', needsRawNames, () => {
  const utf8Names = ['é.txt', 'да.txt', 'ωμέγα.txt', 'Հայ.txt', 'e\u0301te\u0301.txt', '中文.txt']
  const legacyNames = ['通知.txt', '年度报告.txt', '销售数据.txt']
  const toFiles = (names) => Object.fromEntries(names.map((name) => [name, 'text\n']))
  for (const options of ['', '-f gbk']) {
    const workspace = createWorkspace(toFiles(utf8Names))
    for (const name of legacyNames) {
      fs.writeFileSync(join(workspace.resolve('.'), '/', encode(name, 'gbk')), 'text\n')
    }
    const command = `convert --rename --in-place ${options} .`
    workspace.getOutput(command)
    workspace.assertFiles(toFiles([...utf8Names, ...legacyNames]))
    assert.equal(workspace.assertIdempotent(command).status, 0)
  }
  // The GBK bytes of 一 are a Kazakh letter in UTF-8.
  const { stderr } = createWorkspace({ 'һ.txt': '' }).assertIdempotent(
    'convert --rename --in-place .',
  )
  assert.match(stderr, /not renamed: its name .*could be gbk/)
})

test('--repair repairs mojibake, on lines of any length', () => {
  const lines = 'Le café de l’école est fermé.\n'.repeat(2e4)
  const longLine = '中文编码'.repeat(3e4)
  const toMojibake = (text) => decode(Buffer.from(text), 'windows-1252')
  const workspace = createWorkspace({ a: toMojibake(lines), b: toMojibake(longLine), c: TEXT })
  const { stderr } = workspace.run('convert --repair --in-place .')
  assert.match(stderr, /a: .*mojibake repaired/)
  workspace.assertFiles({ a: lines, b: longLine, c: TEXT })
  workspace.assertIdempotent('convert --repair --in-place .')
})

test('EBCDIC is converted by label', () => {
  const workspace = createWorkspace({ a: hex('c88593939625') })
  workspace.getOutput('convert -f cp037 --out-dir out a')
  workspace.assertFiles({ a: 'Hello\n' }, 'out')
})
