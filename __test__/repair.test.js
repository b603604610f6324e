'use strict'

const assert = require('node:assert/strict')
const { test } = require('node:test')
const iconv = require('iconv-lite').default
const { encode, repairText } = require('..')
const { createRandom, needsData, readData, readTable } = require('./support')

/** `latin1` is Node's, which maps bytes 80 to 9F to the C1 controls. */
function garble(text, source, decodedAs) {
  const bytes = iconv.encode(text, source)
  return decodedAs === 'latin1' ? bytes.toString('latin1') : iconv.decode(bytes, decodedAs)
}

function assertRepairs(cases, options) {
  for (const [input, expected] of cases) {
    assert.equal(repairText(input, options), expected, JSON.stringify(input))
  }
}

const assertUnchanged = (texts, options) =>
  assertRepairs(
    texts.map((text) => [text, text]),
    options,
  )

const TEXTS = {
  'utf-8': 'Größe: 中文 и кириллица',
  gbk: '图书馆开放时间公告',
  big5: '圖書館開放時間公告',
  shift_jis: '会議の資料について',
  'euc-kr': '도서관 이용 시간 안내',
  'windows-1251': 'Годовой отчет',
}

test('repairs the common kinds of mojibake', () => {
  assertRepairs([
    ['cafÃ©', 'café'],
    ['ÃŽle-de-France', 'Île-de-France'],
    ['浣犲ソ', '你好'],
    ['Äê¶È±¨¸æ.pdf', '年度报告.pdf'],
    ['─Ω╢╚▒¿╕µ', '年度报告'],
    ['▒╧╥╡╒╒╞м.jpg', '毕业照片.jpg'],
    ['itâ€™s Â£5', 'it’s £5'],
    ['Ïðèâåò, ìèð', 'Привет, мир'],
    ['РџСЂРёРІРµС‚', 'Привет'],
    ['caf√©', 'café'],
    ['ðŸ˜€', '😀'],
    [garble('so good 😀', 'cesu-8', 'latin1'), 'so good 😀'],
    ['\x93quoted\x94', '“quoted”'],
    ['pages 10\x9612', 'pages 10–12'],
    ['donÂ’t', 'don’t'],
    ['â\x80\x9calmost there\x85\x94', '“almost there…”'],
  ])
})

test('repairs each encoding decoded as a Western charset, also when nested', () => {
  for (const [source, text] of Object.entries(TEXTS)) {
    for (const decodedAs of ['latin1', 'windows-1252', 'cp437']) {
      const once = garble(text, source, decodedAs)
      const twice = garble(once, 'utf-8', 'windows-1252')
      assertRepairs([once, twice, garble(twice, 'utf-8', 'latin1')].map((input) => [input, text]))
    }
  }
})

test('repairs UTF-8 decoded as a Windows, ISO, Mac or DOS code page', () => {
  const text = 'Příliš žluťoučký kůň'
  const codePages = [1250, 1251, 1254, 1256, 1258].map((number) => `windows-${number}`)
  codePages.push('iso-8859-2', 'iso-8859-5', 'iso-8859-15', 'macintosh', 'cp850', 'cp866', 'koi8-r')
  assertRepairs(codePages.map((decodedAs) => [garble(text, 'utf-8', decodedAs), text]))
})

test('repairs one CJK encoding decoded as another', () => {
  const cases = [
    ['第一章 他走進了那間老舊的書店', 'big5', 'gbk'],
    [TEXTS.shift_jis, 'shift_jis', 'gbk'],
    [TEXTS['euc-kr'], 'euc-kr', 'gbk'],
    ['我们的网站正在维护中', 'gbk', 'big5'],
    ['北京市海淀区的学校', 'gbk', 'shift_jis'],
  ]
  assertRepairs(cases.map(([text, source, decodedAs]) => [garble(text, source, decodedAs), text]))
})

test('repairs mojibake next to good text and to other mojibake', () => {
  const russian = 'Годовой отчет за прошлый год\n'.repeat(200)
  const chinese = `${TEXTS.gbk}，请读者留意。\n`
  assertRepairs([
    ['中文 naïve, cafÃ© and itâ€™s', '中文 naïve, café and it’s'],
    ['Le cafÃ© de l’Ã©cole', 'Le café de l’école'],
    [`${garble(russian, 'windows-1251', 'latin1')}Müller`, `${russian}Müller`],
    [`${russian}cafÃ©\n${russian}`, `${russian}café\n${russian}`],
    [
      `${garble(chinese, 'gbk', 'latin1')}${garble(russian, 'windows-1251', 'latin1')}cafÃ© crÃ¨me`,
      `${chinese}${russian}café crème`,
    ],
  ])
})

test('damage blocks only its own character', () => {
  const truncated = iconv.decode(
    Buffer.from('如何批量下载网页图片').subarray(0, -1),
    'windows-1252',
  )
  assertRepairs([
    ['Il va Ã  la plage cet Ã©tÃ©', 'Il va à la plage cet été'],
    ['Il va Ã la plage cet Ã©tÃ©', 'Il va à la plage cet été'],
    ['娆㈣繋鍏変复鎴戜滑鐨勭綉绔\ufffd', '欢迎光临我们的网\ufffd'],
    [truncated, '如何批量下载网页图ç‰'],
    ['â€œquotedâ€\ufffd text', '“quoted\ufffd text'],
    ['â€œquotedâ€? text', '“quoted\ufffd text'],
    ['â€œquotedâ€ text', '“quotedâ€ text'],
    // Only byte 98 is unassigned in windows-1251.
    ['Р\ufffdРІР°РЅ РџРµС‚СЂРѕРІ', 'Иван Петров'],
    [garble(`${TEXTS.gbk}，请`, 'gbk', 'latin1').slice(0, -1), `${TEXTS.gbk}，Ç`],
  ])
})

test('keeps the mojibake of U+FFFD, from which nothing can be recovered', () => {
  const lost = 'ï¿½'.repeat(9)
  assertUnchanged([lost, '锟斤拷锟斤拷'])
  assertRepairs([[`cafÃ© ${lost}`, `café ${lost}`]])
})

test('keeps good text', () => {
  assertUnchanged([
    '',
    'abc',
    'é',
    'Ã',
    '茅',
    '模式',
    '联通',
    'Да',
    'Від',
    'àéîõü',
    'Þórður',
    'ｱｲｳ',
  ])
  assertUnchanged(['NESTLÉ®', 'groß“', 'HOJE EU FICO SÓ…', 'pois é…”', 'MINHA IRMÃ É', 'você??'])
  assertUnchanged(['x = √π', '½ × ¾', '╔══╗', '└─┴─┴─┴─┘', '/[àâçéèêëîïôûùüÿ]/', 'ÄÖÜäöüß'])
  assertUnchanged(['( ͡° ͜ʖ ͡°)', '¯\\_(ツ)_/¯', '\ud800é', 'caf\ufffd au lait', 'ä¸'])
  assertUnchanged(['Le ge re dutše re tseba gore batho ba swanetše go šireletšwa. '.repeat(20)])
})

test('keeps every line of the real texts that has no mojibake', needsData, () => {
  const lines = readTable('texts/MANIFEST.tsv')
    .flatMap(({ file, encoding }) => iconv.decode(readData(`texts/${file}`), encoding).split('\n'))
    .filter((line) => /[^\0-\x7f]/.test(line) && !/[ÃÂâ][^\0-\x7f]|[\x80-\x9f]/.test(line))
  const changed = lines.filter((line) => repairText(line) !== line)
  assert.ok(lines.length > 1000 && changed.length <= lines.length / 1000, changed.join('\n'))
})

test('an ambiguous name is right or unchanged, and `language` decides it', () => {
  for (const name of ['刘丽', '合肥']) {
    const input = garble(name, 'gbk', 'latin1')
    assert.ok([name, input].includes(repairText(input)), name)
    assert.equal(repairText(input, { language: 'zh-CN' }), name)
  }
  assertUnchanged(['Müller', 'José', 'São Paulo'], { language: ['zh-CN', 'ru'] })
  assertRepairs([['Ïðèâåò, ìèð, êàê äåëà', 'Привет, мир, как дела']], { language: 'zh-CN' })
})

test('`candidates` and `decodedAs` limit the readings', () => {
  assertUnchanged(['Äê¶È±¨¸æ'], { candidates: ['utf-8'] })
  assertUnchanged(['cafÃ© crÃ¨me'], { candidates: ['koi8-r'] })
  assertUnchanged(['cafÃ© crÃ¨me'], { decodedAs: ['gbk'] })
  assertRepairs([['▒╧╥╡╒╒╞м.jpg', '毕业照片.jpg']], { candidates: ['gbk'] })
})

test('`candidates` and `decodedAs` accept every kind of charset', () => {
  const english = 'The quick brown fox jumps over the lazy dog.'
  for (const [text, source, decodedAs] of [
    ['Годовой отчет', 'cp855', 'cp437'],
    ['Годовой отчет', 'koi8-r', 'windows-1251'],
    ['Größe und Gewicht für Käufer', 'windows-1252', 'macintosh'],
    ['会議の資料について', 'iso-2022-jp', 'windows-1252'],
    ['Привет, мир', 'utf-16le', 'windows-1252'],
    [english, 'utf-8', 'utf-16le'],
    [english, 'cp037', 'latin1'],
  ]) {
    const bytes = encode(text, source)
    const input = decodedAs === 'latin1' ? bytes.toString('latin1') : iconv.decode(bytes, decodedAs)
    const options = { candidates: [source], decodedAs: [decodedAs] }
    assertRepairs([[input, text]], options)
  }
})

test('rejects invalid arguments', () => {
  assert.throws(() => repairText(Buffer.from('a')), { code: 'ERR_INVALID_ARG_TYPE' })
  assert.throws(() => repairText('a', { language: 'zh CN' }), { message: /language/ })
  for (const name of ['candidates', 'decodedAs']) {
    const message = new RegExp(name)
    assert.throws(() => repairText('a', { [name]: 'gbk' }), {
      code: 'ERR_INVALID_ARG_TYPE',
      message,
    })
    assert.throws(() => repairText('a', { [name]: ['x'] }), {
      code: 'ERR_UNKNOWN_ENCODING',
      message,
    })
  }
})

test('repairs long text across the boundaries of blocks and WebAssembly windows', () => {
  for (const [line, source, decodedAs] of [
    ['图书馆开放时间公告，请读者留意。\n', 'gbk', 'latin1'],
    ['图书馆开放时间公告😀', 'utf-8', 'latin1'],
    ['图书馆开放时间公告', 'gbk', 'latin1'],
    ['你好世界', 'utf-8', 'gbk'],
    ['Un café à l’école. ', 'utf-8', 'windows-1252'],
  ]) {
    const text = `a${line.repeat(3e4)}`
    assert.ok(repairText(garble(text, source, decodedAs)) === text, `${source} as ${decodedAs}`)
    assert.ok(repairText(text) === text, line)
  }
})

test('a second repair changes nothing', () => {
  const { nextInt, pick } = createRandom(1)
  const decodings = ['latin1', 'windows-1252', 'cp437', 'macintosh', 'gbk', 'shift_jis', 'utf-8']
  const createFragment = () => {
    const [source, text] = pick(Object.entries(TEXTS))
    const fragment = garble(text, source, pick(decodings)).slice(nextInt(4), nextInt(40))
    return fragment + pick(['', ' ', '\n', '?', '\ufffd', 'é', '…', ' word '])
  }
  for (let run = 0; run < 300; run++) {
    const input = Array.from({ length: 1 + nextInt(8) }, createFragment).join('')
    const options = pick([undefined, { language: 'zh' }, { decodedAs: ['latin1', 'gbk'] }])
    const repaired = repairText(input, options)
    assert.equal(repairText(repaired, options), repaired, JSON.stringify(input))
  }
})
