'use strict'

const assert = require('node:assert/strict')
const { test } = require('node:test')
const { gzipSync } = require('node:zlib')
const iconv = require('iconv-lite').default
const { decodeHtml, detectEncoding, parseQuery, rankEncodings } = require('..')
const { getEncoding, getTopLevelDomain, selectCharset } =
  require('../build/bianma-lib.js').internals
const {
  hex,
  join,
  needsData,
  captureResult,
  createRandom,
  range,
  readData,
  readTable,
} = require('./support')

const { encode } = iconv
const encodeGbk = (text) => encode(text, 'gbk')
const createHeader = (label) => ({ contentType: `text/html; charset=${label}` })
const CHINESE = '编码是把文字变成字节的规则，解码则正好相反。网页常常没有说明自己的编码。'
const GERMAN = 'Die Straße führt über die Brücke, und am Ufer stehen schöne alte Häuser. '
const createRandomBytes = (length, { nextInt } = createRandom(length)) =>
  Buffer.from(range(length).map(() => nextInt(256)))

function assertDecodesTo(text, encoding, options) {
  assert.equal(decodeHtml(encode(text, encoding), options).text, text, `${text} in ${encoding}`)
}

test('a sentence in each language and encoding, undeclared', () => {
  const samples = {
    'gbk utf-16le utf-16be utf-32le utf-32be utf-8': CHINESE,
    'big5 gbk': '圖書館開放時間公告，請讀者留意。',
    'shift_jis euc-jp iso-2022-jp utf-16le': '文字化けは、読み方を間違えると起こります。',
    'iso-2022-jp': '日本語のテキストです。\n',
    'shift_jis euc-jp': 'ﾄｳｷｮｳﾄ ｼﾝｼﾞｭｸｸ,ｶﾌﾞｼｷｶﾞｲｼｬ',
    'euc-kr utf-16be': '도서관 이용 시간을 안내합니다.',
    'windows-1251 koi8-r cp866 iso-8859-5 x-mac-cyrillic cp855': 'Я не знаю, где моя книга.',
    'windows-1251 koi8-r': 'ОТЧЕТ О ПРОДАЖАХ ЗА ГОД',
    'windows-1251 koi8-u': 'Її батько працює в Києві і живе поруч.',
    'windows-1253 iso-8859-7 cp737': 'Η βιβλιοθήκη είναι κλειστή. Άνοιξε το βιβλίο.',
    'windows-1255 cp862': 'הספרייה סגורה היום בגלל החג',
    'windows-1256 iso-8859-6': 'المكتبة مغلقة اليوم بسبب العطلة',
    'windows-874': 'ห้องสมุดปิดทำการในวันนี้',
    'windows-1258': 'Thư viê\u0323n đóng cư\u0309a vào ngày chu\u0309 nhâ\u0323t',
    'windows-1252 macintosh cp437 cp850': GERMAN,
    'windows-1252 iso-8859-15 macintosh': "Ma sœur a payé 20 € pour l'œuvre.",
    'windows-1252 macintosh cp850': 'La città è più bella perché è piccola.',
    'windows-1250 iso-8859-2 cp852': 'Źródło pięknej rzeki leży wśród gór, którą znają.',
    'windows-1250 iso-8859-2': 'Včeraj smo šli čez reko, ker je bilo že pozno.',
    'windows-1257 iso-8859-4 cp775': 'Šiandien biblioteka uždaryta, todėl grįžtame į namus.',
    'windows-1254': 'Kütüphane bugün kapalı olduğu için dışarı çıktık.',
    'iso-8859-3': 'Il-librerija hija magħluqa llum, iżda għada terġa tiftaħ.',
    'utf-16le utf-16be': 'மனிதக் குடும்பத்தினைச் சேர்ந்த யாவரதும்',
    'utf-8': 'पुस्तकालय ბიბლიოთეკა 😀',
  }
  for (const [encodings, text] of Object.entries(samples)) {
    for (const encoding of encodings.split(' ')) assertDecodesTo(text, encoding)
  }
})

test('short text, and symbols', () => {
  assertDecodesTo('item,price\r\nKettle,£24.50\r\nToaster,£31\r\n', 'windows-1252')
  assertDecodesTo(
    '编号,姓名,城市,金额\n1,Сива Пуропи,北京,12.5\n2,李四,上海,30\n3,王五,广州,7.25\n',
    'gbk',
  )
  for (const text of [
    '<p>µm</p>',
    '21 °C',
    '5 m²',
    '© 2009 Acme®',
    'it’s “so” – €5',
    'café',
    'Zoë',
    '3×4',
  ]) {
    assertDecodesTo(text, 'windows-1252')
    assertDecodesTo(text, 'windows-1252', { url: 'http://example.com/' })
  }
  assert.equal(detectEncoding(encodeGbk('年度报告.xls')), 'gbk')
  assert.deepEqual(decodeHtml(encode('\ufeff中文 abc', 'utf-32le')), {
    text: '中文 abc',
    encoding: 'utf-32le',
    source: 'bom',
    confidence: 1,
    malformed: false,
  })
})

test('names and search terms, undeclared and under their label', () => {
  const samples = {
    gbk: ['赵琳', '王鑫磊', '欧阳娜娜', '郫都区'],
    big5: ['陳怡君', '臺北市'],
    'euc-jp shift_jis': ['渡辺美咲', '佐藤翔太', '鹿児島'],
    'euc-kr': ['김민준', `안돼${'ㅠ'.repeat(12)}`],
    'windows-1251': ['Смирнова'],
    'windows-1250': ['Łukasz Wiśniewski'],
  }
  for (const [encodings, names] of Object.entries(samples)) {
    for (const encoding of encodings.split(' ')) {
      for (const text of names.flatMap((name) => [name, `/** @author ${name} */`])) {
        assertDecodesTo(text, encoding)
        assertDecodesTo(text, encoding, createHeader(encoding))
      }
    }
  }
})

test('a right label stands on any two characters', () => {
  const { nextInt } = createRandom(21)
  const leadRanges = {
    gbk: [0xb0, 0xf7],
    big5: [0xa4, 0xc5],
    'euc-jp': [0xb0, 0xf3],
    'euc-kr': [0xb0, 0xc8],
  }
  for (const [label, [first, last]] of Object.entries(leadRanges)) {
    const createCharacter = () => [first + nextInt(last - first + 1), 0xa1 + nextInt(94)]
    for (let count = 0; count < 1000; count++) {
      const bytes = join('{"name":"', createCharacter(), createCharacter(), '"}')
      const expected = iconv.decode(bytes, label)
      if (/[\ufffd\p{Co}]/u.test(expected)) continue
      assert.equal(decodeHtml(bytes, createHeader(label)).text, expected)
    }
  }
  for (const name of ['刘磊', '茅台'])
    assertDecodesTo(`{"name":"${name}"}`, 'gbk', { contentType: 'application/json; charset=GBK' })
})

test('a listed legacy charset implies its languages', () => {
  for (const charset of [
    ['utf-8', 'gbk'],
    ['gbk', 'utf-8'],
  ]) {
    const samples = {
      gbk: ['谢谢', '模式', '茅台', '谢'.repeat(8)],
      'utf-8': ['Да', 'été', 'Łódź', '谢谢'],
    }
    for (const [encoding, texts] of Object.entries(samples)) {
      for (const text of texts) {
        const bytes = encode(text, encoding)
        const query = `wd=${bytes.toString('hex').replace(/../g, '%$&')}`
        assert.equal(parseQuery(query, { charset }).wd, text)
        assert.equal(decodeHtml(bytes, { candidates: charset }).text, text)
      }
    }
  }
})

test('language decides short input, and loses to clear text', () => {
  const expected = {
    'zh-CN': 'gbk',

    ja: 'euc-jp',
    ko: 'euc-kr',
    ru: 'windows-1251',
  }
  const ambiguous = hex('c4e0')
  for (const [language, encoding] of Object.entries(expected)) {
    assert.equal(detectEncoding(ambiguous, { language }), encoding)
    assertDecodesTo(CHINESE, 'gbk', { language })
    assertDecodesTo(GERMAN, 'windows-1252', { language })
    assertDecodesTo('한국어 문장', 'utf-8', { language })
  }
  assert.deepEqual(rankEncodings(ambiguous, { language: 'tlh' }), rankEncodings(ambiguous))
})

test('a wrong result has a low confidence, also where a label was followed', () => {
  const cases = [
    ['Łukasik', 'windows-1250', createHeader('iso-8859-1')],

    ['中文', 'big5', createHeader('gbk')],
    ['ㄒoo', 'big5'],

    ['/** @author 陈磊 */', 'gbk'],
    ['刘磊', 'gbk'],
    ['谢谢', 'gbk', createHeader('utf-8')],
  ]
  for (const [text, encoding, options] of cases) {
    const { text: actual, confidence } = decodeHtml(encode(text, encoding), options)
    assert.ok(actual === text || confidence < 0.99, `${actual} at ${confidence}`)
  }
  assert.ok(decodeHtml(encodeGbk(CHINESE)).confidence >= 0.999)
  assert.ok(decodeHtml(encode(GERMAN, 'latin1'), createHeader('latin1')).confidence >= 0.99)
})

test('a few bytes do not make an ASCII input UTF-16 or ISO-2022-JP', () => {
  const title = encode('The title of this page', 'utf-16le')
  for (const lineCount of [10, 2000, 20_000]) {
    const page = join(
      '<meta charset=utf-8><title>',
      title,
      '</title>',
      '<p>Plain ASCII text.</p>\n'.repeat(lineCount),
    )
    assert.equal(decodeHtml(page, createHeader('utf-8')).encoding, 'utf-8')
    assert.doesNotMatch(detectEncoding(page.subarray(20)), /utf-16/)
  }
  const json = join('{"a":"', encode('日本語', 'iso-2022-jp'), '\x1b(J","b":"x\\"y"}')
  const options = { contentType: 'application/json; charset=utf-8' }
  assert.equal(decodeHtml(json, options).encoding, 'utf-8')
  assertDecodesTo(
    range(80)
      .map((index) => `<p>日本語の${String.fromCharCode(0x3041 + index)}\n`)
      .join(''),
    'iso-2022-jp',
    createHeader('latin1'),
  )
})

test('NULs throughout an input make it binary, wherever they start', () => {
  const strings = join(
    ...range(200).flatMap(() => [encodeGbk('无法打开文件'), '\0cannot open file\0']),
  )
  for (const bytes of [
    strings,
    join(' '.repeat(2000), strings),
    join(' '.repeat(2000), Buffer.alloc(500)),
  ])
    assert.deepEqual(rankEncodings(bytes), [])
})

test('a wrong label loses to clear text', () => {
  assertDecodesTo('{"msg":"用户名或密码错误"}', 'gbk', {
    contentType: 'application/json; charset=ISO-8859-1',
  })
  for (const times of [1, 3, 50, 5000]) {
    assertDecodesTo(`<meta charset=gb2312><p>${'圖書館開放時間公告'.repeat(times)}`, 'big5')
    assertDecodesTo(`<meta charset=utf-8><p>${GERMAN.repeat(times)}`, 'windows-1252')
    assertDecodesTo(`<p>${CHINESE.repeat(times)}`, 'utf-8', createHeader('iso-8859-1'))
  }
  assertDecodesTo('Yɛlimaŋli, bɛhigu kam yi yɛn mali nyaɣisim', 'utf-8', createHeader('iso-8859-1'))
  for (const word of ['ûnder', 'tchèki', 'bëda', 'à', '£5', 'kůň'])
    assertDecodesTo(word, 'utf-8', createHeader('iso-8859-1'))
  assertDecodesTo(
    'Kim’ se keni bara kemi, o tim’ ngim a kim’ owou. '.repeat(40),
    'utf-8',
    createHeader('latin1'),
  )
  const czech = 'Hotel leží v klidné části pobřeží, včetně menšího bazénu a příslušenství. '
  assertDecodesTo(czech.repeat(5), 'windows-1250', createHeader('iso-8859-1'))
  assertDecodesTo('<p>中华人民共和国', 'utf-8', { defaultEncoding: 'gbk' })
})

test('a hint decides ambiguous input, and never overrides a clear case', () => {
  const ambiguous = hex('b0a1')
  for (const [label, domain] of [
    ['gbk', 'cn'],
    ['euc-kr', 'kr'],
  ]) {
    assert.equal(decodeHtml(ambiguous, { defaultEncoding: label }).encoding, label)
    assert.equal(detectEncoding(ambiguous, { url: `http://example.${domain}/` }), label)
  }
  for (const url of ['cn', 'tw', 'ru', 'de', 'cz'].map((domain) => `http://example.${domain}/`)) {
    for (const defaultEncoding of [undefined, 'big5', 'koi8-r']) {
      assertDecodesTo(CHINESE, 'gbk', { url, defaultEncoding })
      assertDecodesTo(GERMAN, 'windows-1252', { url, defaultEncoding })
    }
  }
})

test('unusual text, and languages that the model lacks, keep their declaration', () => {
  const samples = {
    gbk: ['魑魅魍魉', '龘靐齉爩', '★☆→←①②③', '┌──┬──┐', 'ａｂｃ１２３', 'nǐ hǎo', 'にほんご'],
    big5: ['ㄅㄆㄇㄈ', '饕餮魑魅'],
    shift_jis: ['(´・ω・｀)', 'ｱｲｳｴｵ', '髙﨑'],
    'euc-kr': ['大韓民國', 'ㅋㅋㅋㅠㅠ', '똠방각하'],
    'windows-1252': ['¼ ½ ¾ ± × ÷', '¤¦¨¬¯', 'Þæt wæs gód cyning'],
    'windows-1251': ['ЪЫЬ ЩШЖ', 'Кыргыз тилинде жазылган'],
    'windows-1255': ['בְּרֵאשִׁית בָּרָא'],
    armscii8: ['Գրադարանը այսօր փակ է'],
    georgianps: ['ბიბლიოთეკა დღეს დაკეტილია'],
    viscii: ['Thư viện đóng cửa'],
    cp437: ['╔══╦══╗ ░▒▓█'],
    'utf-8': ['cafÃ©', 'ͼƬ', '\ue000\ue001'],
  }
  for (const [label, texts] of Object.entries(samples)) {
    for (const text of texts) {
      for (const times of [1, 40])
        assertDecodesTo(`<p>${text}\n`.repeat(times), label, createHeader(label))
    }
  }
})

test('malformed and foreign bytes have only a local effect', () => {
  const cutTitles = range(12).flatMap(() => [
    '<li>',
    encodeGbk('市图书馆发布开放时间'),
    [0xb6],
    '</li>',
  ])
  for (const options of [undefined, createHeader('gbk')]) {
    const { encoding, malformed } = decodeHtml(join('<meta charset=gbk>', ...cutTitles), options)
    assert.deepEqual([encoding, malformed], ['gbk', true])
  }
  const bodies = { gbk: CHINESE.repeat(84), 'utf-8': CHINESE.repeat(84), 'windows-1252': GERMAN }
  for (const [label, body] of Object.entries(bodies)) {
    const encodeForeign = (times) =>
      encode(CHINESE.repeat(times), label === 'utf-8' ? 'gbk' : 'utf-8')
    for (const fragment of [
      encodeForeign(2),
      encodeForeign(10),
      encodeForeign(50),
      createRandomBytes(300),
      createRandomBytes(5000),
    ]) {
      const page = join('<!--', fragment, '--><p>', encode(body, label), '<br>'.repeat(3000))
      assert.equal(decodeHtml(join(`<meta charset=${label}>`, page)).encoding, label)
      if (body.length > fragment.length) assert.equal(detectEncoding(page), label)
    }
  }
})

test('the whole of a long page counts', () => {
  const comment = join('<!--', CHINESE.repeat(12000), '-->')
  const page = join('<meta charset=gbk>', comment, encodeGbk(CHINESE.repeat(40000)))
  assert.equal(decodeHtml(page).encoding, 'gbk')
  // One byte at the very end distinguishes these.
  const polish = `${'Może będę później. '.repeat(1e5)}Oni są w domu.`
  for (const label of ['windows-1250', 'iso-8859-2'])
    assert.equal(detectEncoding(encode(polish, label)), label)
})

test('the media type says which declarations exist', () => {
  const getSource = (text, contentType) => decodeHtml(join(text), { contentType }).source
  const [meta, xml] = ['<meta charset=gbk>', '<?xml version="1.0" encoding="gbk"?>']
  const css = '@charset "gbk";'
  const expected = {
    '': ['meta', 'xml', 'css'],
    'application/octet-stream': ['meta', 'xml', 'css'],
    'text/html': ['meta', 'xml', 'detected'],
    'application/rss+xml': ['detected', 'xml', 'detected'],
    'text/css': ['detected', 'detected', 'css'],
    'text/plain': ['detected', 'detected', 'detected'],
    'text/javascript': ['detected', 'detected', 'detected'],
  }
  for (const [type, sources] of Object.entries(expected)) {
    assert.deepEqual(
      [type, ...[meta, xml, css].map((text) => getSource(text, type))],
      [type, ...sources],
    )
  }
  for (const contentType of ['application/json', undefined])
    assertDecodesTo('{"h":"<meta charset=gbk>","t":"José"}', 'utf-8', { contentType })
  assertDecodesTo('@charset "gbk";a{font-family:"宋体"}', 'gbk', { contentType: 'text/css' })
})

test("labels that decode knows, and Java's and .NET's", () => {
  const names = { cp936: 'gbk', MS932: 'shift_jis', 'x-windows-949': 'euc-kr', IBM437: 'cp437' }
  for (const [label, name] of Object.entries(names)) {
    assert.equal(decodeHtml(join('a'), createHeader(label)).encoding, name)
    assert.equal(decodeHtml(join(`<meta charset=${label}>`)).encoding, name)
    assert.equal(decodeHtml(join('a'), { defaultEncoding: label }).encoding, name)
  }
  assertDecodesTo('<p>茶', 'gbk', createHeader('cp936'))
  assert.equal(decodeHtml(join('a'), { ...createHeader('cp936'), strict: true }).source, 'default')
})

test('candidates limit what is chosen', () => {
  const candidates = ['utf-8', 'gbk']
  assert.equal(detectEncoding(encodeGbk('图片'), { candidates }), 'gbk')
  assert.equal(detectEncoding(join('图片'), { candidates }), 'utf-8')
  assert.equal(detectEncoding(encode(GERMAN, 'latin1'), { candidates: ['big5'] }), 'big5')
  assert.equal(detectEncoding(join('abc'), { candidates: ['gbk', 'big5'] }), 'gbk')
  assert.equal(detectEncoding(encode('abc', 'utf-16be'), { candidates: ['utf-16'] }), 'utf-16be')
  assert.equal(detectEncoding(encode('Привет', 'mik'), { candidates: ['cp437', 'mik'] }), 'mik')
  for (const strict of [false, true]) {
    const page = decodeHtml(join('\ufeff<meta charset=big5>'), { candidates: ['gbk'], strict })
    assert.equal(page.encoding, 'gbk')
  }
  for (const invalid of [[], ['nope'], ['base64']])
    assert.throws(
      () => detectEncoding(join('a'), { candidates: invalid }),
      /^RangeError: candidates/,
    )
  for (const invalid of ['gbk', [1]])
    assert.throws(
      () => detectEncoding(join('a'), { candidates: invalid }),
      /^TypeError: candidates/,
    )
})

test('of a list, the most likely wins, and if ambiguous the earlier', () => {
  const choose = (bytes, ...labels) => selectCharset(bytes, labels.map(getEncoding)).name
  assert.equal(choose(encodeGbk('图片'), 'utf8', 'gbk'), 'gbk')
  assert.equal(choose(encodeGbk('龘'), 'utf8', 'gbk'), 'gbk')
  assert.equal(choose(join('中文'), 'gbk', 'utf8'), 'utf8')
  assert.equal(choose(join('café'), 'latin1', 'utf8'), 'utf8')
  assert.equal(choose(hex('e9'), 'cp1250', 'cp1252'), 'windows1250')
  assert.equal(choose(hex('e9'), 'cp1252', 'cp1250'), 'windows1252')
  assert.equal(choose(join('abc'), 'utf16le', 'gbk'), 'gbk')
})

test('rankEncodings gives each different text once, best first', () => {
  assert.deepEqual(rankEncodings(join('abc')), [{ encoding: 'utf-8', confidence: 1 }])
  for (const bytes of [hex('b0a1'), hex('e0e1'), encode('naïve', 'latin1'), encodeGbk(CHINESE)]) {
    const ranking = rankEncodings(bytes)
    const confidences = ranking.map(({ confidence }) => confidence)
    assert.equal(ranking[0].encoding, detectEncoding(bytes))
    assert.equal(ranking[0].confidence, decodeHtml(bytes).confidence)
    assert.deepEqual(
      confidences,
      confidences.toSorted((a, b) => b - a),
    )
    const texts = new Set(ranking.map(({ encoding }) => iconv.decode(bytes, encoding)))
    assert.equal(texts.size, ranking.length)
  }
  assert.ok(rankEncodings(hex('b0a1'))[0].confidence < 0.99)
})

test('data that is not text has no ranking', () => {
  const integers = Buffer.from(Int32Array.from(range(500), (index) => index % 20).buffer)
  const png = hex('89504e470d0a1a0a0000000d49484452000000010000000108060000001f15c489')
  const addresses = Buffer.from(
    BigInt64Array.from(range(500), (index) => BigInt(0x4e80 + 8 * index)).buffer,
  )
  const zipped = gzipSync(range(2000).join())
  for (const bytes of [
    createRandomBytes(200),
    createRandomBytes(1e5),
    zipped,
    integers,
    addresses,
    png,
    Buffer.alloc(4096),
  ])
    assert.deepEqual(rankEncodings(bytes), [], bytes.toString('hex', 0, 20))
  for (let length = 40; length < 340; length++)
    assert.deepEqual(
      rankEncodings(gzipSync(createRandomBytes(length).toString('hex'))),
      [],
      String(length),
    )
  for (const text of ['\x1b[1mbold\x1b(B\x1b[m\n', 'one\x0ctwo\x1a', `${GERMAN}\0${GERMAN}`])
    assert.equal(rankEncodings(join(text))[0].encoding, 'utf-8')
})

test('real texts in Windows, ISO, Mac and DOS code pages', needsData, () => {
  const rows = readTable('texts/MANIFEST.tsv')
  const wrong = rows.filter(({ file, encoding }) => {
    const bytes = readData(`texts/${file}`)
    const text = iconv.decode(bytes, encoding)
    assert.ok(decodeHtml(bytes, createHeader(encoding)).text === text, file)
    return iconv.decode(bytes, detectEncoding(bytes)) !== text
  })
  assert.ok(wrong.length <= rows.length * 0.03, wrong.map(({ file }) => file).join())
})

test('the domain is that of the host, as the URL Standard reads it', () => {
  const { text, pick } = createRandom(7)
  const pieces = [
    'a',
    'cn',
    'KR',
    '.',
    '.',
    '.',
    '-',
    'xn--',
    '1',
    '0x',
    '/',
    '?',
    '@',
    ':',
    '\\',
    '中',
  ]
  for (let count = 0; count < 20000; count++) {
    const url = pick(['http://', 'https://']) + text(pieces, 7)
    assert.deepEqual(
      captureResult(() => getTopLevelDomain(url)),
      captureResult(() => new URL(url).hostname.replace(/\.$/, '').split('.').pop()),
      url,
    )
  }
})

test('a huge header is rejected, and a huge host is not', () => {
  assert.throws(() => decodeHtml(join('a'), { contentType: 'a'.repeat(12e7) }), {
    name: 'RangeError',
    message: /^contentType/,
  })
  assert.equal(detectEncoding(join('a'), { url: `x://${'a'.repeat(1e6)}/` }), 'utf-8')
})
