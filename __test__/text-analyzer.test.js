'use strict'

const assert = require('node:assert/strict')
const { isUtf8 } = require('node:buffer')
const { test } = require('node:test')
const iconv = require('iconv-lite').default
const { TextAnalyzer } = require('../build/bianma-lib.js').internals
const { hex, join, needsData, readPages, splitIntoChunks } = require('./support')

const CHINESE = '正在连接数据库,请稍候。连接成功之后开始导入数据。\n'
const RUSSIAN = 'Иванов Пётр Сергеевич, отдел продаж\n'
const FRENCH = 'Le fichier a été créé, mais la connexion à la base de données a échoué.\n'
const gbk = (text) => iconv.encode(text, 'gbk')

/** Returns the analysis, which must not depend on the chunking. */
function analyze(bytes, options) {
  const expected = new TextAnalyzer(options).finish(bytes)
  for (const size of bytes.length < 2000 ? [1, 5] : [1021, 65536]) {
    const analyzer = new TextAnalyzer(options)
    for (const chunk of splitIntoChunks(bytes, size)) analyzer.push(chunk)
    assert.deepEqual(analyzer.finish(), expected)
  }
  assert.equal(expected.isValidUtf8, expected.kind !== 'wide' && isUtf8(bytes))
  return expected
}

test('the kind and encoding of a whole input', () => {
  const rows = 'id,name\n'.repeat(150_000)
  for (const [bytes, expected] of [
    [join(), 'ascii utf-8'],
    [join('plain\n\x1a'), 'ascii utf-8'],
    [join(CHINESE), 'utf-8 utf-8'],
    [join('café au lait'), 'utf-8 utf-8'],
    [join('\ufeffplain'), 'utf-8 utf-8'],
    [join(CHINESE.trim(), hex('e4b8')), 'utf-8 utf-8'],
    [gbk(CHINESE), 'legacy gbk'],
    [join(gbk(CHINESE.repeat(5000)), '// 新增日志\n', gbk(CHINESE)), 'mixed gbk'],
    [join(CHINESE.repeat(5000), gbk(CHINESE)), 'mixed gbk'],
    [
      iconv.encode('データベースに接続しています。しばらくお待ちください。\n', 'iso-2022-jp'),
      'legacy iso-2022-jp',
    ],
    [iconv.encode(CHINESE, 'utf-16'), 'wide utf-16le'],
    [iconv.encode(RUSSIAN.repeat(999), 'utf-16be'), 'wide utf-16be'],
    [iconv.encode(`© 2024 Shop\n${rows}${RUSSIAN.repeat(5000)}`, 'cp1251'), 'legacy windows-1251'],
    [iconv.encode(`${FRENCH.repeat(9000)}Le cœur coûte 5 €.\n`, 'latin9'), 'legacy iso-8859-15'],
  ]) {
    const { kind, encoding, isText, confidence, ranking } = analyze(bytes)
    assert.equal(`${kind} ${encoding}`, expected)
    assert.ok(isText && confidence > 0.9, expected)
    assert.deepEqual(ranking[0], { encoding, confidence })
  }
})

test('an input is text only if all of it is', () => {
  const log = 'GET /index.html 200\n'.repeat(3600)
  for (const bytes of [
    join(log, iconv.encode('service stopped\r\n'.repeat(5), 'utf-16le')),
    join(gbk(CHINESE.repeat(30_000)), '\0'),
    join(log, Buffer.alloc(9000, 2)),
    iconv.encode(`${RUSSIAN.repeat(999)}\0`, 'utf-16'),
    Buffer.alloc(100),
  ]) {
    const { isText, ranking } = analyze(bytes)
    assert.deepEqual([isText, ranking], [false, []])
  }
})

test('binary data is recognized before its end', () => {
  const analyzer = new TextAnalyzer()
  analyzer.push(join('plain\n'))
  assert.equal(analyzer.isBinary, false)
  analyzer.push(Buffer.alloc(65536, '\0\x01\xfe', 'latin1'))
  assert.equal(analyzer.isBinary, true)
})

test('the BOM and the declaration', () => {
  assert.equal(analyze(join('\ufeffa')).hasBom, true)
  const page = join('<title>', gbk(CHINESE), '</title>\n<meta charset=gb2312>')
  const { hasBom, declaration, source } = analyze(page)
  assert.deepEqual([hasBom, declaration, source], [false, { encoding: 'gbk', source }, 'meta'])
  assert.equal(analyze(page, { contentType: 'text/plain' }).declaration, undefined)
})

test('real pages', needsData, () => {
  for (const { file, bytes, encoding } of readPages()) {
    const analysis = analyze(bytes)
    assert.ok(iconv.decode(bytes, analysis.encoding) === iconv.decode(bytes, encoding), file)
    assert.notEqual(analysis.kind, 'mixed', file)
  }
})
