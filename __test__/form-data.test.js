'use strict'

const assert = require('node:assert/strict')
const { buffer } = require('node:stream/consumers')
const { test } = require('node:test')
const { encodeFormData } = require('..')
const { WELL_FORMED, createRandom, needsNode, range, startServer } = require('./support')
const { getFirstLog, needsChromium } = require('./support/browser.js')

const { nextInt, pick, text } = createRandom(25)
const PIECES = [...WELL_FORMED, ...'\r"表ソあ¥‾−\x1b\ud800', '\r\n', '%22', '%0A', '&#1;', '--']

/** A field is `[name, value]`, or `[name, contents, filename, type]`. This also runs in Chromium. */
function createForm(fields) {
  const form = new FormData()
  for (const [name, value, filename, type] of fields) {
    form.append(name, filename === undefined ? value : new File([value], filename, { type }))
  }
  return form
}

/** Returns the body as Latin-1, with a fixed boundary. */
function normalizeBody(bytes, contentType) {
  const [, boundary] = /^multipart\/form-data; boundary=([\w-]{1,70})$/.exec(contentType)
  return Buffer.from(bytes).toString('latin1').replaceAll(boundary, 'B')
}

async function encodeFields(fields, options) {
  const { body, contentType } = encodeFormData(createForm(fields), options)
  assert.equal(body.type, contentType)
  return normalizeBody(await body.arrayBuffer(), contentType)
}

/** Runs in Chromium: submits a form element with `fields` as its entry list. */
function submitForm(formData) {
  const form = globalThis.document.forms[0]
  form.addEventListener('formdata', (event) => {
    for (const [name, value] of formData) event.formData.append(name, value)
  })
  form.submit()
}

test('encodeFormData matches what Chromium posts', needsChromium, async (t) => {
  const createName = () => pick(PIECES) + text(PIECES, 5)
  const fields = [
    ['姓名', '张三\n李四\r王五\r\n😀'],
    ['a"b\nc\rd\\', '表'],
    ['文件"', '\xff\r中\n', '报"告\n\r😀表.txt', 'text/plain; x=%41'],
    ['empty', '', '', ''],
    ['_charset_', ''],
    ...range(300).map(() =>
      nextInt(4)
        ? [createName(), text(PIECES, 20)]
        : [createName(), text(PIECES, 20), createName(), pick(['', 'image/png'])],
    ),
  ]
  const charsets = ['gbk', 'shift_jis', 'utf-8', 'gb18030', 'big5', 'iso-2022-jp', 'windows-1252']
  const fieldsJson = JSON.stringify(fields).replace(
    /[^ -;=-~]/g,
    (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`,
  )
  const posted = []
  // Each post is answered with the page in the next charset.
  const url = await startServer(t, async (request, response) => {
    if (request.method === 'POST') {
      posted.push(normalizeBody(await buffer(request), request.headers['content-type']))
    }
    const charset = charsets[posted.length]
    const script = charset
      ? `(${submitForm})((${createForm})(${fieldsJson}))`
      : 'console.log("done")'
    response.setHeader('content-type', `text/html; charset=${charset ?? 'utf-8'}`)
    response.end(
      `<form method=post enctype=multipart/form-data></form><script>onload = () => setTimeout(() => ${script})</script>`,
    )
  })
  await getFirstLog(url)
  assert.equal(posted.length, charsets.length)
  for (const [index, charset] of charsets.entries()) {
    const actual = await encodeFields(fields, { charset })
    assert.deepEqual(actual.split('--B'), posted[index].split('--B'), charset)
  }
})

test('encodeFormData writes names, line breaks and files', async () => {
  const fields = [
    ['中"\n', '文\n😀%41'],
    ['f', '\n', 'a\n"中', ''],
  ]
  assert.equal(
    await encodeFields(fields, { charset: 'gbk' }),
    [
      '--B',
      'Content-Disposition: form-data; name="\xd6\xd0%22%0D%0A"',
      '',
      '\xce\xc4\r\n&#128512;%41',
      '--B',
      'Content-Disposition: form-data; name="f"; filename="a%0A%22\xd6\xd0"',
      'Content-Type: application/octet-stream',
      '',
      '\n',
      '--B--\r\n',
    ].join('\r\n'),
  )
  assert.equal(await encodeFields([]), '--B--\r\n')
})

// The oracle is Node's multipart parser. Those of Bun and Deno do not unescape names.
test('no field forges a boundary or a header', needsNode, async () => {
  const previousBoundary = encodeFormData(new FormData()).contentType.split('=')[1]
  const payload = `"\r\nX-Forged: 1\r\n\r\n\r\n--${previousBoundary}\r\nContent-Disposition: form-data; name="admin"\r\n\r\n1`
  const { body, contentType } = encodeFormData(
    createForm([
      [payload, payload],
      [payload, payload, payload, payload],
    ]),
  )
  const response = new Response(body, { headers: { 'content-type': contentType } })
  const [field, [name, file], ...rest] = await response.formData()
  assert.deepEqual([field, name, rest], [[payload, payload], payload, []])
  assert.deepEqual(
    [file.name, file.type, await file.text()],
    [payload, 'application/octet-stream', payload],
  )
})

test('a file whose type has a line break throws', () => {
  const form = createForm([['f', '', 'a', '']])
  const entries = [['f', Object.defineProperty(form.get('f'), 'type', { value: 'a/b\r\nX: 1' })]]
  form[Symbol.iterator] = () => entries.values()
  assert.throws(() => encodeFormData(form), { code: 'ERR_INVALID_ARG_VALUE', message: /'f'/ })
})

test('fatal throws for an unmappable name, value or filename', async () => {
  const options = { charset: 'gbk', fatal: true }
  for (const field of [
    ['a𠮷', ''],
    ['a', 'b𠮷'],
    ['a', '', 'c𠮷'],
  ]) {
    assert.throws(() => encodeFormData(createForm([field]), options), {
      name: 'TypeError',
      code: 'ERR_UNMAPPABLE_CHARACTER',
      message: /U\+20BB7 at offset 1 in the field 'a/,
    })
  }
  assert.match(await encodeFields([['a', '𠮷', '中']], options), /\xd6\xd0.*\xf0\xa0\xae\xb7/s)
})

test('encodeFormData accepts only a FormData and a known charset', () => {
  for (const value of [undefined, {}, new URLSearchParams(), [['a', 'b']]]) {
    assert.throws(() => encodeFormData(value), {
      code: 'ERR_INVALID_ARG_TYPE',
      message: /^formData/,
    })
  }
  assert.throws(() => encodeFormData(new FormData(), { charset: 'nope' }), {
    code: 'ERR_UNKNOWN_ENCODING',
  })
})
