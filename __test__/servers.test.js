// Runs the recipes of docs/recipes.md as files, changing only the port, against valid and invalid requests.
'use strict'

const assert = require('node:assert/strict')
const { spawn } = require('node:child_process')
const { createHmac } = require('node:crypto')
const { once } = require('node:events')
const fs = require('node:fs')
const path = require('node:path')
const { test } = require('node:test')
const { setTimeout } = require('node:timers/promises')
const { findFreePort, join, latin1 } = require('./support')
const {
  assertRejects,
  assertSucceeds,
  createLinkedProject,
  readRecipes,
} = require('./support/examples.js')
const { encodeGbk } = require('./support/gbk-site.js')

const FORM_TYPE = 'application/x-www-form-urlencoded'
const DEEP_KEY = `a${'[]'.repeat(70)}`

const recipes = readRecipes('docs/recipes.md')
const untestedHeadings = new Set(recipes.keys())
const project = createLinkedProject()

function getRecipe(heading) {
  untestedHeadings.delete(heading)
  return recipes.get(heading)
}

/** Starts a server recipe for the duration of the test. Each request returns the JSON, or the error status. */
async function startRecipe(t, code) {
  const port = await findFreePort()
  const setPort = (source) => source.replaceAll(/\b3000\b/g, port)
  const file = path.join(project, `server-${port}.mjs`)
  fs.writeFileSync(file, setPort(code))
  // Express logs each 4xx error unless NODE_ENV is `test`.
  const env = { ...process.env, NODE_ENV: 'test' }
  const server = spawn(process.execPath, [file], { env, stdio: ['ignore', 'ignore', 'inherit'] })
  const exited = once(server, 'exit')
  t.after(() => (server.kill(), exited))

  async function request(target, init) {
    const response = await fetch(`http://127.0.0.1:${port}${target}`, init)
    const text = await response.text()
    return response.ok ? JSON.parse(text) : response.status
  }
  while ((await request('/').catch(() => undefined)) === undefined) {
    assert.equal(server.exitCode, null, 'The server exited')
    await setTimeout(50)
  }
  const post = (body, type = FORM_TYPE) =>
    request('/', { method: 'POST', headers: { 'content-type': type }, body })
  /** Sends `text` as a query and as a form body, which must give the same result. */
  async function sendBothWays(text) {
    const [fromQuery, fromBody] = [await request(`/?${text}`), await post(text)]
    assert.deepEqual(fromBody.form ?? fromBody, fromQuery.query ?? fromQuery)
    return fromQuery.query ?? fromQuery
  }
  return { request, post, sendBothWays, setPort }
}

async function assertHandlesCharsets({ request, post, sendBothWays }) {
  assert.deepEqual((await request('/')).query, {})
  assert.deepEqual((await post('')).query, {})
  assert.deepEqual(await sendBothWays('a=1'), { a: '1' })
  assert.deepEqual(await sendBothWays('q=%CD%BC%C6%AC'), { q: '图片' })
  assert.deepEqual(await sendBothWays('q=%A4%A4&charset=big5'), { q: '中', charset: 'big5' })
  for (const [body, charset, expected] of [
    ['name=%D0%BB%D0%BB', 'GBK', '谢谢'],
    ['name=%D0%BB%D0%BB', '"utf-8"', 'лл'],
    ['name=Jos%E9', 'ISO-8859-1', 'José'],
    [latin1('name=\xd6\xd0\xce\xc4'), 'GBK', '中文'],
  ]) {
    assert.deepEqual((await post(body, `${FORM_TYPE}; charset=${charset}`)).form, {
      name: expected,
    })
  }
  for (const label of ['bogus', 'utf-7', 'hex', '%FF']) {
    assert.equal(await sendBothWays(`charset=${label}`), 400)
    assert.equal(await post('a=1', `${FORM_TYPE}; charset=${label}`), 400)
  }
  // Last, because the server may close the connection or stop reading it, and a client may reuse it.
  assert.equal(await post('a'.repeat(1.1e6)).catch(() => 413), 413)
}

for (const name of ['Express', 'Fastify', 'Koa', 'Hono']) {
  const [code, clientCode] = [getRecipe(name), getRecipe('Posting a GBK form')]

  test(name, async (t) => {
    const server = await startRecipe(t, code)
    const { post, sendBothWays } = server
    await assertSucceeds(project, server.setPort(clientCode))
    assert.deepEqual(await sendBothWays('q=%E5%9B%BE%E7%89%87+1&q=2'), { q: ['图片 1', '2'] })
    assert.deepEqual(await sendBothWays('a=%&b=%zz&c=%FF&charset=utf8'), {
      a: '%',
      b: '%zz',
      c: '\ufffd',
      charset: 'utf8',
    })
    assert.deepEqual(Object.keys(await sendBothWays('__proto__=1&constructor=2')), [
      '__proto__',
      'constructor',
    ])
    assert.deepEqual(await sendBothWays(DEEP_KEY), { [DEEP_KEY]: '' })
    assert.equal(await post('a&'.repeat(10001)), 400)
    assert.equal(await post('a'.repeat(2e4)), 400)
    await assertHandlesCharsets(server)
  })

  test(`${name} with php.parse_str`, async (t) => {
    const server = await startRecipe(
      t,
      code.replace('{ parseQuery }', '{ php }').replaceAll('parseQuery(', 'php.parse_str('),
    )
    assert.deepEqual(await server.sendBothWays('a[b][]=%D6%D0%CE%C4'), { a: { b: ['中文'] } })
    assert.equal(await server.sendBothWays(DEEP_KEY), 400)
    assert.equal(await server.sendBothWays('a&'.repeat(1001)), 400)
    await assertHandlesCharsets(server)
  })
}

test('qs', async (t) => {
  const { request } = await startRecipe(t, getRecipe('Nested data with `qs`'))
  const parse = async (query) => (await request(`/?${query}`)).query
  assert.deepEqual(await parse('a%5B%D6%D0%5D[]=%CE%C4+%81%5B'), { a: { 中: ['文 乕'] } })
  assert.deepEqual(await parse('a=%&b=%FF'), { a: '%', b: '\ufffd' })
  for (const query of [DEEP_KEY, 'a&'.repeat(2000)]) assert.ok('a' in (await parse(query)))
})

test('multipart', async (t) => {
  const { post, setPort } = await startRecipe(t, getRecipe('Receiving a GBK upload with busboy'))
  await assertSucceeds(project, setPort(getRecipe('Sending a GBK upload')))
  const createPart = (parameters, content) =>
    join(encodeGbk(`--b\r\nContent-Disposition: form-data; ${parameters}\r\n\r\n`), content, '\r\n')
  const postParts = (...parts) => post(join(...parts), 'multipart/form-data; boundary=b')
  const file = createPart('name="文件"; filename="..\\目录/誠信.doc"', Buffer.alloc(1e5, 0xff))
  const longText = '朱镕基'.repeat(2e5)
  assert.deepEqual(await postParts(createPart('name="姓名"', encodeGbk(longText)), file, '--b--'), {
    fields: [['姓名', longText]],
    files: [{ name: '文件', filename: '誠信.doc', size: 1e5 }],
  })
  // In GBK, 誠 ends in a backslash byte.
  const backslashes = '誠\\\\誠\\'
  const backslashParts = [
    createPart(`name="${backslashes}"`, encodeGbk(backslashes)),
    createPart('name="誠"; filename="誠"', '\\'.repeat(1e5 + 1)),
  ]
  assert.deepEqual(await postParts(...backslashParts, '--b--'), {
    fields: [[backslashes, backslashes]],
    files: [{ name: '誠', filename: '誠', size: 1e5 + 1 }],
  })
  assert.equal(await postParts(file), 400)
  assert.equal(await postParts('--b\r\nmalformed header\r\n\r\n\r\n--b--'), 400)
  assert.equal(await postParts(createPart('name="a"', latin1('\xff')), '--b--'), 400)
  assert.equal(
    await postParts(
      createPart('name="a"\r\nContent-Type: text/plain; charset=bogus', 'a'),
      '--b--',
    ),
    400,
  )
  for (const type of ['multipart/form-data', FORM_TYPE, 'text/plain'])
    assert.equal(await post('a=1', type), 400)
  assert.deepEqual(await postParts(createPart('name="a"', '1'), '--b--'), {
    fields: [['a', '1']],
    files: [],
  })
})

test('signatures', async (t) => {
  const { post, setPort } = await startRecipe(t, getRecipe('Checking an incoming GBK request'))
  const clientCode = setPort(getRecipe('Signing an outgoing GBK request'))
  await assertSucceeds(project, clientCode)
  const { code } = await assertRejects(project, clientCode.replace('€', '𠮷'))
  assert.equal(code, 'ERR_UNMAPPABLE_CHARACTER')

  const computeSignature = (message) =>
    createHmac('sha256', 'from the gateway').update(latin1(message)).digest('hex')
  const sign = computeSignature('b=\xa2\xe3&\xd6\xd0=1')
  assert.deepEqual(await post(`%D6%D0=1&b=%A2%E3&sign=${sign}`), { 中: '1', b: '€', sign })
  for (const body of [
    `%D6%D0=1&b=%80&sign=${sign}`,
    `%CE%C4=1&b=%A2%E3&sign=${sign}`,
    `%D6%D0=1&b=%A2%E3&b=2&sign=${sign}`,
    `%D6%D0=1&b=%A2%E3&sign=${sign}&sign=${sign}`,
    'b=1&sign=0',
    '',
  ]) {
    assert.equal(await post(body), 403)
  }
  assert.equal(await post('{}', 'application/json'), 403)
  assert.equal(await post(`charset=bogus&sign=${computeSignature('charset=bogus')}`), 400)
  assert.equal(await post('a&'.repeat(10001)), 400)
})

test('every recipe is tested', () => assert.deepEqual([...untestedHeadings], []))
