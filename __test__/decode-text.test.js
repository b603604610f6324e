'use strict'

const assert = require('node:assert/strict')
const { isUtf8 } = require('node:buffer')
const { once } = require('node:events')
const { test } = require('node:test')
const iconv = require('iconv-lite').default
const { decodeHtml, decodeText, decodeTextStream } = require('..')
const { MixedTextDecoder } = require('../build/bianma-lib.js').internals
const { createRandom, hex, join, needsData, readPages, splitIntoChunks } = require('./support')

const gbk = (text) => iconv.encode(text, 'gbk')
const cp1251 = (text) => iconv.encode(text, 'windows-1251')
const cp1252 = (text) => iconv.encode(text, 'windows-1252')

const CHINESE = '正在连接数据库,请稍候。连接成功之后开始导入数据。\n'
const RUSSIAN = 'Не удалось открыть файл настроек, используются значения по умолчанию.\n'
const SAMPLES = {
  gbk: CHINESE,
  big5: '正在連線到資料庫,請稍候。連線成功之後開始匯入資料。\n',
  shift_jis: 'データベースに接続しています。しばらくお待ちください。\n',
  'euc-jp': 'データベースに接続しています。しばらくお待ちください。\n',
  'iso-2022-jp': 'データベースに接続しています。しばらくお待ちください。\n',
  'euc-kr': '데이터베이스에 연결하는 중입니다. 잠시만 기다려 주십시오.\n',
  'windows-1251': RUSSIAN,
  'koi8-r': RUSSIAN,
  'windows-1252': 'Le fichier a été créé, mais la connexion à la base de données a échoué.\n',
  'windows-1250': 'Příliš mnoho otevřených souborů, zkuste to prosím později ještě jednou.\n',
}

/** Each part is a string in UTF-8, or `[text, encoding]`. */
function createMixedFile(...parts) {
  const bytes = join(...parts.map((part) => (Array.isArray(part) ? iconv.encode(...part) : part)))
  return { bytes, text: parts.map((part) => (Array.isArray(part) ? part[0] : part)).join('') }
}

function decodeChunks(chunks, options, fixed) {
  const decoder = new MixedTextDecoder(options, fixed)
  return chunks.map((chunk) => decoder.push(chunk, false)).join('') + decoder.push(join(), true)
}

/** Checks the one-shot text, and that of the chunks for each of `chunkSizes`. */
function assertDecodesTo({ bytes, text }, options, chunkSizes = [1, 2, 7, 64]) {
  const result = decodeText(bytes, options)
  assert.equal(result.text, text)
  for (const size of chunkSizes) {
    assert.ok(decodeChunks(splitIntoChunks(bytes, size), options) === text, `chunks of ${size}`)
  }
  return result
}

test('unmixed input gives the result of decodeHtml', () => {
  const inputs = [
    ...Object.entries(SAMPLES).map(([encoding, text]) => iconv.encode(text.repeat(3), encoding)),
    ...['utf-8', 'utf-16le', 'utf-16be', 'utf-32le', 'utf-32be'].flatMap((encoding) =>
      [CHINESE, RUSSIAN, '\nplain\r\nlines\n'].flatMap((text) =>
        [true, false].map((addBOM) => iconv.encode(text.repeat(3), encoding, { addBOM })),
      ),
    ),
    join(),
    join('\n'),
    join('\x1b[31mred\x1b(B\x1b[m\n'),
    join('<meta charset=gb2312>\n<p>', gbk(CHINESE)),
    join('<meta charset=gb2312>\n<p>', CHINESE),
    join('<meta charset=utf-8>\n<p>', CHINESE),
    join('<meta charset=big5>'),
  ]
  for (const bytes of inputs) {
    const expected = { ...decodeHtml(bytes), mixed: false }
    const actual = assertDecodesTo({ bytes, text: expected.text })
    assert.deepEqual({ ...actual, confidence: 0 }, { ...expected, confidence: 0 })
    assert.ok(actual.confidence >= 0.99, expected.text)
  }
})

test('lines alternate between UTF-8 and each legacy encoding', () => {
  for (const [encoding, line] of Object.entries(SAMPLES)) {
    const legacy = [line, encoding]
    for (const parts of [
      [legacy, line, legacy],
      [line, 'ascii\r\n', legacy, '新增日志 😀\n'],
      [...Array(40).fill(line), legacy],
    ]) {
      const result = assertDecodesTo(createMixedFile(...parts))
      assert.deepEqual([result.encoding, result.mixed, result.malformed], [encoding, true, false])
    }
  }
})

test('a GBK line that is valid UTF-8 by accident', () => {
  const legacy = [CHINESE, 'gbk']
  for (const word of ['谢谢', '模式', '图片', '目录', '谢谢谢谢谢谢谢谢谢']) {
    const accident = [`${word}\n`, 'gbk']
    assert.ok(isUtf8(iconv.encode(...accident)))
    assertDecodesTo(createMixedFile(legacy, accident))
    assertDecodesTo(createMixedFile(accident, legacy))
    assertDecodesTo(createMixedFile(legacy, CHINESE, accident, 'café\n', '中文\n'))
  }
})

test('one line has both encodings', () => {
  const legacy = [CHINESE, 'gbk']
  for (const parts of [
    [['[错误] 用户不存在 ', 'gbk'], 'name=张三', [' 请重试\n', 'gbk']],
    [['登录的用户是', 'gbk'], '欧阳锋', ['已经退出\n', 'gbk']],
    ['文件名称', ['无法打开\n', 'gbk']],
    [['备注 ', 'gbk'], 'Привет, мир', '\n'],
    [['谢谢 ', 'gbk'], '新增日志', [' 错误\n', 'gbk']],
  ]) {
    assertDecodesTo(createMixedFile(legacy, ...parts))
  }
  assertDecodesTo(createMixedFile(['无法打开指定的配置文件 ', 'gbk'], '年度报告.txt'))
  assertDecodesTo(createMixedFile(['Müller;Köln;', 'latin1'], 'Jürgen', [';Straße\n', 'latin1']))
})

test('a later line refines the choice among similar single-byte encodings', () => {
  const rows = 'id,name\n'.repeat(150_000)
  const shop = createMixedFile(['© 2024 Shop\n', 'cp1251'], rows, [RUSSIAN.repeat(50), 'cp1251'])
  assert.equal(assertDecodesTo(shop, undefined, [999, 65536]).encoding, 'windows-1251')
  const french = SAMPLES['windows-1252'].repeat(20)
  assertDecodesTo(createMixedFile([`${french}Le prix du cœur est de 5 €.\n`, 'iso-8859-15']))
})

test('a wrong label that fits the first line is still overridden', () => {
  const options = { contentType: 'text/plain; charset=iso-8859-1' }
  const czech = `Dobrý den\n${SAMPLES['windows-1250'].repeat(3)}`
  assertDecodesTo(createMixedFile([czech, 'windows-1250']), options)
  assertDecodesTo(createMixedFile([`© Shop\n${RUSSIAN.repeat(3)}`, 'cp1251']), options)
})

test('damaged UTF-8 is not taken for legacy text', () => {
  for (const damage of ['e4b80a', 'e4b8', 'e4b83fe4b8ad', 'e4ffade4b8ade69687']) {
    const bytes = join(CHINESE, CHINESE.trim(), hex(damage))
    const result = assertDecodesTo({ bytes, text: bytes.toString() })
    assert.deepEqual([result.encoding, result.malformed, result.mixed], ['utf-8', true, false])
  }
})

test('a UTF-8 BOM is stripped, and does not exclude legacy lines', () => {
  const bytes = join('\ufeff', CHINESE, gbk(CHINESE))
  assert.equal(assertDecodesTo({ bytes, text: CHINESE + CHINESE }).mixed, true)
  assertDecodesTo({ bytes: join('\ufeff', gbk(CHINESE)), text: CHINESE })
  assertDecodesTo(createMixedFile('first\n\ufeffsecond\n'))
})

test('lines that are longer than the buffer for one', () => {
  const sentence = '图书馆开放时间公告'
  for (const parts of [
    [[`a${sentence.repeat(9000)}`, 'gbk']],
    [`a${sentence.repeat(9000)}`],
    [['a' + `${sentence},`.repeat(9000), 'gbk'], `${sentence},`.repeat(9000)],
    ['x'.repeat(3e6), [sentence, 'gbk']],
  ]) {
    assertDecodesTo(createMixedFile(...parts), undefined, [1000, 32768, 32769])
  }
})

test('options', () => {
  const thanks = { bytes: gbk('谢谢'), text: '谢谢' }
  assertDecodesTo(thanks, { candidates: ['gbk'] })
  assertDecodesTo(thanks, { language: 'zh' })
  assert.equal(assertDecodesTo(thanks, { contentType: 'text/plain; charset=gbk' }).source, 'header')
  assertDecodesTo({ bytes: cp1251('Ян'), text: 'Ян' }, { defaultEncoding: 'windows-1251' })
  assertDecodesTo({ bytes: hex('2d4e0a00'), text: '中\n' }, { candidates: ['utf-16le'] })
  assertDecodesTo({ bytes: hex('e90a'), text: '\ufffd\n' }, { candidates: ['utf-8'] })
  const declaredUtf8 = { contentType: 'text/plain; charset=utf-8' }
  assertDecodesTo(createMixedFile('Größe\n', ['Käse\n', 'latin1']), declaredUtf8)

  for (const decode of [(options) => decodeText(join(), options), decodeTextStream]) {
    assert.throws(() => decode({ strict: true }), { code: 'ERR_INVALID_ARG_VALUE' })
    assert.throws(() => decode({ candidates: ['nope'] }), { code: 'ERR_UNKNOWN_ENCODING' })
  }
  assert.throws(() => decodeText('text'), { name: 'TypeError', message: /^bytes/ })
})

test('the stream outputs a line as soon as it is complete and unambiguous', async () => {
  const stream = decodeTextStream()
  const write = (bytes) => (stream.write(bytes), stream.read())
  assert.equal(write(join('ok\nnext')), 'ok\n')
  assert.equal(write(join(' 50%\r')), 'next 50%\r')
  assert.equal(write(join('café\n')), 'café\n')
  assert.equal(write(join(CHINESE)), CHINESE)
  assert.equal(write(gbk(CHINESE).subarray(0, 5)), null)
  assert.equal(write(gbk(CHINESE).subarray(5)), CHINESE)
  assert.equal(write(gbk('谢谢\n')), '谢谢\n')
  assert.equal(write(join('完成\n')), '完成\n')
  const event = once(stream, 'encoding')
  stream.end().resume()
  assert.deepEqual(await event, ['gbk', 'detected'])

  for (const [encoding, line] of Object.entries(SAMPLES)) {
    const bytes = iconv.encode(line, encoding)
    if (!isUtf8(bytes)) assert.equal(new MixedTextDecoder().push(bytes, false), line, encoding)
  }
})

test('the stream withholds an ambiguous line, but at most about 1 MiB', () => {
  const decoder = new MixedTextDecoder()
  assert.equal(decoder.push(gbk('谢谢\n'), false), '')
  assert.equal(decoder.push(gbk(CHINESE), false), `谢谢\n${CHINESE}`)

  for (const start of [hex('e0e10a'), gbk('谢谢\n'), hex('000a')]) {
    for (const filler of ['a', 'a\n']) {
      const bounded = new MixedTextDecoder()
      let withheldLength = start.length - bounded.push(start, false).length
      for (let count = 0; count < 100; count++) {
        withheldLength += 16384 - bounded.push(Buffer.alloc(16384, filler), false).length
        assert.ok(withheldLength < 1.1 * 2 ** 20)
      }
    }
  }
})

test('any chunking of any mix gives the one-shot text', () => {
  const { nextInt, pick, split } = createRandom(21)
  const pieces = [
    ...Object.entries(SAMPLES).map(([encoding, line]) => iconv.encode(line, encoding)),
    ...['谢谢', '错', '茅台'].map(gbk),
    ...['é', '©', '“'].map(cp1252),
    ...['\n', '\n', '\r\n', ' ', 'word', 'é', 'Да', '中文', CHINESE, '😀', '\0', '\ufeff'],
    ...['fffe', 'e4b8', '1b2442'].map(hex),
    '<meta charset=big5>',
  ]
  const optionSets = [{}, {}, { language: 'ru' }, { candidates: ['utf-8', 'gbk', 'utf-16'] }]
  for (let count = 0; count < 1500; count++) {
    const subset = Array.from({ length: 2 + nextInt(6) }, () => pick(pieces))
    const bytes = join(...Array.from({ length: nextInt(24) }, () => pick([...subset, '\n'])))
    const options = pick(optionSets)
    const expected = decodeText(bytes, options).text
    assert.equal(decodeChunks(split(bytes), options), expected, bytes.toString('hex'))
  }
})

test('a given legacy encoding, with counts and offsets of malformed bytes', () => {
  const { bytes, text } = createMixedFile('Größe\n', ['Käse\n', 'latin1'], 'é\n')
  const chunks = splitIntoChunks(bytes, 3)
  assert.equal(decodeChunks(chunks, undefined, { legacyEncoding: 'iso-8859-1' }), text)

  const valid = join(CHINESE, gbk(CHINESE), CHINESE, gbk('错误'))
  const damaged = join(valid, hex('ff0a'), CHINESE, hex('d6'))
  const decoder = new MixedTextDecoder(undefined, { legacyEncoding: 'gbk' })
  decoder.push(damaged, true)
  assert.equal(decoder.malformedCount, 2)
  for (const size of [1, 1000]) {
    const fixed = { legacyEncoding: 'gbk', fatal: true }
    assert.throws(() => decodeChunks(splitIntoChunks(damaged, size), undefined, fixed), {
      code: 'ERR_MALFORMED_BYTES',
      offset: valid.length,
    })
  }
})

test('real pages, unmixed and with every second line in UTF-8', needsData, () => {
  let [lineCount, errorCount] = [0, 0]
  for (const [index, { file, bytes, encoding }] of readPages().entries()) {
    const text = iconv.decode(bytes, encoding)
    assert.ok(decodeText(bytes).text === text, file)
    if (/^utf-(16|32)/.test(encoding)) continue
    const lines = text.split(/(?<=\n)/)
    const legacyLines = bytes.toString('latin1').split(/(?<=\n)/)
    const mixed = Buffer.concat(
      lines.map((line, row) => (row % 2 ? join(line) : Buffer.from(legacyLines[row], 'latin1'))),
    )
    const actual = decodeText(mixed).text
    assert.ok(decodeChunks(splitIntoChunks(mixed, [61, 4096][index % 2])) === actual, file)
    const actualLines = actual.split(/(?<=\n)/)
    lineCount += lines.filter((line) => /[^\0-\x7f]/.test(line)).length
    errorCount += lines.filter((line, row) => line !== actualLines[row]).length
  }
  assert.ok(lineCount > 5000 && errorCount < lineCount / 1000, `${errorCount} of ${lineCount}`)
})
