'use strict'

const assert = require('node:assert/strict')
const { test } = require('node:test')
const iconv = require('iconv-lite').default
const { decodeHtml, decodeText, detectEncoding, rankEncodings } = require('..')
const {
  hex,
  join,
  latin1,
  needsData,
  range,
  readCases,
  readData,
  readPages,
  sha256,
} = require('./support')

const withHeader = (label) => ({ contentType: `text/html; charset=${label}` })
const describeResult = (bytes, options) => {
  const { encoding, source } = decodeHtml(bytes, options)
  return `${encoding} ${source}`
}
const removeDeclarations = (bytes) =>
  latin1(bytes.toString('latin1').replace(/charset|encoding/gi, 'removed'))
const PROSE = '编码是把文字变成字节的规则,解码则正好相反。网页常常没有说明自己的编码,或者说错了。'

/** Checks that each page, after `transform`, decodes as it does in its true encoding. */
function assertPagesDecode(encodingPattern, transform, options) {
  const pages = readPages().filter(({ encoding }) => encodingPattern.test(encoding))
  assert.ok(pages.length >= 64)
  const isWrong = ({ bytes, encoding }) => {
    const transformed = transform(bytes)
    return decodeHtml(transformed, options).text !== iconv.decode(transformed, encoding)
  }
  assert.deepEqual(
    pages.filter(isWrong).map(({ file }) => file),
    [],
  )
}

test('every real page, with no hint and with its right header', needsData, () => {
  for (const directory of ['pages', 'pages-malformed']) {
    for (const { file, bytes, hash, encoding } of readPages(directory)) {
      for (const options of [undefined, withHeader(encoding)]) {
        const page = decodeHtml(bytes, options)
        assert.deepEqual(
          [file, sha256(page.text), page.malformed],
          [file, hash, directory !== 'pages'],
        )
        if (options) assert.equal(page.encoding, encoding)
      }
    }
  }
})

// Some windows-1252 pages have one or two bytes above ASCII, which are ambiguous with malformed UTF-8.
test('under a wrong utf-8 header', needsData, () => {
  const dropAmbiguous = (bytes) =>
    bytes.filter((byte) => byte > 0x7f).length > 3 ? bytes : join('')
  assertPagesDecode(/./, dropAmbiguous, withHeader('utf-8'))
})

test('under a wrong iso-8859-1 header', needsData, () => {
  const isDeclared = (bytes) => bytes.includes('encoding="windows-1250')
  assertPagesDecode(/./, (bytes) => bytes, withHeader('iso-8859-1'))
  for (const { bytes } of readPages().filter(({ bytes }) => isDeclared(bytes))) {
    assert.equal(describeResult(bytes, withHeader('iso-8859-1')), 'windows-1250 xml')
  }
  assertPagesDecode(/./, removeDeclarations, withHeader('iso-8859-1'))
})

test('with every declaration removed', needsData, () => {
  assertPagesDecode(/./, removeDeclarations)
})

test('saved again as UTF-8 under the old declaration', needsData, () => {
  for (const { file, bytes, encoding } of readPages()) {
    const text = iconv.decode(bytes, encoding)
    assert.ok(decodeHtml(Buffer.from(text)).text === text, file)
  }
})

test('cut off inside a character, or with a few damaged bytes', needsData, () => {
  const multiByte = /gbk|big5|euc|shift|utf-8/
  // After a byte below 0x40 a character starts, in all of these.
  const truncate = (bytes) =>
    bytes.subarray(
      0,
      bytes.findLastIndex((byte, index) => byte > 0x80 && bytes[index - 1] < 0x40) + 1,
    )
  const insertMalformed = (bytes) => {
    const index = bytes.findIndex((byte) => byte > 0x80)
    return join(bytes.subarray(0, index), hex('ff20ff20'), bytes.subarray(index))
  }
  const withDoubledPage = (transform) => (bytes) => transform(join(bytes, bytes))
  for (const transform of [withDoubledPage(truncate), insertMalformed]) {
    assertPagesDecode(multiByte, transform)
    assertPagesDecode(multiByte, (bytes) => transform(removeDeclarations(bytes)))
  }
  assert.equal(decodeHtml(join('<meta charset=gbk>', hex('d6d0ce'))).malformed, true)
})

test('inputs that other packages get wrong', () => {
  assert.deepEqual(decodeHtml(join('<p>', hex('d6d0cec4')), withHeader('gbk')), {
    text: '<p>中文',
    encoding: 'gbk',
    source: 'header',
    confidence: 1,
    malformed: false,
  })
  assert.match(
    decodeHtml(join('<meta charset=gbk><p>', hex('d6d0cec4')), withHeader('none')).text,
    /中文$/,
  )
  assert.equal(
    describeResult(join(`<!--${'-'.repeat(1100)}--><meta charset=utf-8>中文`)),
    'utf-8 meta',
  )
})

test('the precedence of the evidence', () => {
  const gbk = iconv.encode(PROSE, 'gbk')
  const cases = [
    [join('\ufeff<meta charset=gbk>'), withHeader('big5'), 'utf-8 bom'],
    [join('<meta charset=gbk>'), withHeader('latin1'), 'windows-1252 header'],
    [join('<meta charset=gbk>', hex('d6d0')), withHeader('latin1'), 'gbk meta'],
    [join('<meta charset=gbk>', hex('d6d0')), withHeader('utf-8'), 'gbk meta'],
    [join('<meta charset=gbk>', gbk), withHeader('gb18030'), 'gb18030 header'],
    [join('<meta charset=gbk>', gbk), withHeader('euc-kr'), 'gbk meta'],
    [join('<meta charset=gbk></p>', gbk), withHeader('utf-16'), 'gbk meta'],
    [join('<meta charset=utf-8>', hex('d6d0cec4')), { url: 'http://example.cn/' }, 'gbk detected'],
    [join('<meta charset=gbk>中文'), {}, 'utf-8 detected'],
    [join('café'), withHeader('latin1'), 'utf-8 detected'],
    [
      join('\n<?xml version="1.0" encoding="Big5"?><![CDATA[><meta charset=gbk>]]>'),
      {},
      'big5 xml',
    ],
    [join('<meta charset=iso-2022-kr>', gbk), withHeader('hz-gb-2312'), 'gbk detected'],
    [gbk, { defaultEncoding: 'big5' }, 'gbk detected'],
    [gbk, { defaultEncoding: 'gb18030' }, 'gb18030 default'],
    [join('<meta charset=gbk>中文'), { defaultEncoding: 'big5' }, 'utf-8 detected'],
    [join('<meta charset=gbk>', gbk), { ...withHeader('utf-8'), strict: true }, 'utf-8 header'],
    [gbk, { strict: true }, 'windows-1252 default'],
    [join(''), {}, 'utf-8 detected'],
  ]
  for (const [bytes, options, expected] of cases)
    assert.equal(describeResult(bytes, options), expected, bytes.toString('latin1'))
  assert.equal(decodeHtml(join('<meta charset=hz-gb-2312>'), { strict: true }).text, '\ufffd')
  assert.deepEqual(
    [join('<meta charset=big5>', gbk), join('中'), hex('fffe')].map((bytes) =>
      detectEncoding(bytes),
    ),
    ['gbk', 'utf-8', 'utf-16le'],
  )
})

test('a correct declaration is followed on a very short or unusual page', () => {
  const texts = {
    gbk: [...PROSE, '联通', '模式', '浙江省', PROSE],
    big5: ['中', '許功蓋'],
    'windows-1251': ['Ні', 'Да', 'Ві'],
    'windows-1252': [
      'é',
      'ß“',
      'ÄÖÜäöüß',
      '»'.repeat(99),
      'àéîõü'.repeat(99),
      String.fromCharCode(...range(96).map((index) => 0xa0 + index)),
    ],
    'utf-8': ['é', '\x1b$B0!\x1b(B'],
    'utf-16le': [PROSE],
  }
  for (const [encoding, samples] of Object.entries(texts)) {
    for (const text of samples)
      assert.equal(
        describeResult(iconv.encode(text, encoding), withHeader(encoding)),
        `${encoding} header`,
        text,
      )
  }
  assert.equal(
    describeResult(latin1('<meta charset=gbk>Grüße für München'), withHeader('latin1')),
    'windows-1252 header',
  )
  assert.equal(describeResult(join('<meta charset=utf-8>', hex('ff20ff20ff'))), 'utf-8 meta')
})

test('what is not a declaration', () => {
  const falseMatches = [
    '<script src=a.js charset=big5></script>',
    '<script>document.write("<meta charset=big5>")</SCRIPT>',
    '<!-- <meta charset=big5> -->',
    '<a href="?charset=big5" title="<meta charset=big5>">',
    '<link charset=big5>',
    '<meta name=description content="charset=big5">',
  ]
  for (const falseMatch of falseMatches)
    assert.equal(describeResult(join(falseMatch, '<meta charset=gbk>')), 'gbk meta', falseMatch)
})

test('declarations as people write them', () => {
  const tags = [
    '<META HTTP-EQUIV="Content-Type" CONTENT="text/html; CHARSET=GB2312">',
    "<meta\r\n\tcontent = 'text/html;charset = gb2312'\r\n\thttp-equiv = content-type />",
    '<meta charset=" GBK "/>',
    '<meta charset=gbk/>',
    '<meta http-equiv=Content-Type content=text/html; charset=gb2312>',
    '<script src="a.js"/><meta charset=gbk>',
  ]
  for (const tag of tags) assert.equal(decodeHtml(join(tag, hex('c1aacda8'))).text, `${tag}联通`)
})

test('in XHTML the XML declaration outranks a <meta>', () => {
  const text = '<?xml version="1.0" encoding="iso-8859-15"?><html><meta charset="iso-8859-1"/>5 €'
  const page = iconv.encode(text, 'iso-8859-15')
  for (const contentType of [undefined, 'application/xhtml+xml']) {
    assert.equal(decodeHtml(page, { contentType }).text, text)
  }
  const strictXhtml = { contentType: 'application/xhtml+xml', strict: true }
  assert.equal(describeResult(page, strictXhtml), 'iso-8859-15 xml')
  assert.equal(
    describeResult(page, { contentType: 'text/html', strict: true }),
    'windows-1252 meta',
  )
  const staleXml = join('<?xml version="1.0" encoding="utf-8"?><meta charset=gbk>', hex('d6d0cec4'))
  assert.equal(describeResult(staleXml), 'gbk meta')
})

test('under strict, each syntax has its own declarations and default', () => {
  const meta = '<meta charset=gbk>'
  for (const [contentType, content, expected] of [
    ['application/xml', '<a>é</a>', 'utf-8 default'],
    ['application/rss+xml', meta, 'utf-8 default'],
    ['application/xhtml+xml', meta, 'utf-8 default'],
    ['text/xml', `<?xml version="1.0" encoding="big5"?>${meta}`, 'big5 xml'],
    ['application/json', `"${meta}"`, 'utf-8 default'],
    ['application/ld+json', '"é"', 'utf-8 default'],
    ['application/json; charset=gbk', '1', 'gbk header'],
    ['text/plain', meta, 'windows-1252 default'],
    ['text/css', `@charset "big5"; /* ${meta} */`, 'big5 css'],
    ['text/css', "@charset 'big5';", 'windows-1252 default'],
    ['text/html', meta, 'gbk meta'],
    [undefined, meta, 'gbk meta'],
  ]) {
    assert.equal(describeResult(join(content), { contentType, strict: true }), expected, content)
  }
})

test('language decides short input, and loses to clear evidence', () => {
  const detectors = [
    detectEncoding,
    (bytes, options) => rankEncodings(bytes, options)[0].encoding,
    (bytes, options) => decodeHtml(bytes, options).encoding,
    (bytes, options) => decodeText(bytes, options).encoding,
  ]
  // These bytes are 刘磊 in GBK, and 증자 in EUC-KR.
  const name = hex('c1f5c0da')
  for (const detect of detectors) {
    assert.equal(detect(name, { language: 'zh-CN' }), 'gbk')
    assert.equal(detect(name, { language: ['en', 'KO-kr', 'tlh'] }), 'euc-kr')
    assert.equal(detect(name, { language: ['tlh', 'x-private', 'i-navajo'] }), detect(name))
    assert.equal(detect(iconv.encode(PROSE, 'gbk'), { language: 'ko' }), 'gbk')
    for (const language of ['', 'zh_CN', 'zh,en', 'z', 'zh-', ['zh', 'toolongsubtag']]) {
      const expected = { code: 'ERR_INVALID_ARG_VALUE', message: /^language/ }
      assert.throws(() => detect(name, { language }), expected)
    }
    for (const language of [1, [1], {}]) {
      assert.throws(() => detect(name, { language }), { code: 'ERR_INVALID_ARG_TYPE' })
    }
  }
})

test('<html lang> is a weak prior', () => {
  const getConfidence = (start) => {
    const { encoding, confidence } = decodeHtml(join(start, '<p>', hex('c1f5c0da')))
    return encoding === 'euc-kr' ? confidence : 0
  }
  const baseline = getConfidence('<html>')
  for (const start of [
    '<html lang=ko>',
    '<!DOCTYPE html>\n<!-- a > b -->\n<HTML dir=ltr LANG="ko-KR">',
    "<?xml version='1.0'?><html xml:lang='ko'>",
  ]) {
    assert.ok(getConfidence(start) > baseline, start)
  }
  for (const start of ['<html><p lang=ko>', '<!-- <html lang=ko> --><html>']) {
    assert.equal(getConfidence(start), baseline, start)
  }
  assert.equal(decodeHtml(join('<html lang=ko>', iconv.encode(PROSE, 'gbk'))).encoding, 'gbk')
})

test('invalid options', () => {
  const page = join('a')
  assert.throws(() => decodeHtml('<p>'), { name: 'TypeError', message: /^bytes/ })
  assert.throws(() => decodeHtml(page, { defaultEncoding: 'nope' }), {
    name: 'RangeError',
    message: /defaultEncoding 'nope'/,
  })
  assert.throws(() => decodeHtml(page, { url: 'nope' }), { code: 'ERR_INVALID_URL' })
  for (const url of ['http://[::1]/', 'x://A.B%/', 'data:,', 'http://例.中国./'])
    assert.ok(detectEncoding(hex('d6d0'), { url }))
})

test("html5lib's cases", needsData, () => {
  let count = 0
  for (const file of ['tests1', 'tests2', 'test-yahoo-jp']) {
    for (const [, page, label] of readData(
      `standards/html5lib-encoding/${file}.dat`,
      'latin1',
    ).matchAll(/^#data\n([^]*?)\n?#encoding\n(.*)/gm)) {
      const strict = !(page.search(/<meta/i) > 1000)
      assert.equal(
        decodeHtml(latin1(page), { strict }).encoding,
        new TextDecoder(label).encoding,
        page.slice(0, 200),
      )
      count++
    }
  }
  assert.ok(count > 80)
})

test("WPT's Content-Type cases", needsData, () => {
  const cases = ['content-types', 'mime-types'].flatMap((name) =>
    readCases(`standards/wpt-mimesniff/${name}.json`),
  )
  for (const { contentType, input, encoding } of cases.filter((item) => 'encoding' in item)) {
    const value = contentType?.join(', ') ?? input
    const page = decodeHtml(join('a'), { contentType: value, strict: true })
    assert.equal(
      page.source === 'header' ? page.encoding : null,
      encoding?.toLowerCase() ?? null,
      value,
    )
  }
})
