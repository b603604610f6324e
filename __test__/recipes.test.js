// The recipes of docs/scraping.md. Crawlee's is in install/, because Crawlee is large.
'use strict'

const assert = require('node:assert/strict')
const fs = require('node:fs')
const path = require('node:path')
const { test } = require('node:test')
const {
  assertRejects,
  assertSucceeds,
  createLinkedProject,
  readRecipes,
} = require('./support/examples.js')
const { PAGE, encodeGbk, startSite } = require('./support/gbk-site.js')

const RECIPES = readRecipes('docs/scraping.md')
const directory = createLinkedProject()

const NAME = '年度报告.pdf'
const toLatin1 = (bytes) => Buffer.from(bytes).toString('latin1')
const escapeBytes = (bytes) => Buffer.from(bytes).toString('hex').replace(/../g, '%$&')
const createAttachmentHeaders = (parameters) => ({
  'content-disposition': `attachment; ${parameters}`,
})

const recipes = [...RECIPES].filter(([title]) => title !== 'Crawlee')

for (const [title, code] of recipes) {
  test(`${title}: after a redirect, and when the connection drops`, async (t) => {
    const { origin } = await startSite(
      t,
      createAttachmentHeaders(`filename="${toLatin1(encodeGbk(NAME))}"`),
    )
    await assertSucceeds(directory, code, `${origin}/moved`)
    for (const route of ['/dropped', '/reset']) {
      assert.deepEqual((await assertRejects(directory, code, origin + route)).savedFiles, [])
    }
  })
}

for (const title of ['With fetch', 'With axios', 'got']) {
  test(`${title}: a raw Location is followed as a browser does, up to a redirect limit`, async (t) => {
    const { origin, requests } = await startSite(t)
    await assertSucceeds(directory, RECIPES.get(title), `${origin}/raw-gbk`)
    assert.equal(requests.at(-1), '/news/%D0%C2%CE%C5?wd=%D6%D0%CE%C4')
    await assertSucceeds(directory, RECIPES.get(title), `${origin}/raw-utf8`)
    assert.equal(requests.at(-1), '/news/%E6%96%B0%E9%97%BB?wd=%E4%B8%AD%E6%96%87')
    await assertRejects(directory, RECIPES.get(title), `${origin}/loop`)
  })
}

test('got: the query arrives in GBK', async (t) => {
  const { origin, requests } = await startSite(t)
  await assertSucceeds(directory, RECIPES.get('got'), `${origin}/news/`)
  assert.deepEqual(requests, ['/news/?wd=%D6%D0%CE%C4'])
})

test("a download's name, however the site writes it", async (t) => {
  const names = [
    [NAME, `filename="${toLatin1(NAME)}"`],
    [NAME, `filename=${toLatin1(encodeGbk(NAME))}`],
    [NAME, `filename="${escapeBytes(NAME)}"`],
    [NAME, `filename=${escapeBytes(encodeGbk(NAME))}`],
    [NAME, `filename="report.pdf"; filename*=UTF-8''${escapeBytes(NAME)}`],
    [NAME, `filename*=GBK'zh'${escapeBytes(encodeGbk(NAME))}`],
    [NAME, `filename="${escapeBytes(`../..\\${NAME}`)}"`],
    // The first ends in a backslash, and the second is UTF-8 too.
    ...['誠信報告.doc', '图片.zip', '表.xls', '增长50%.txt'].map((name) => [
      name,
      `filename="${toLatin1(encodeGbk(name))}"`,
    ]),
    ['100%41.txt', "filename*=UTF-8''100%2541.txt"],
    ['download', ''],
  ]
  for (const [name, parameters] of names) {
    const { origin } = await startSite(t, createAttachmentHeaders(parameters))
    const code = RECIPES.get("A download's name").replace(NAME, name)
    const { cwd, savedFiles } = await assertSucceeds(directory, code, `${origin}/news/`)
    assert.deepEqual(savedFiles, [name])
    assert.deepEqual(fs.readFileSync(path.join(cwd, name)), PAGE)
  }
})
